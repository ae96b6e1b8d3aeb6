package org.rondo.tests.compat;

import static org.rondo.tests.compat.Fixture.IS_ROOT;
import static org.rondo.tests.compat.Fixture.NEXT;
import static org.rondo.tests.compat.Fixture.PREVIOUS;
import static org.rondo.tests.compat.Fixture.RANK;
import static org.rondo.tests.compat.Fixture.ROOT;
import static org.rondo.tests.compat.Fixture.SIZE;
import static org.rondo.tests.compat.Fixture.WORLD;
import static org.rondo.tests.compat.Fixture.at;
import static org.rondo.tests.compat.Fixture.check;
import static org.rondo.tests.compat.Fixture.equal;
import static org.rondo.tests.compat.Fixture.fails;
import static org.rondo.tests.compat.Fixture.ints;
import static org.rondo.tests.compat.Fixture.partOf;
import static org.rondo.tests.compat.WindowFixture.buffer;
import static org.rondo.tests.compat.WindowFixture.contents;
import static org.rondo.tests.compat.WindowFixture.forgiving;
import static org.rondo.tests.compat.WindowFixture.get;
import static org.rondo.tests.compat.WindowFixture.over;
import static org.rondo.tests.compat.WindowFixture.put;
import static org.rondo.tests.compat.WindowFixture.withInts;

import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.List;
import mpi.Comm;
import mpi.Datatype;
import mpi.Group;
import mpi.Info;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;
import mpi.Win;

/** Making windows, and their puts and gets. */
final class WindowChecks {
    private WindowChecks() {}

    public static void putsAndGets() {
        withInts(6, (win, own) -> {
            win.fence(MPI.MODE_NOPRECEDE);
            put(win, NEXT, 1, partOf(RANK, 2));
            put(win, RANK, 5, 7);
            put(win, MPI.PROC_NULL, 99, 1);
            put(win, NEXT, 99);
            win.fence(0);
            equal(contents(own), -1, 100 * PREVIOUS, 100 * PREVIOUS + 1, -1, -1, 7);
            equal(get(win, NEXT, 2, 4), 100 * RANK + 1, -1, -1, 7);
            equal(get(win, MPI.PROC_NULL, 0, 1), 0);
            win.fence(MPI.MODE_NOSUCCEED);
        });
    }

    public static void longTransfersWithRequests() {
        int count = 70_000;
        withInts(count, (win, own) -> {
            IntBuffer back = MPI.newIntBuffer(count);
            win.lockAll(0);
            win.rPut(buffer(partOf(RANK, count)), count, MPI.INT, NEXT, 0, count, MPI.INT)
                    .waitFor();
            win.flush(NEXT);
            Request.waitAll(new Request[] {win.rGet(back, count, MPI.INT, NEXT, 0, count, MPI.INT)});
            win.unlockAll();
            WORLD.barrier();
            equal(contents(back), partOf(RANK, count));
            equal(contents(own), partOf(PREVIOUS, count));
        });
    }

    /** A message between the same places is the reference. */
    public static void derivedTypesPlaceItemsAsMessagesDo() {
        int room = 40;
        Datatype six = Datatype.createContiguous(6, MPI.INT);
        List<Datatype> types = List.of(
                six,
                Datatype.createVector(3, 2, 5, MPI.INT),
                Datatype.createVector(6, 1, -1, MPI.INT),
                Datatype.createIndexed(new int[] {1, 3, 2}, new int[] {9, 1, 5}, MPI.INT),
                Datatype.createIndexed(new int[] {6}, new int[] {2}, MPI.INT),
                Datatype.createResized(six, 0, 7 * Integer.BYTES));
        types.forEach(Datatype::commit);
        int at = 12;
        withInts(room, (win, own) -> {
            for (Datatype here : types) {
                for (Datatype there : List.of(here, types.get((types.indexOf(here) + 1) % types.size()))) {
                    own.put(0, new int[room]);
                    win.fence(0);
                    win.put(MPI.slice(buffer(partOf(RANK, room)), at), 2, here, NEXT, at, 2, there);
                    win.fence(0);
                    equal(contents(own), sent(partOf(PREVIOUS, room), here, there, at));
                    IntBuffer back = MPI.newIntBuffer(room);
                    win.get(MPI.slice(back, at), 2, here, NEXT, at, 2, there);
                    win.fence(0);
                    equal(contents(back), sent(partOf(RANK, room), here, here, at));
                }
            }
        });
    }

    /** They are more than may be on their way at once. */
    public static void manyIrregularRuns() {
        int runs = 700;
        int[] places = ints(runs, i -> 3 * i + i % 2);
        Datatype scattered = Datatype.createIndexed(ints(runs, _ -> 1), places, MPI.INT);
        scattered.commit();
        withInts(3 * runs, (win, own) -> {
            IntBuffer old = MPI.newIntBuffer(runs);
            IntBuffer back = MPI.newIntBuffer(runs);
            win.lock(MPI.LOCK_EXCLUSIVE, NEXT, 0);
            win.put(buffer(ints(runs, i -> i)), runs, MPI.INT, NEXT, 0, 1, scattered);
            win.getAccumulate(
                    buffer(ints(runs, i -> 2 * i)), runs, MPI.INT, old, runs, MPI.INT, NEXT, 0, 1, scattered, MPI.SUM);
            win.get(back, runs, MPI.INT, NEXT, 0, 1, scattered);
            win.unlock(NEXT);
            WORLD.barrier();
            equal(contents(old), ints(runs, i -> i));
            equal(contents(back), ints(runs, i -> 3 * i));
            equal(contents(own), ints(3 * runs, at -> at == places[at / 3] ? at / 3 * 3 : -1));
        });
    }

    private static int[] sent(int[] from, Datatype sentAs, Datatype receivedAs, int at) {
        int[] to = new int[from.length];
        MPI.COMM_SELF.Sendrecv(from, at, 2, sentAs, 0, 0, to, at, 2, receivedAs, 0, 0);
        return to;
    }

    public static void eachRankHasItsOwnSizeAndUnit() {
        DoubleBuffer own = MPI.newDoubleBuffer(2 * RANK + 3);
        Win win = new Win(MPI.slice(own, 1), 2 * RANK + 2, RANK + 1, MPI.INFO_NULL, WORLD);
        equal(win.getAttr(MPI.WIN_SIZE), (2 * RANK + 2) * Double.BYTES);
        equal(win.getAttr(MPI.WIN_DISP_UNIT), (RANK + 1) * Double.BYTES);
        check((Long) win.getAttr(MPI.WIN_BASE) != 0);
        win.fence(0);
        win.put(DoubleBuffer.wrap(new double[] {0.5}), 1, MPI.DOUBLE, NEXT, 1, 1, MPI.DOUBLE);
        win.fence(0);
        equal(own.get(RANK + 2), 0.5);
        win.free();
    }

    public static void onlyOneRankHasMemory() {
        IntBuffer own = IS_ROOT ? MPI.newIntBuffer(SIZE) : null;
        Win win = new Win(own, IS_ROOT ? SIZE : 0, 1, MPI.INFO_NULL, WORLD);
        win.fence(0);
        put(win, ROOT, RANK, RANK + 1);
        win.fence(0);
        if (IS_ROOT) equal(contents(own), ints(SIZE, rank -> rank + 1));
        win.free();
    }

    public static void allocatedWindows() {
        Intracomm host = WORLD.splitType(Comm.TYPE_SHARED, 0, MPI.INFO_NULL);
        for (int flavor : new int[] {Win.FLAVOR_PRIVATE, Win.FLAVOR_SHARED}) {
            Intracomm comm = flavor == Win.FLAVOR_SHARED ? host : WORLD;
            int next = (comm.getRank() + 1) % comm.getSize();
            for (int capacity : new int[] {1, 4}) {
                IntBuffer base = MPI.newIntBuffer(capacity);
                Win win = new Win(4, 1, MPI.INFO_NULL, comm, base, flavor);
                win.fence(0);
                put(win, next, 3, 8);
                win.fence(0);
                equal(get(win, comm.getRank(), 0, 4), 0, 0, 0, 8);
                equal(base.get(capacity - 1), capacity == 4 ? 8 : 0);
                win.free();
            }
        }
        host.setErrhandler(MPI.ERRORS_RETURN);
        fails(MPI.ERR_ARG, () -> new Win(1, 1, MPI.INFO_NULL, host, null, 2));
        fails(MPI.ERR_SIZE, () -> new Win(buffer(1), -1, 1, MPI.INFO_NULL, host));
        fails(MPI.ERR_DISP, () -> new Win(buffer(1), 1, 0, MPI.INFO_NULL, host));
        if (host.getSize() < SIZE) {
            Intracomm all = WORLD.dup();
            all.setErrhandler(MPI.ERRORS_RETURN);
            fails(MPI.ERR_COMM, () -> new Win(1, 1, MPI.INFO_NULL, all, null, Win.FLAVOR_SHARED));
        }
        host.free();
    }

    public static void dynamicWindows() {
        Win win = forgiving(new Win(MPI.INFO_NULL, WORLD));
        IntBuffer first = MPI.newIntBuffer(2);
        IntBuffer second = IntBuffer.allocate(3);
        win.attach(first, 2);
        win.attach(second, 3);
        fails(MPI.ERR_BASE, () -> win.attach(first.duplicate(), 1));
        win.fence(0);
        put(win, NEXT, 4, 5);
        put(win, NEXT, 12, 6, 7);
        win.accumulate(buffer(10), 1, MPI.INT, NEXT, 4, 1, MPI.INT, MPI.SUM);
        fails(MPI.ERR_DISP, () -> put(win, NEXT, 4, 0, 0));
        fails(MPI.ERR_DISP, () -> put(win, NEXT, 20, 0));
        win.fence(0);
        equal(contents(first), 0, 15);
        equal(contents(second), 0, 6, 7);
        win.detach(first);
        fails(MPI.ERR_BASE, () -> win.detach(first));
        win.fence(0);
        fails(MPI.ERR_DISP, () -> get(win, NEXT, 0, 1));
        equal(get(win, NEXT, 16, 1), 7);
        win.free();
    }

    public static void aRefusedTransferMovesNothing() {
        withInts(4, (win, own) -> {
            forgiving(win).fence(0);
            equal(
                    fails(MPI.ERR_DISP, () -> put(win, 0, 3, 1, 2)).getMessage(),
                    "put at displacement 3 is outside the window of rank 0: it needs bytes 12 to 19, but there are 16,"
                            + " and a displacement counts 4");
            fails(MPI.ERR_DISP, () -> get(win, NEXT, -1, 1));
            fails(MPI.ERR_DISP, () -> put(win, NEXT, Integer.MAX_VALUE, 1));
            Datatype apart = Datatype.createVector(2, 1, 4, MPI.INT);
            fails(MPI.ERR_DISP, () -> win.put(buffer(1, 2), 2, MPI.INT, NEXT, 0, 1, apart));
            fails(MPI.ERR_DISP, () -> win.accumulate(buffer(1, 2), 2, MPI.INT, NEXT, 0, 1, apart, MPI.SUM));
            fails(MPI.ERR_RANK, () -> put(win, SIZE, 0, 1));
            fails(MPI.ERR_TRUNCATE, () -> win.put(buffer(1, 2), 2, MPI.INT, NEXT, 0, 1, MPI.INT));
            fails(MPI.ERR_TRUNCATE, () -> win.get(buffer(1, 2), 1, MPI.INT, NEXT, 0, 2, MPI.INT));
            fails(MPI.ERR_TYPE, () -> win.put(buffer(1), 1, MPI.INT, NEXT, 0, 1, MPI.FLOAT));
            fails(MPI.ERR_COUNT, () -> win.put(buffer(1), 1, MPI.INT, NEXT, 0, -1, MPI.INT));
            fails(MPI.ERR_BUFFER, () -> win.put(buffer(1), 2, MPI.INT, NEXT, 0, 2, MPI.INT));
            fails(MPI.ERR_BUFFER, () -> win.get(buffer(1).asReadOnlyBuffer(), 1, MPI.INT, NEXT, 0, 1, MPI.INT));
            fails(MPI.ERR_WIN, () -> win.attach(buffer(1), 1));
            fails(MPI.ERR_GROUP, () -> win.post(null, 0));
            fails(MPI.ERR_ARG, () -> win.setErrhandler(null));
            win.fence(0);
            equal(contents(own), -1, -1, -1, -1);
        });
        Win freed = forgiving(over(buffer(1)));
        freed.free();
        fails(MPI.ERR_WIN, () -> put(freed, 0, 0, 1));
        fails(MPI.ERR_WIN, freed::free);
    }

    public static void whatAWindowKnows() {
        Info hints = new Info();
        hints.set("no_locks", "true");
        Intracomm reversed = WORLD.split(0, -RANK);
        Win win = new Win(buffer(0), 1, 1, hints, reversed);
        equal(Group.compare(win.getGroup(), reversed.getGroup()), MPI.IDENT);
        reversed.free();
        equal(win.getInfo().get("no_locks"), "true");
        win.setInfo(MPI.INFO_NULL);
        equal(win.getInfo().size(), 0);
        equal(win.getName(), "");
        win.setName("halo");
        equal(win.getName(), "halo");
        int key = Win.createKeyval();
        equal(win.getAttr(key), null);
        win.setAttr(key, "value");
        equal(win.getAttr(key), "value");
        win.deleteAttr(key);
        equal(win.getAttr(key), null);
        Win.freeKeyval(key);
        equal(win.getErrhandler(), MPI.ERRORS_ARE_FATAL);
        forgiving(win).callErrhandler(MPI.ERR_OTHER);
        win.fence(0);
        put(win, win.getGroup().getRank(), 0, RANK);
        win.fence(0);
        equal(get(win, 0, 0, 1), SIZE - 1);
        win.free();
    }
}
