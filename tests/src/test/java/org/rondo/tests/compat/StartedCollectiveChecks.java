package org.rondo.tests.compat;

import static org.rondo.tests.compat.Fixture.AT;
import static org.rondo.tests.compat.Fixture.COUNTS;
import static org.rondo.tests.compat.Fixture.IS_ROOT;
import static org.rondo.tests.compat.Fixture.PLACES;
import static org.rondo.tests.compat.Fixture.RANK;
import static org.rondo.tests.compat.Fixture.ROOT;
import static org.rondo.tests.compat.Fixture.SIZE;
import static org.rondo.tests.compat.Fixture.WORLD;
import static org.rondo.tests.compat.Fixture.at;
import static org.rondo.tests.compat.Fixture.blank;
import static org.rondo.tests.compat.Fixture.check;
import static org.rondo.tests.compat.Fixture.equal;
import static org.rondo.tests.compat.Fixture.guarded;
import static org.rondo.tests.compat.Fixture.ints;
import static org.rondo.tests.compat.Fixture.joined;
import static org.rondo.tests.compat.Fixture.partOf;
import static org.rondo.tests.compat.Fixture.placed;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import mpi.Datatype;
import mpi.MPI;
import mpi.Request;

/** The non-blocking collectives. Several are under way at once, beside a receive that would match any message. */
final class StartedCollectiveChecks {
    private StartedCollectiveChecks() {}

    private static final class Batch {
        private final Request wildcard = WORLD.Irecv(new int[1], 0, 1, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG);
        private final List<Request> requests = new ArrayList<>();
        private final List<Runnable> checks = new ArrayList<>();

        void add(int[] data, Function<IntBuffer, Request> start, int[] expected) {
            requests.add(start.apply(at(data)));
            checks.add(() -> equal(data, expected));
        }

        void finish() {
            Request[] all = requests.toArray(Request[]::new);
            for (int i = 0; i < all.length; i++) check(Request.waitAny(all) != MPI.UNDEFINED);
            checks.forEach(Runnable::run);
            wildcard.cancel();
            check(wildcard.waitStatus().isCancelled());
        }
    }

    private static int sumOfRanks(int ranks) {
        return ranks * (ranks - 1) / 2;
    }

    public static void equalParts() {
        int n = 3000;
        int[] part = guarded(partOf(RANK, n));
        int[] whole = joined(rank -> partOf(rank, n));
        int[] ownOnly = joined(rank -> rank == RANK ? partOf(rank, n) : new int[n]);
        Batch batch = new Batch();
        batch.add(null, _ -> WORLD.iBarrier(), null);
        batch.add(IS_ROOT ? guarded(4, 5) : blank(2), data -> WORLD.iBcast(data, 2, MPI.INT, ROOT), guarded(4, 5));
        batch.add(
                IS_ROOT ? blank(n * SIZE) : null,
                into -> WORLD.iGather(at(part), n, MPI.INT, into, n, MPI.INT, ROOT),
                IS_ROOT ? whole : null);
        batch.add(
                IS_ROOT ? ownOnly.clone() : part,
                data -> WORLD.iGather(data, n, MPI.INT, ROOT),
                IS_ROOT ? whole : part);
        batch.add(blank(n), into -> WORLD.iScatter(at(whole), n, MPI.INT, into, n, MPI.INT, ROOT), part);
        batch.add(
                IS_ROOT ? whole.clone() : blank(n),
                data -> WORLD.iScatter(data, n, MPI.INT, ROOT),
                IS_ROOT ? whole : part);
        batch.add(blank(n * SIZE), into -> WORLD.iAllGather(at(part), n, MPI.INT, into, n, MPI.INT), whole);
        batch.add(ownOnly, data -> WORLD.iAllGather(data, n, MPI.INT), whole);
        batch.add(
                blank(2 * SIZE),
                into -> WORLD.iAllToAll(at(joined(to -> new int[] {RANK, to})), 2, MPI.INT, into, 2, MPI.INT),
                joined(from -> new int[] {from, RANK}));
        batch.finish();
    }

    public static void unequalParts() {
        int[] part = guarded(partOf(RANK, RANK));
        int[] whole = placed(rank -> partOf(rank, rank));
        int[] ownOnly = placed(rank -> partOf(rank, rank == RANK ? rank : 0));
        Batch batch = new Batch();
        batch.add(
                IS_ROOT ? blank(SIZE * SIZE) : null,
                into -> WORLD.iGatherv(at(part), RANK, MPI.INT, into, COUNTS, PLACES, MPI.INT, ROOT),
                IS_ROOT ? whole : null);
        batch.add(
                blank(RANK),
                into -> WORLD.iScatterv(at(whole), COUNTS, PLACES, MPI.INT, into, RANK, MPI.INT, ROOT),
                part);
        if (IS_ROOT) {
            batch.add(ownOnly.clone(), data -> WORLD.iGatherv(data, COUNTS, PLACES, MPI.INT, ROOT), whole);
            batch.add(whole.clone(), data -> WORLD.iScatterv(data, COUNTS, PLACES, MPI.INT, ROOT), whole);
        } else {
            batch.add(part.clone(), data -> WORLD.iGatherv(data, RANK, MPI.INT, ROOT), part);
            batch.add(blank(RANK), into -> WORLD.iScatterv(into, RANK, MPI.INT, ROOT), part);
        }
        batch.add(
                blank(SIZE * SIZE),
                into -> WORLD.iAllGatherv(at(part), RANK, MPI.INT, into, COUNTS, PLACES, MPI.INT),
                whole);
        batch.add(ownOnly, data -> WORLD.iAllGatherv(data, COUNTS, PLACES, MPI.INT), whole);
        IntBuffer sent = at(placed(to -> partOf(RANK, to)));
        int[] received = placed(from -> partOf(from, RANK));
        int[] counts = ints(SIZE, _ -> RANK);
        int[] bytes = ints(SIZE, rank -> Integer.BYTES * PLACES[rank]);
        Datatype[] types = Collections.nCopies(SIZE, MPI.INT).toArray(Datatype[]::new);
        batch.add(
                blank(SIZE * SIZE),
                into -> WORLD.iAllToAllv(sent, COUNTS, PLACES, MPI.INT, into, counts, PLACES, MPI.INT),
                received);
        batch.add(
                blank(SIZE * SIZE),
                into -> WORLD.iAllToAllw(sent, COUNTS, bytes, types, into, counts, bytes, types),
                received);
        batch.finish();
    }

    public static void reductions() {
        IntBuffer own = at(guarded(RANK));
        int[] sum = guarded(sumOfRanks(SIZE));
        Batch batch = new Batch();
        batch.add(
                IS_ROOT ? blank(1) : null,
                into -> WORLD.iReduce(own, into, 1, MPI.INT, MPI.SUM, ROOT),
                IS_ROOT ? sum : null);
        batch.add(guarded(RANK), data -> WORLD.iReduce(data, 1, MPI.INT, MPI.SUM, ROOT), IS_ROOT ? sum : guarded(RANK));
        batch.add(blank(1), into -> WORLD.iAllReduce(own, into, 1, MPI.INT, MPI.SUM), sum);
        batch.add(guarded(RANK), data -> WORLD.iAllReduce(data, 1, MPI.INT, MPI.SUM), sum);
        batch.add(blank(1), into -> WORLD.iScan(own, into, 1, MPI.INT, MPI.SUM), guarded(sumOfRanks(RANK + 1)));
        batch.add(
                guarded(RANK + 1, 10),
                data -> WORLD.iScan(data, 1, MPI.INT2, ReductionChecks.digits(false)),
                guarded(ReductionChecks.digitsOf(RANK + 1)));
        batch.add(
                blank(1),
                into -> WORLD.iExScan(own, into, 1, MPI.INT, MPI.SUM),
                guarded(RANK == 0 ? -1 : sumOfRanks(RANK)));
        batch.add(guarded(RANK), data -> WORLD.iExScan(data, 1, MPI.INT, MPI.SUM), guarded(sumOfRanks(RANK)));
        int[] terms = guarded(ints(SIZE, i -> i + RANK));
        int[] ones = ints(SIZE, _ -> 1);
        int share = SIZE * RANK + sumOfRanks(SIZE);
        int[] inPlace = terms.clone();
        inPlace[AT] = share;
        batch.add(blank(1), into -> WORLD.iReduceScatter(at(terms), into, ones, MPI.INT, MPI.SUM), guarded(share));
        batch.add(terms.clone(), data -> WORLD.iReduceScatter(data, ones, MPI.INT, MPI.SUM), inPlace);
        batch.add(blank(1), into -> WORLD.iReduceScatterBlock(at(terms), into, 1, MPI.INT, MPI.SUM), guarded(share));
        batch.add(terms.clone(), data -> WORLD.iReduceScatterBlock(data, 1, MPI.INT, MPI.SUM), inPlace);
        batch.finish();
    }
}
