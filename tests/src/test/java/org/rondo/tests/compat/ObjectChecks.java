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

import java.io.Serializable;
import java.util.Arrays;
import java.util.function.IntFunction;
import mpi.Datatype;
import mpi.MPI;
import mpi.Op;
import mpi.Request;
import mpi.Status;
import mpi.User_function;

/** {@code MPI.OBJECT}. */
final class ObjectChecks {
    private record Note(int from, String text) implements Serializable {}

    private ObjectChecks() {}

    /** Notes of very different sizes. */
    private static Note note(int from, int to) {
        return new Note(from, "x".repeat(9000 * to));
    }

    /** A note for each rank, after one empty place. */
    private static Note[] notes(IntFunction<Note> note) {
        Note[] notes = new Note[1 + SIZE];
        for (int rank = 0; rank < SIZE; rank++) notes[1 + rank] = note.apply(rank);
        return notes;
    }

    public static void rowsOfAMatrix() {
        double[][] rows = {{0}, {RANK, 1}, null, {2}};
        double[][] into = new double[6][];
        Request send = WORLD.Isend(rows, 1, 3, MPI.OBJECT, NEXT, 5);
        equal(WORLD.Probe(PREVIOUS, 5).Get_count(MPI.OBJECT), 3);
        Status status = WORLD.Recv(into, 2, 4, MPI.OBJECT, PREVIOUS, 5);
        send.Wait();
        equal(into, new double[][] {null, null, {PREVIOUS, 1}, null, {2}, null});
        equal(
                new int[] {status.source, status.tag, status.count, status.numEls, status.Get_count(MPI.OBJECT)},
                PREVIOUS,
                5,
                3,
                3,
                3);
    }

    public static void aProbeCountsAnyNumberOfObjects() {
        for (int count : new int[] {0, 1, 2, 31, 32, 33, 1000}) {
            WORLD.Bsend(new String[count], 0, count, MPI.OBJECT, NEXT, 0);
            equal(WORLD.Probe(PREVIOUS, 0).Get_count(MPI.OBJECT), count);
            equal(
                    WORLD.Irecv(new String[count], 0, count, MPI.OBJECT, PREVIOUS, 0)
                            .Wait()
                            .count,
                    count);
        }
    }

    public static void derivedTypesAndPacking() {
        Datatype alternate = Datatype.Vector(2, 1, 2, MPI.OBJECT);
        String[] words = {"-", "a", "-", "b"};
        String[] into = new String[3];
        WORLD.Sendrecv(words, 1, 1, alternate, NEXT, 0, into, 1, 2, MPI.OBJECT, PREVIOUS, 0);
        equal(into, new String[] {null, "a", "b"});
        byte[] packed = new byte[200];
        int end = WORLD.Pack(words, 1, 1, alternate, packed, 1);
        equal(WORLD.Unpack(packed, 1, into, 0, 2, MPI.OBJECT), end);
        equal(into, new String[] {"a", "b", "b"});
    }

    public static void everyCollective() {
        Note[] own = {null, note(RANK, RANK)};
        Note[] all = notes(rank -> note(rank, rank));
        Note[] one = own.clone();
        WORLD.Bcast(one, 1, 1, MPI.OBJECT, ROOT);
        equal(one[1], note(ROOT, ROOT));

        Note[] whole = IS_ROOT ? new Note[1 + SIZE] : null;
        WORLD.Gather(own, 1, 1, MPI.OBJECT, whole, 1, 1, MPI.OBJECT, ROOT);
        equal(whole, IS_ROOT ? all : null);
        WORLD.Scatter(whole, 1, 1, MPI.OBJECT, one, 1, 1, MPI.OBJECT, ROOT);
        equal(one, own);
        whole = new Note[1 + SIZE];
        WORLD.Allgather(own, 1, 1, MPI.OBJECT, whole, 1, 1, MPI.OBJECT);
        equal(whole, all);
        WORLD.Alltoall(notes(to -> note(RANK, to)), 1, 1, MPI.OBJECT, whole, 1, 1, MPI.OBJECT);
        equal(whole, notes(from -> note(from, RANK)));
    }

    /** Only the odd ranks have a note, and the notes lie in reverse order. */
    public static void everyCollectiveOfUnequalParts() {
        int count = RANK % 2;
        int[] counts = ints(SIZE, rank -> rank % 2);
        int[] places = ints(SIZE, rank -> SIZE - 1 - rank);
        Note[] own = {null, count == 0 ? null : note(RANK, 1)};
        Note[] all = notes(place -> counts[places[place]] == 0 ? null : note(places[place], 1));
        Note[][] results = {new Note[1 + SIZE], new Note[2], new Note[1 + SIZE], new Note[1 + SIZE]};
        WORLD.Gatherv(own, 1, count, MPI.OBJECT, results[0], 1, counts, places, MPI.OBJECT, ROOT);
        WORLD.Scatterv(results[0], 1, counts, places, MPI.OBJECT, results[1], 1, count, MPI.OBJECT, ROOT);
        WORLD.Allgatherv(own, 1, count, MPI.OBJECT, results[2], 1, counts, places, MPI.OBJECT);
        WORLD.Alltoallv(
                own, 1, ints(SIZE, _ -> count), new int[SIZE], MPI.OBJECT, results[3], 1, counts, places, MPI.OBJECT);
        equal(results, new Note[][] {IS_ROOT ? all : new Note[1 + SIZE], own, all, all});
    }

    public static void reductionsByAUsersFunction() {
        User_function concatenate = new User_function() {
            @Override
            public void Call(Object in, int inAt, Object inOut, int inOutAt, int count, Datatype type) {
                String[] right = (String[]) inOut;
                for (int i = 0; i < count; i++) right[inOutAt + i] = ((String[]) in)[inAt + i] + right[inOutAt + i];
            }
        };
        Op op = new Op(concatenate, false, 0);
        String[] own = new String[1 + SIZE];
        Arrays.fill(own, String.valueOf(RANK));
        String[] into = new String[5];
        WORLD.Reduce(own, 1, into, 1, 1, MPI.OBJECT, op, ROOT);
        WORLD.Allreduce(own, 1, into, 2, 1, MPI.OBJECT, op);
        WORLD.Scan(own, 1, into, 3, 1, MPI.OBJECT, op);
        WORLD.Reduce_scatter(own, 1, into, 4, ints(SIZE, _ -> 1), MPI.OBJECT, op);
        String all = "0123456789".substring(0, SIZE);
        equal(into, new String[] {null, IS_ROOT ? all : null, all, all.substring(0, RANK + 1), all});
    }

    public static void badObjectsAreNamed() {
        check(fails(MPI.ERR_TYPE, () -> WORLD.Send(new Object[] {new Object()}, 0, 1, MPI.OBJECT, NEXT, 0))
                .getMessage()
                .contains("java.lang.Object is not Serializable"));
        WORLD.Bsend(new Object[] {1}, 0, 1, MPI.OBJECT, NEXT, 0);
        fails(MPI.ERR_TYPE, () -> WORLD.Recv(new String[1], 0, 1, MPI.OBJECT, PREVIOUS, 0));
        WORLD.Bsend(new Object[] {1, 2}, 0, 2, MPI.OBJECT, NEXT, 0);
        fails(MPI.ERR_TRUNCATE, () -> WORLD.Recv(new Object[2], 0, 1, MPI.OBJECT, PREVIOUS, 0));
    }
}
