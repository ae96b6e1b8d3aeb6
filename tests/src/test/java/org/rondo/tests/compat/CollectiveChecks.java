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
import static org.rondo.tests.compat.Fixture.equal;
import static org.rondo.tests.compat.Fixture.guarded;
import static org.rondo.tests.compat.Fixture.ints;
import static org.rondo.tests.compat.Fixture.joined;
import static org.rondo.tests.compat.Fixture.partOf;
import static org.rondo.tests.compat.Fixture.placed;

import java.util.Arrays;
import java.util.Collections;
import mpi.Datatype;
import mpi.MPI;

/** The blocking collectives that move data. What only the root needs is null elsewhere. */
final class CollectiveChecks {
    private CollectiveChecks() {}

    public static void barrier(boolean mpj) {
        if (RANK == 0) for (int rank = 1; rank < SIZE; rank++) equal(WORLD.iProbe(rank, 0), null);
        if (mpj) WORLD.Barrier();
        else WORLD.barrier();
        WORLD.bSend(null, 0, MPI.INT, 0, 0);
        if (RANK == 0) for (int rank = 0; rank < SIZE; rank++) WORLD.recv(null, 0, MPI.INT, rank, 0);
    }

    public static void broadcast(boolean mpj) {
        for (int n : new int[] {0, 2, 50_000}) {
            int[] data = IS_ROOT ? guarded(partOf(ROOT, n)) : blank(n);
            if (mpj) WORLD.Bcast(data, AT, n, MPI.INT, ROOT);
            else WORLD.bcast(at(data), n, MPI.INT, ROOT);
            equal(data, guarded(partOf(ROOT, n)));
        }
    }

    public static void gatherAndScatter(boolean mpj) {
        for (int n : new int[] {0, 2, 9000}) {
            int[] part = guarded(partOf(RANK, n));
            int[] whole = IS_ROOT ? blank(n * SIZE) : null;
            Datatype type = IS_ROOT ? MPI.INT : null;
            int[] back = blank(n);
            if (mpj) {
                WORLD.Gather(part, AT, n, MPI.INT, whole, AT, n, type, ROOT);
                WORLD.Scatter(whole, AT, n, type, back, AT, n, MPI.INT, ROOT);
            } else {
                WORLD.gather(at(part), n, MPI.INT, at(whole), n, type, ROOT);
                WORLD.scatter(at(whole), n, type, at(back), n, MPI.INT, ROOT);
            }
            if (IS_ROOT) equal(whole, joined(rank -> partOf(rank, n)));
            equal(back, part);
        }
    }

    public static void gatherAndScatterUnequalParts(boolean mpj) {
        int[] part = guarded(partOf(RANK, RANK));
        int[] whole = IS_ROOT ? blank(SIZE * SIZE) : null;
        int[] counts = IS_ROOT ? COUNTS : null;
        int[] places = IS_ROOT ? PLACES : null;
        int[] back = blank(RANK);
        if (mpj) {
            WORLD.Gatherv(part, AT, RANK, MPI.INT, whole, AT, counts, places, MPI.INT, ROOT);
            WORLD.Scatterv(whole, AT, counts, places, MPI.INT, back, AT, RANK, MPI.INT, ROOT);
        } else {
            WORLD.gatherv(at(part), RANK, MPI.INT, at(whole), counts, places, MPI.INT, ROOT);
            WORLD.scatterv(at(whole), counts, places, MPI.INT, at(back), RANK, MPI.INT, ROOT);
        }
        if (IS_ROOT) equal(whole, placed(rank -> partOf(rank, rank)));
        equal(back, part);
    }

    public static void allGather(boolean mpj) {
        int[] part = guarded(partOf(RANK, 2));
        int[] whole = blank(2 * SIZE);
        if (mpj) WORLD.Allgather(part, AT, 2, MPI.INT, whole, AT, 2, MPI.INT);
        else WORLD.allGather(at(part), 2, MPI.INT, at(whole), 2, MPI.INT);
        equal(whole, joined(rank -> partOf(rank, 2)));
        part = guarded(partOf(RANK, RANK));
        whole = blank(SIZE * SIZE);
        if (mpj) WORLD.Allgatherv(part, AT, RANK, MPI.INT, whole, AT, COUNTS, PLACES, MPI.INT);
        else WORLD.allGatherv(at(part), RANK, MPI.INT, at(whole), COUNTS, PLACES, MPI.INT);
        equal(whole, placed(rank -> partOf(rank, rank)));
    }

    public static void allToAll(boolean mpj) {
        int[] data = joined(to -> new int[] {RANK, to});
        int[] into = blank(2 * SIZE);
        if (mpj) WORLD.Alltoall(data, AT, 2, MPI.INT, into, AT, 2, MPI.INT);
        else WORLD.allToAll(at(data), 2, MPI.INT, at(into), 2, MPI.INT);
        equal(into, joined(from -> new int[] {from, RANK}));

        data = placed(to -> partOf(RANK, to));
        int[] counts = ints(SIZE, _ -> RANK);
        int[] expected = placed(from -> partOf(from, RANK));
        into = blank(SIZE * SIZE);
        if (mpj) WORLD.Alltoallv(data, AT, COUNTS, PLACES, MPI.INT, into, AT, counts, PLACES, MPI.INT);
        else WORLD.allToAllv(at(data), COUNTS, PLACES, MPI.INT, at(into), counts, PLACES, MPI.INT);
        equal(into, expected);

        into = blank(SIZE * SIZE);
        int[] bytes = ints(SIZE, rank -> Integer.BYTES * PLACES[rank]);
        Datatype[] types = Collections.nCopies(SIZE, MPI.INT).toArray(Datatype[]::new);
        WORLD.allToAllw(at(data), COUNTS, bytes, types, at(into), counts, bytes, types);
        equal(into, expected);
    }

    public static void inPlace() {
        int[] whole = joined(rank -> partOf(rank, 2));
        int[] ownOnly = joined(rank -> rank == RANK ? partOf(rank, 2) : new int[] {-1, -1});
        int[] data = IS_ROOT ? ownOnly.clone() : guarded(partOf(RANK, 2));
        WORLD.gather(at(data), 2, MPI.INT, ROOT);
        if (IS_ROOT) equal(data, whole);
        else data = blank(2);
        WORLD.scatter(at(data), 2, MPI.INT, ROOT);
        equal(data, IS_ROOT ? whole : guarded(partOf(RANK, 2)));
        WORLD.allGather(at(ownOnly), 2, MPI.INT);
        equal(ownOnly, whole);
    }

    public static void unequalPartsInPlace() {
        int[] whole = placed(rank -> partOf(rank, rank));
        int[] ownOnly = placed(rank -> partOf(rank, rank == RANK ? rank : 0));
        int[] data = IS_ROOT ? ownOnly.clone() : blank(RANK);
        if (IS_ROOT) {
            WORLD.gatherv(at(data), COUNTS, PLACES, MPI.INT, ROOT);
            WORLD.scatterv(at(data), COUNTS, PLACES, MPI.INT, ROOT);
        } else {
            WORLD.gatherv(at(guarded(partOf(RANK, RANK))), RANK, MPI.INT, ROOT);
            WORLD.scatterv(at(data), RANK, MPI.INT, ROOT);
        }
        equal(data, IS_ROOT ? whole : guarded(partOf(RANK, RANK)));
        WORLD.allGatherv(at(ownOnly), COUNTS, PLACES, MPI.INT);
        equal(ownOnly, whole);
    }

    /** The standard forbids it, but programs do it, with an offset or a slice. */
    public static void oneArrayOnBothSides(boolean mpj) {
        for (int n : new int[] {2, 9000}) {
            int[] whole = joined(rank -> partOf(rank, n));
            int[] data = IS_ROOT ? whole.clone() : blank(n * SIZE);
            if (mpj) WORLD.Scatter(data, AT, n, MPI.INT, data, AT, n, MPI.INT, ROOT);
            else WORLD.scatter(at(data), n, MPI.INT, at(data), n, MPI.INT, ROOT);
            equal(Arrays.copyOfRange(data, AT, AT + n), partOf(RANK, n));
            if (mpj) WORLD.Gather(data, AT, n, MPI.INT, data, AT, n, MPI.INT, ROOT);
            else WORLD.gather(at(data), n, MPI.INT, at(data), n, MPI.INT, ROOT);
            if (IS_ROOT) equal(data, whole);
            System.arraycopy(partOf(RANK, n), 0, data, AT + n * RANK, n);
            if (mpj) WORLD.Allgather(data, AT + n * RANK, n, MPI.INT, data, AT, n, MPI.INT);
            else WORLD.allGather(MPI.slice(data, AT + n * RANK), n, MPI.INT, at(data), n, MPI.INT);
            equal(data, whole);
        }
    }

    public static void booleans() {
        boolean[] all = new boolean[1 + SIZE];
        WORLD.Allgather(new boolean[] {false, RANK % 2 == 0}, 1, 1, MPI.BOOLEAN, all, 1, 1, MPI.BOOLEAN);
        for (int i = 0; i < all.length; i++) equal(all[i], i % 2 == 1);
    }
}
