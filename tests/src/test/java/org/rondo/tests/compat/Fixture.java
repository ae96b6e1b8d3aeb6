package org.rondo.tests.compat;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.User_function;

/** What the checks share. Their arrays have guards of -1 at both ends, so that every offset is {@link #AT}. */
final class Fixture {
    static final Intracomm WORLD = MPI.COMM_WORLD;
    static final int RANK = WORLD.getRank();
    static final int SIZE = WORLD.getSize();
    static final int NEXT = (RANK + 1) % SIZE;
    static final int PREVIOUS = (RANK + SIZE - 1) % SIZE;
    static final int ROOT = SIZE / 2;
    static final boolean IS_ROOT = RANK == ROOT;
    static final int AT = 3;

    /** Unequal blocks, the first of them empty, which lie in reverse order with gaps between them. */
    static final int[] COUNTS = ints(SIZE, rank -> rank);

    static final int[] PLACES = ints(SIZE, rank -> (SIZE - 1 - rank) * SIZE);

    private Fixture() {}

    static int[] ints(int length, IntUnaryOperator value) {
        return IntStream.range(0, length).map(value).toArray();
    }

    static int[] blank(int length) {
        return ints(AT + length + 1, _ -> -1);
    }

    static int[] guarded(int... values) {
        int[] array = blank(values.length);
        System.arraycopy(values, 0, array, AT, values.length);
        return array;
    }

    /** So many values that tell their rank and place. */
    static int[] partOf(int rank, int count) {
        return ints(count, i -> 100 * rank + i);
    }

    /** A block from each rank, one after another. */
    static int[] joined(IntFunction<int[]> block) {
        return guarded(IntStream.range(0, SIZE)
                .flatMap(rank -> IntStream.of(block.apply(rank)))
                .toArray());
    }

    /** A block from each rank, at its place among {@link #PLACES}. */
    static int[] placed(IntFunction<int[]> block) {
        int[] array = blank(SIZE * SIZE);
        for (int rank = 0; rank < SIZE; rank++) {
            int[] values = block.apply(rank);
            System.arraycopy(values, 0, array, AT + PLACES[rank], values.length);
        }
        return array;
    }

    /** The offset, as Open MPI's dialect says it. */
    static IntBuffer at(int[] array) {
        return array == null ? null : MPI.slice(array, AT);
    }

    // AssertJ would take each rank longer to load than all the checks take to run.
    static void equal(Object actual, Object expected) {
        if (!Objects.deepEquals(actual, expected)) {
            throw new AssertionError("actual and expected: " + Arrays.deepToString(new Object[] {actual, expected}));
        }
    }

    static void equal(int[] actual, int... expected) {
        equal((Object) actual, (Object) expected);
    }

    /** Without this, a lone value would be taken for an object. */
    static void equal(int[] actual, int only) {
        equal(actual, new int[] {only});
    }

    static void check(boolean fact) {
        equal(fact, true);
    }

    /** Runs something while a reduction is under way. Collective, and needs two ranks. */
    static void insideAnOperator(Runnable body) {
        int[] runs = {0};
        Op op = new Op(
                new User_function() {
                    @Override
                    public void Call(Object in, int inAt, Object inOut, int inOutAt, int count, Datatype type) {
                        if (runs[0]++ == 0) body.run();
                    }
                },
                true);
        WORLD.allReduce(new int[1], 1, MPI.INT, op);
        WORLD.allReduce(runs, 1, MPI.INT, MPI.SUM);
        check(runs[0] > 0);
    }

    static void throwsA(Class<? extends RuntimeException> kind, Runnable call) {
        try {
            call.run();
        } catch (RuntimeException thrown) {
            if (kind.isInstance(thrown)) return;
            throw new AssertionError("Not a " + kind, thrown);
        }
        throw new AssertionError("No " + kind);
    }

    static MPIException fails(int errorClass, Runnable call) {
        try {
            call.run();
        } catch (MPIException error) {
            if (error.getErrorClass() != errorClass) throw new AssertionError("Not of class " + errorClass, error);
            return error;
        }
        throw new AssertionError("No error of class " + errorClass);
    }
}
