package org.rondo.tests.compat;

import static org.rondo.tests.compat.Fixture.AT;
import static org.rondo.tests.compat.Fixture.NEXT;
import static org.rondo.tests.compat.Fixture.PREVIOUS;
import static org.rondo.tests.compat.Fixture.RANK;
import static org.rondo.tests.compat.Fixture.SIZE;
import static org.rondo.tests.compat.Fixture.WORLD;
import static org.rondo.tests.compat.Fixture.blank;
import static org.rondo.tests.compat.Fixture.check;
import static org.rondo.tests.compat.Fixture.equal;
import static org.rondo.tests.compat.Fixture.fails;
import static org.rondo.tests.compat.Fixture.guarded;
import static org.rondo.tests.compat.Fixture.ints;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mpi.Comm;
import mpi.Group;
import mpi.Info;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;

/** Groups, and making and comparing communicators. */
final class CommunicatorChecks {
    private static final int[] EVEN = ints((SIZE + 1) / 2, i -> 2 * i);
    private static final int[] ODD = ints(SIZE / 2, i -> 2 * i + 1);
    private static final int[] REVERSED = ints(SIZE, i -> SIZE - 1 - i);

    private CommunicatorChecks() {}

    private static int[] members(Group group) {
        return Group.translateRanks(group, ints(group.getSize(), i -> i), WORLD.getGroup());
    }

    /** As the communicator's own traffic shows them. */
    private static int[] members(Comm comm) {
        int[] ranks = new int[comm.Size()];
        comm.allGather(new int[] {RANK}, 1, MPI.INT, ranks, 1, MPI.INT);
        equal(ranks[comm.Rank()], RANK);
        equal(members(comm.group), ranks);
        return ranks;
    }

    public static void groups(boolean mpj) {
        Group all = mpj ? WORLD.Group() : WORLD.getGroup();
        int[][] evenRange = {{0, SIZE - 1, 2}};
        int[][] backwards = {{SIZE - 1, 0, -1}};
        Group even = mpj ? all.Incl(EVEN) : all.incl(EVEN);
        Group odd = mpj ? all.Excl(EVEN) : all.excl(EVEN);
        Group reversed = mpj ? all.Range_incl(backwards) : all.rangeIncl(backwards);
        equal(members(even), EVEN);
        equal(members(odd), ODD);
        equal(members(reversed), REVERSED);
        equal(members(mpj ? all.Range_excl(evenRange) : all.rangeExcl(evenRange)), ODD);
        equal(
                members(mpj ? Group.Union(odd, all) : Group.union(odd, all)),
                IntStream.concat(IntStream.of(ODD), IntStream.of(EVEN)).toArray());
        equal(members(mpj ? Group.Intersection(odd, reversed) : Group.intersection(odd, reversed)), ODD);
        equal(members(mpj ? Group.Difference(all, odd) : Group.difference(all, odd)), EVEN);
        equal(mpj ? even.Rank() : even.getRank(), RANK % 2 == 0 ? RANK / 2 : MPI.UNDEFINED);
        equal(even.Size(), EVEN.length);
        equal(Group.Translate_ranks(all, new int[] {0, MPI.PROC_NULL}, odd), MPI.UNDEFINED, MPI.PROC_NULL);
        equal(mpj ? Group.Compare(all, reversed) : Group.compare(all, reversed), SIZE == 1 ? MPI.IDENT : MPI.SIMILAR);
        equal(Group.compare(even, odd), MPI.UNEQUAL);
        equal(Group.compare(Group.intersection(even, odd), MPI.GROUP_EMPTY), MPI.IDENT);
        fails(MPI.ERR_RANK, () -> all.incl(new int[] {0, 0}));
        fails(MPI.ERR_RANK, () -> all.excl(new int[] {SIZE}));
        all.free();
        check(all.isNull());
        fails(MPI.ERR_GROUP, all::getSize);
    }

    public static void split(boolean mpj) {
        Intracomm half = mpj ? WORLD.Split(RANK % 2, 0) : WORLD.split(RANK % 2, 0);
        equal(members(half), RANK % 2 == 0 ? EVEN : ODD);
        Intracomm reversed = WORLD.split(0, -RANK);
        equal(members(reversed), REVERSED);
        equal(
                reversed.sendRecvReplace(new int[1], 1, MPI.INT, (reversed.getRank() + 1) % SIZE, 0, MPI.ANY_SOURCE, 0)
                        .source,
                REVERSED[NEXT]);
        equal(
                mpj ? Comm.Compare(WORLD, reversed) : Comm.compare(WORLD, reversed),
                SIZE == 1 ? MPI.CONGRUENT : MPI.SIMILAR);
        int color = RANK % 2 == 0 ? 5 : MPI.UNDEFINED;
        Intracomm even = mpj ? WORLD.Split(color, 0) : WORLD.split(color, 0);
        if (RANK % 2 == 0) equal(members(even), EVEN);
        else check(mpj ? even == null : even.isNull());
        if (mpj) half.Free();
        else half.free();
        check(half.Is_null());
        fails(MPI.ERR_COMM, half::Rank);
        int firstHost = Integer.getInteger("ranksOfFirstHost", SIZE);
        equal(
                members(WORLD.splitType(Comm.TYPE_SHARED, -RANK, MPI.INFO_NULL)),
                IntStream.of(REVERSED)
                        .filter(rank -> (rank < firstHost) == (RANK < firstHost))
                        .toArray());
    }

    public static void create(boolean mpj) {
        Group odd = WORLD.getGroup().incl(ODD);
        List<Intracomm> made = mpj ? Arrays.asList(WORLD.Create(odd), WORLD.Creat(odd)) : List.of(WORLD.create(odd));
        for (Intracomm comm : made) {
            if (RANK % 2 == 1) equal(members(comm), ODD);
            else check(mpj ? comm == null : comm.isNull());
        }
    }

    public static void createAmongTheMembersAlone() {
        if (RANK % 2 == 0) {
            Intracomm even = WORLD.createGroup(WORLD.getGroup().incl(EVEN), 3);
            equal(members(even), EVEN);
            even.disconnect();
        }
        equal(members(WORLD.createGroup(WORLD.getGroup().incl(REVERSED), 3)), REVERSED);
        check(WORLD.createGroup(MPI.GROUP_EMPTY, 3).isNull());
    }

    public static void duplicatesKeepTrafficApart(boolean mpj) {
        Intracomm copy = mpj ? WORLD.clone() : WORLD.iDup();
        if (!mpj) copy.getRequest().waitFor();
        equal(new int[] {Comm.compare(WORLD, copy), Comm.compare(copy, copy)}, MPI.CONGRUENT, MPI.IDENT);
        check(!copy.isInter() && !copy.Test_inter());
        copy.bSend(new int[] {1}, 1, MPI.INT, NEXT, 0);
        WORLD.bSend(new int[] {2}, 1, MPI.INT, NEXT, 0);
        int[] into = blank(2);
        WORLD.Recv(into, AT, 1, MPI.INT, PREVIOUS, 0);
        Request outlives = copy.Irecv(into, AT + 1, 1, MPI.INT, PREVIOUS, 0);
        copy.free();
        outlives.Wait();
        equal(into, guarded(2, 1));
        equal(members(MPI.COMM_SELF), RANK);
    }

    public static void namesAttributesAndHints() {
        equal(WORLD.getName(), "MPI_COMM_WORLD");
        Info hints = new Info();
        hints.set("a", "1");
        hints.set("b", "2");
        Intracomm comm = WORLD.dupWithInfo(hints.clone());
        hints.delete("a");
        equal(new Object[] {hints.size(), hints.dup().getKey(0), comm.getInfo().get("a")}, new Object[] {1, "b", "1"});
        comm.setInfo(hints);
        hints.free();
        check(hints.isNull() && comm.getInfo().get("a") == null);
        comm.setName("mine");
        equal(comm.getName(), "mine");
        int key = Comm.createKeyval();
        comm.setAttr(key, "value");
        Intracomm copy = comm.dup();
        comm.deleteAttr(key);
        equal(new Object[] {comm.getAttr(key), copy.getAttr(key)}, new Object[] {null, "value"});
        copy.Attr_delete(key);
        equal(copy.getAttr(key), null);
        Comm.freeKeyval(key);
        equal(
                new Object[] {WORLD.getAttr(MPI.TAG_UB), WORLD.Attr_get(MPI.HOST)},
                new Object[] {Integer.MAX_VALUE, MPI.PROC_NULL});
    }
}
