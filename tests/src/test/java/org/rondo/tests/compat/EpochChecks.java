package org.rondo.tests.compat;

import static org.rondo.tests.compat.Fixture.IS_ROOT;
import static org.rondo.tests.compat.Fixture.NEXT;
import static org.rondo.tests.compat.Fixture.PREVIOUS;
import static org.rondo.tests.compat.Fixture.RANK;
import static org.rondo.tests.compat.Fixture.ROOT;
import static org.rondo.tests.compat.Fixture.SIZE;
import static org.rondo.tests.compat.Fixture.WORLD;
import static org.rondo.tests.compat.Fixture.check;
import static org.rondo.tests.compat.Fixture.equal;
import static org.rondo.tests.compat.Fixture.fails;
import static org.rondo.tests.compat.Fixture.ints;
import static org.rondo.tests.compat.WindowFixture.buffer;
import static org.rondo.tests.compat.WindowFixture.contents;
import static org.rondo.tests.compat.WindowFixture.forgiving;
import static org.rondo.tests.compat.WindowFixture.get;
import static org.rondo.tests.compat.WindowFixture.group;
import static org.rondo.tests.compat.WindowFixture.over;
import static org.rondo.tests.compat.WindowFixture.put;
import static org.rondo.tests.compat.WindowFixture.withInts;

import java.nio.IntBuffer;
import java.util.List;
import mpi.MPI;
import mpi.Win;

/** The ways to synchronise a window, and the calls that are out of turn. */
final class EpochChecks {
    private static final int ROUNDS = 20;

    private EpochChecks() {}

    public static void postStartCompleteWait() {
        withInts(1, (win, own) -> {
            for (int round = 0; round < ROUNDS; round++) {
                // A put that came before the post would be lost here.
                own.put(0, -1);
                win.post(group(PREVIOUS), 0);
                win.start(group(NEXT), 0);
                put(win, NEXT, 0, round);
                win.complete();
                if (round % 2 == 0) win.waitFor();
                else while (!win.test()) Thread.onSpinWait();
                equal(own.get(0), round);
            }
        });
    }

    public static void oneTargetOfManyOrigins() {
        withInts(SIZE, (win, own) -> {
            if (IS_ROOT) win.post(WORLD.getGroup(), MPI.MODE_NOSTORE);
            win.start(group(ROOT), 0);
            if (RANK % 2 == 0) put(win, ROOT, RANK, RANK);
            win.complete();
            if (IS_ROOT) win.waitFor();
            equal(contents(own), ints(SIZE, rank -> IS_ROOT && rank % 2 == 0 ? rank : -1));
            win.post(MPI.GROUP_EMPTY, 0);
            check(win.test());
        });
    }

    public static void anExclusiveLockLosesNoUpdate() {
        withInts(2, (win, _) -> {
            for (int round = 0; round < ROUNDS; round++) {
                win.lock(MPI.LOCK_EXCLUSIVE, ROOT, 0);
                int seen = get(win, ROOT, 0, 1)[0];
                win.flushLocal(ROOT);
                put(win, ROOT, 0, seen + 1);
                put(win, ROOT, 1, seen + 1);
                win.unlock(ROOT);
                win.lock(MPI.LOCK_SHARED, ROOT, 0);
                equal(get(win, ROOT, 0, 1), get(win, ROOT, 1, 1));
                win.unlock(ROOT);
            }
            WORLD.barrier();
            win.lockAll(MPI.MODE_NOCHECK);
            equal(get(win, ROOT, 0, 1), SIZE * ROUNDS - 1);
            win.flushLocalAll();
            win.unlockAll();
        });
    }

    public static void aRankPollsItsOwnWindow() {
        withInts(1, (win, own) -> {
            win.lockAll(0);
            if (RANK == 0) put(win, NEXT, 0, 1);
            win.flushAll();
            while (own.get(0) < 0) win.sync();
            if (RANK != 0) put(win, NEXT, 0, own.get(0) + 1);
            win.unlockAll();
            equal(own.get(0), PREVIOUS + 1);
        });
    }

    public static void callsOutOfTurn() {
        IntBuffer own = buffer(0);
        Win win = forgiving(over(own));
        List<Runnable> transfers = List.of(
                () -> put(win, RANK, 0, 1),
                () -> get(win, RANK, 0, 1),
                () -> win.accumulate(buffer(1), 1, MPI.INT, RANK, 0, 1, MPI.INT, MPI.SUM),
                () -> win.compareAndSwap(buffer(1), buffer(0), buffer(0), MPI.INT, RANK, 0));
        outOfTurn(transfers);
        outOfTurn(List.of(
                win::complete,
                win::waitFor,
                win::test,
                win::unlockAll,
                win::flushAll,
                () -> win.unlock(0),
                () -> win.flush(0)));
        win.lock(MPI.LOCK_SHARED, MPI.PROC_NULL, 0);
        win.flushAll();
        win.unlock(MPI.PROC_NULL);
        outOfTurn(List.of(win::flushAll));
        fails(MPI.ERR_LOCKTYPE, () -> win.lock(0, 0, 0));
        fails(MPI.ERR_ASSERT, () -> win.fence(64));

        win.fence(0);
        win.fence(MPI.MODE_NOSUCCEED);
        outOfTurn(transfers);

        win.lock(MPI.LOCK_SHARED, NEXT, 0);
        if (SIZE > 1) outOfTurn(transfers);
        outOfTurn(List.of(
                () -> win.lock(MPI.LOCK_SHARED, NEXT, 0),
                () -> win.lockAll(0),
                () -> win.fence(0),
                () -> win.start(group(0), 0),
                win::unlockAll,
                win::free));
        win.unlock(NEXT);
        outOfTurn(transfers);

        win.post(group(PREVIOUS), 0);
        win.start(group(NEXT), 0);
        if (SIZE > 1) outOfTurn(transfers);
        outOfTurn(List.of(() -> win.post(group(0), 0), () -> win.lock(MPI.LOCK_SHARED, 0, 0), win::free));
        win.complete();
        win.waitFor();
        outOfTurn(transfers);
        equal(own.get(0), 0);
        win.free();
    }

    private static void outOfTurn(List<Runnable> calls) {
        for (Runnable call : calls) fails(MPI.ERR_RMA_SYNC, call);
    }
}
