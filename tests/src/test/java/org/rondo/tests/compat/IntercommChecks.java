package org.rondo.tests.compat;

import static org.rondo.tests.compat.Fixture.AT;
import static org.rondo.tests.compat.Fixture.RANK;
import static org.rondo.tests.compat.Fixture.SIZE;
import static org.rondo.tests.compat.Fixture.WORLD;
import static org.rondo.tests.compat.Fixture.at;
import static org.rondo.tests.compat.Fixture.blank;
import static org.rondo.tests.compat.Fixture.check;
import static org.rondo.tests.compat.Fixture.equal;
import static org.rondo.tests.compat.Fixture.fails;
import static org.rondo.tests.compat.Fixture.guarded;
import static org.rondo.tests.compat.Fixture.ints;
import static org.rondo.tests.compat.Fixture.partOf;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import mpi.Comm;
import mpi.Group;
import mpi.Info;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;
import mpi.Status;
import mpi.Win;

/** Communicators between two groups, which differ in size if they can. They need two ranks. */
final class IntercommChecks {
    private static final int[] FEW =
            IntStream.range(0, SIZE).filter(rank -> rank % 3 == 1).toArray();
    private static final int[] MANY = IntStream.range(0, SIZE)
            .map(i -> SIZE - 1 - i)
            .filter(rank -> rank % 3 != 1)
            .toArray();
    private static final boolean IS_FEW = RANK % 3 == 1;
    private static final int[] OWN = IS_FEW ? FEW : MANY;
    private static final int[] REMOTE = IS_FEW ? MANY : FEW;

    private IntercommChecks() {}

    private static void between(boolean mpj, Consumer<Intercomm> body) {
        if (SIZE == 1) return;
        Intracomm local = WORLD.split(IS_FEW ? 0 : 1, IS_FEW ? RANK : -RANK);
        int leader = OWN.length - 1;
        int remoteLeader = REMOTE[REMOTE.length - 1];
        Intercomm inter = mpj
                ? WORLD.Create_intercomm(local, leader, remoteLeader, 5)
                : WORLD.createIntercomm(local, leader, remoteLeader, 5);
        local.free();
        body.accept(inter);
        inter.free();
    }

    private static int[] members(Group group) {
        return Group.translateRanks(group, ints(group.getSize(), i -> i), WORLD.getGroup());
    }

    /** Calls a collective with each rank of both groups as its root. It gets that argument, and the root's place in the job. */
    private static void withEachRoot(BiConsumer<Integer, Integer> collective) {
        for (int rank = 0; rank < SIZE; rank++) {
            int index = Arrays.stream(REMOTE).boxed().toList().indexOf(rank);
            collective.accept(index >= 0 ? index : rank == RANK ? MPI.ROOT : MPI.PROC_NULL, rank);
        }
    }

    public static void groupsOfAnIntercomm(boolean mpj) {
        between(mpj, inter -> {
            check(inter.isInter() && inter.Test_inter());
            equal(inter.getSize(), OWN.length);
            equal(OWN[inter.getRank()], RANK);
            equal(members(inter.getGroup()), OWN);
            equal(mpj ? inter.Remote_size() : inter.getRemoteSize(), REMOTE.length);
            equal(members(mpj ? inter.Remote_group() : inter.getRemoteGroup()), REMOTE);
            for (Intercomm copy : List.of(inter.dup(), inter.iDup(), inter.clone(), inter.dupWithInfo(new Info()))) {
                equal(Comm.compare(inter, copy), MPI.CONGRUENT);
                copy.free();
            }
            equal(Comm.compare(inter, WORLD), MPI.UNEQUAL);
            for (boolean fewAreHigh : new boolean[] {false, true}) {
                boolean high = IS_FEW == fewAreHigh;
                Intracomm merged = mpj ? inter.Merge(high) : inter.merge(high);
                int[] order = new int[SIZE];
                merged.allGather(new int[] {RANK}, 1, MPI.INT, order, 1, MPI.INT);
                equal(
                        order,
                        IntStream.concat(IntStream.of(high ? REMOTE : OWN), IntStream.of(high ? OWN : REMOTE))
                                .toArray());
                merged.free();
            }
        });
    }

    public static void messagesNameRemoteRanks(boolean mpj) {
        between(mpj, inter -> {
            Request[] sends = new Request[REMOTE.length];
            Arrays.setAll(sends, rank -> inter.Isend(new int[] {RANK, rank}, 0, 2, MPI.INT, rank, 3));
            int[] got = new int[2];
            for (int i = 0; i < REMOTE.length; i++) {
                int source = mpj
                        ? inter.Probe(MPI.ANY_SOURCE, 3).source
                        : inter.probe(MPI.ANY_SOURCE, 3).getSource();
                Status status =
                        mpj ? inter.Recv(got, 0, 2, MPI.INT, source, 3) : inter.recv(got, 2, MPI.INT, source, 3);
                equal(status.getSource(), source);
                equal(got, REMOTE[source], inter.getRank());
            }
            Request.waitAll(sends);
            fails(MPI.ERR_RANK, () -> inter.Send(got, 0, 1, MPI.INT, REMOTE.length, 0));
            fails(MPI.ERR_RANK, () -> inter.Recv(got, 0, 1, MPI.INT, REMOTE.length, 0));
            if (inter.getRank() == 0) {
                String[] words = {"from " + RANK};
                equal(inter.Sendrecv_replace(words, 0, 1, MPI.OBJECT, 0, 1, MPI.ANY_SOURCE, MPI.ANY_TAG).source, 0);
                equal(words[0], "from " + REMOTE[0]);
            }
        });
    }

    public static void collectivesWithARoot(boolean mpj) {
        int sum = IntStream.of(REMOTE).sum();
        between(
                mpj,
                inter -> withEachRoot((root, rootInJob) -> {
                    boolean isRoot = root == MPI.ROOT;
                    int[] data = guarded(RANK);
                    if (mpj) inter.Bcast(data, AT, 1, MPI.INT, root);
                    else inter.bcast(at(data), 1, MPI.INT, root);
                    equal(data, guarded(root >= 0 ? rootInJob : RANK));

                    int[] whole = blank(REMOTE.length);
                    if (mpj) inter.Gather(guarded(RANK), AT, 1, MPI.INT, whole, AT, 1, MPI.INT, root);
                    else inter.gather(new int[] {RANK}, 1, MPI.INT, at(whole), 1, MPI.INT, root);
                    equal(whole, isRoot ? guarded(REMOTE) : blank(REMOTE.length));

                    int[] part = blank(1);
                    if (mpj) inter.Scatter(whole, AT, 1, MPI.INT, part, AT, 1, MPI.INT, root);
                    else inter.scatter(at(whole), 1, MPI.INT, at(part), 1, MPI.INT, root);
                    equal(part, guarded(root >= 0 ? RANK : -1));

                    int[] result = blank(1);
                    if (mpj) inter.Reduce(guarded(RANK), AT, result, AT, 1, MPI.INT, MPI.SUM, root);
                    else inter.reduce(new int[] {RANK}, at(result), 1, MPI.INT, MPI.SUM, root);
                    equal(result, guarded(isRoot ? sum : -1));
                }));
    }

    public static void collectivesOfBothGroups(boolean mpj) {
        between(mpj, inter -> {
            inter.barrier();
            int[] whole = blank(REMOTE.length);
            if (mpj) inter.Allgather(guarded(RANK), AT, 1, MPI.INT, whole, AT, 1, MPI.INT);
            else inter.allGather(new int[] {RANK}, 1, MPI.INT, at(whole), 1, MPI.INT);
            equal(whole, guarded(REMOTE));

            int[] sent = guarded(partOf(RANK, REMOTE.length));
            if (mpj) inter.Alltoall(sent, AT, 1, MPI.INT, whole, AT, 1, MPI.INT);
            else inter.allToAll(at(sent), 1, MPI.INT, at(whole), 1, MPI.INT);
            equal(whole, guarded(ints(REMOTE.length, rank -> 100 * REMOTE[rank] + inter.getRank())));

            int[] result = blank(1);
            if (mpj) inter.Allreduce(guarded(RANK), AT, result, AT, 1, MPI.INT, MPI.MAX);
            else inter.allReduce(new int[] {RANK}, at(result), 1, MPI.INT, MPI.MAX);
            equal(result, guarded(IntStream.of(REMOTE).max().orElseThrow()));

            int[] items = partOf(RANK, OWN.length * REMOTE.length);
            int[] share = new int[REMOTE.length];
            if (mpj) inter.Reduce_scatter(items, 0, share, 0, ints(OWN.length, _ -> share.length), MPI.INT, MPI.SUM);
            else inter.reduceScatterBlock(items, share, share.length, MPI.INT, MPI.SUM);
            int first = inter.getRank() * share.length;
            equal(share, ints(share.length, i -> 100 * IntStream.of(REMOTE).sum() + REMOTE.length * (first + i)));
        });
    }

    public static void bytesObjectsAndEmptyPartsCross() {
        between(
                true,
                inter -> withEachRoot((root, rootInJob) -> {
                    byte[] bytes = {(byte) RANK};
                    inter.bcast(bytes, 1, MPI.BYTE, root);
                    inter.bcast(null, 0, MPI.INT, root);
                    equal(bytes[0], (byte) (root >= 0 ? rootInJob : RANK));

                    Integer[] objects = new Integer[REMOTE.length];
                    inter.Gather(new Integer[] {RANK}, 0, 1, MPI.OBJECT, objects, 0, 1, MPI.OBJECT, root);
                    if (root == MPI.ROOT) equal(ints(objects.length, i -> objects[i]), REMOTE);
                    String[] word = {"from " + RANK};
                    inter.Bcast(word, 0, 1, MPI.OBJECT, root);
                    equal(word[0], "from " + (root >= 0 ? rootInJob : RANK));

                    int[] counts = ints(REMOTE.length, rank -> rank % 2);
                    int[] whole = blank(REMOTE.length);
                    inter.gatherv(
                            new int[] {RANK},
                            inter.getRank() % 2,
                            MPI.INT,
                            at(whole),
                            counts,
                            ints(counts.length, i -> i),
                            MPI.INT,
                            root);
                    equal(
                            whole,
                            guarded(ints(
                                    counts.length, rank -> root == MPI.ROOT && counts[rank] > 0 ? REMOTE[rank] : -1)));

                    byte[] most = new byte[1];
                    inter.allReduce(new byte[] {(byte) RANK}, most, 1, MPI.BYTE, MPI.MAX);
                    equal((int) most[0], IntStream.of(REMOTE).max().orElseThrow());
                }));
    }

    public static void threadsMeetTheirOwnPartnersUnderOneTag() {
        int[] partners = RANK == 0 ? ints(SIZE - 1, i -> i + 1) : new int[] {0};
        List<CompletableFuture<Void>> meetings = new ArrayList<>();
        for (int partner : partners) {
            Intracomm self = MPI.COMM_SELF.dup();
            meetings.add(CompletableFuture.runAsync(
                    () -> {
                        Intercomm inter = WORLD.createIntercomm(self, 0, partner, 0);
                        int[] other = new int[1];
                        inter.allGather(new int[] {RANK}, 1, MPI.INT, other, 1, MPI.INT);
                        equal(other, partner);
                    },
                    task -> new Thread(task).start()));
        }
        meetings.forEach(CompletableFuture::join);
    }

    public static void startedCollectivesOverlap() {
        between(
                false,
                inter -> withEachRoot((root, rootInJob) -> {
                    int[] data = guarded(RANK);
                    int[] sum = blank(1);
                    int[] least = blank(1);
                    int[] whole = blank(REMOTE.length);
                    int[] ones = ints(REMOTE.length, _ -> 1);
                    int[] backwards = ints(REMOTE.length, rank -> REMOTE.length - 1 - rank);
                    Request.waitAll(new Request[] {
                        inter.iBcast(at(data), 1, MPI.INT, root),
                        inter.iBarrier(),
                        inter.iReduce(at(guarded(1)), at(sum), 1, MPI.INT, MPI.SUM, root),
                        inter.iAllReduce(at(guarded(RANK)), at(least), 1, MPI.INT, MPI.MIN),
                        inter.iGatherv(at(guarded(RANK)), 1, MPI.INT, at(whole), ones, backwards, MPI.INT, root)
                    });
                    boolean isRoot = root == MPI.ROOT;
                    equal(data, guarded(root >= 0 ? rootInJob : RANK));
                    equal(sum, guarded(isRoot ? REMOTE.length : -1));
                    equal(least, guarded(IntStream.of(REMOTE).min().orElseThrow()));
                    equal(whole, guarded(ints(REMOTE.length, i -> isRoot ? REMOTE[backwards[i]] : -1)));
                }));
    }

    public static void whatAnIntercommRefuses() {
        between(false, inter -> {
            inter.setErrhandler(MPI.ERRORS_RETURN);
            int[] data = new int[SIZE];
            fails(MPI.ERR_ROOT, () -> inter.bcast(data, 1, MPI.INT, REMOTE.length));
            fails(MPI.ERR_COMM, () -> inter.scan(data, 1, MPI.INT, MPI.SUM));
            fails(MPI.ERR_COMM, () -> inter.allGather(data, 1, MPI.INT));
            fails(MPI.ERR_COMM, () -> new Win(MPI.INFO_NULL, inter));
            fails(MPI.ERR_COMM, () -> WORLD.createIntercomm(inter, 0, 0, 0));
        });
        fails(MPI.ERR_GROUP, () -> WORLD.Create_intercomm(MPI.COMM_SELF, 0, RANK, 0));
        fails(MPI.ERR_ROOT, () -> WORLD.Bcast(new int[1], 0, 1, MPI.INT, MPI.ROOT));
    }

    public static void nothingIsSpawned() {
        check(Intercomm.getParent().isNull());
        Info info = MPI.INFO_NULL;
        for (Runnable call : List.<Runnable>of(
                () -> WORLD.spawn("java", null, 1, info, 0, null),
                () -> WORLD.spawnMultiple(new String[] {"java"}, null, new int[] {1}, new Info[] {info}, 0, null),
                () -> Intracomm.openPort(),
                () -> Intracomm.openPort(info),
                () -> Intracomm.closePort("port"),
                () -> WORLD.accept("port", 0),
                () -> WORLD.accept("port", info, 0),
                () -> WORLD.connect("port", 0),
                () -> WORLD.connect("port", info, 0),
                () -> Intracomm.publishName("service", "port"),
                () -> Intracomm.publishName("service", info, "port"),
                () -> Intracomm.unpublishName("service", "port"),
                () -> Intracomm.unpublishName("service", info, "port"),
                () -> Intracomm.lookupName("service"),
                () -> Intracomm.lookupName("service", info))) {
            check(fails(MPI.ERR_UNSUPPORTED_OPERATION, call).getMessage().contains("is not supported"));
        }
    }
}
