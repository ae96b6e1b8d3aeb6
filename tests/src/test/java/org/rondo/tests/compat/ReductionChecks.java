package org.rondo.tests.compat;

import static org.rondo.tests.compat.Fixture.AT;
import static org.rondo.tests.compat.Fixture.COUNTS;
import static org.rondo.tests.compat.Fixture.IS_ROOT;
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

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import mpi.Comm;
import mpi.Datatype;
import mpi.DoubleComplex;
import mpi.FloatComplex;
import mpi.MPI;
import mpi.Op;
import mpi.UserFunction;
import mpi.User_function;

/** The blocking collectives that combine data, and the operators. */
final class ReductionChecks {
    private ReductionChecks() {}

    /** Writes numbers one after another, so it does not commute. An item is a number and 10 to its length. */
    static Op digits(boolean mpj) {
        if (mpj) {
            return new Op(
                    new User_function() {
                        @Override
                        public void Call(Object in, int inAt, Object inOut, int inOutAt, int count, Datatype type) {
                            append(MPI.slice((int[]) in, inAt), MPI.slice((int[]) inOut, inOutAt), count);
                        }
                    },
                    false);
        }
        return new Op(
                new UserFunction() {
                    @Override
                    public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype type) {
                        append(in.asIntBuffer(), inOut.asIntBuffer(), count);
                    }
                },
                false);
    }

    private static void append(IntBuffer left, IntBuffer right, int count) {
        for (int i = 0; i < 2 * count; i += 2) {
            right.put(i, left.get(i) * right.get(i + 1) + right.get(i));
            right.put(i + 1, left.get(i + 1) * right.get(i + 1));
        }
    }

    /** Such as 123 and 1000, for three ranks. */
    static int[] digitsOf(int ranks) {
        return new int[] {Integer.parseInt("123456789".substring(0, ranks)), (int) Math.pow(10, ranks)};
    }

    private static int[] sums(int ranks, int count) {
        return ints(count, i -> 50 * ranks * (ranks - 1) + ranks * i);
    }

    public static void sumsOfEverySize(boolean mpj) {
        for (int n : new int[] {0, 1, 5, 40_000}) {
            int[] own = guarded(partOf(RANK, n));
            int[][] results = {IS_ROOT ? blank(n) : null, blank(n), blank(n)};
            if (mpj) {
                WORLD.Reduce(own, AT, results[0], AT, n, MPI.INT, MPI.SUM, ROOT);
                WORLD.Allreduce(own, AT, results[1], AT, n, MPI.INT, MPI.SUM);
                WORLD.Scan(own, AT, results[2], AT, n, MPI.INT, MPI.SUM);
            } else {
                WORLD.reduce(at(own), at(results[0]), n, MPI.INT, MPI.SUM, ROOT);
                WORLD.allReduce(at(own), at(results[1]), n, MPI.INT, MPI.SUM);
                WORLD.scan(at(own), at(results[2]), n, MPI.INT, MPI.SUM);
            }
            int[] total = guarded(sums(SIZE, n));
            equal(results, new int[][] {IS_ROOT ? total : null, total, guarded(sums(RANK + 1, n))});
            equal(own, guarded(partOf(RANK, n)));
        }
    }

    public static void sumsInPlace() {
        int[] own = guarded(partOf(RANK, 2));
        int[][] data = {own.clone(), own.clone(), own.clone(), own.clone(), blank(2)};
        WORLD.reduce(at(data[0]), 2, MPI.INT, MPI.SUM, ROOT);
        WORLD.allReduce(at(data[1]), 2, MPI.INT, MPI.SUM);
        WORLD.scan(at(data[2]), 2, MPI.INT, MPI.SUM);
        WORLD.exScan(at(data[3]), 2, MPI.INT, MPI.SUM);
        WORLD.exScan(at(own), RANK == 0 ? null : at(data[4]), 2, MPI.INT, MPI.SUM);
        int[] total = guarded(sums(SIZE, 2));
        int[] before = guarded(sums(RANK, 2));
        equal(data, new int[][] {
            IS_ROOT ? total : own,
            total,
            guarded(sums(RANK + 1, 2)),
            RANK == 0 ? own : before,
            RANK == 0 ? blank(2) : before
        });
    }

    public static void overlappingOffsets() {
        int[] data = {RANK, 1, 7};
        WORLD.Allreduce(data, 0, data, 1, 2, MPI.INT, MPI.SUM);
        equal(data, RANK, SIZE * (SIZE - 1) / 2, SIZE);
    }

    public static void reduceScatter(boolean mpj) {
        int total = SIZE * (SIZE - 1) / 2;
        int start = RANK * (RANK - 1) / 2;
        int[] terms = guarded(partOf(RANK, total));
        int[] share = Arrays.copyOfRange(sums(SIZE, total), start, start + RANK);
        int[] into = blank(RANK);
        if (mpj) WORLD.Reduce_scatter(terms, AT, into, AT, COUNTS, MPI.INT, MPI.SUM);
        else WORLD.reduceScatter(at(terms), at(into), COUNTS, MPI.INT, MPI.SUM);
        equal(into, guarded(share));
        WORLD.reduceScatter(at(terms), COUNTS, MPI.INT, MPI.SUM);
        equal(Arrays.copyOfRange(terms, AT, AT + RANK), share);

        terms = joined(_ -> new int[] {RANK + 1, 10});
        into = blank(2);
        WORLD.reduceScatterBlock(at(terms), at(into), 1, MPI.INT2, digits(mpj));
        equal(into, guarded(digitsOf(SIZE)));
        terms = guarded(partOf(RANK, SIZE));
        WORLD.reduceScatterBlock(at(terms), 1, MPI.INT, MPI.SUM);
        equal(terms[AT], sums(SIZE, SIZE)[RANK]);
    }

    public static void usersOperatorsKeepRankOrder(boolean mpj) {
        Op op = digits(mpj);
        Datatype pair = Datatype.Contiguous(2, MPI.INT);
        int[] own = guarded(RANK + 1, 10, 0, 1);
        int[][] results = {blank(4), blank(2), blank(2)};
        WORLD.Allreduce(own, AT, results[0], AT, 2, pair, op);
        WORLD.Reduce(own, AT, results[1], AT, 1, pair, op, ROOT);
        WORLD.Scan(own, AT, results[2], AT, 1, pair, op);
        int[] all = digitsOf(SIZE);
        equal(results, new int[][] {
            guarded(all[0], all[1], 0, 1), IS_ROOT ? guarded(all) : blank(2), guarded(digitsOf(RANK + 1))
        });
        int[] right = guarded(5, 10);
        Comm.reduceLocal(at(guarded(4, 10)), at(right), 1, pair, op);
        equal(right, guarded(45, 100));
        check(!op.isCommutative() && MPI.SUM.isCommutative());
        op.free();
        check(op.isNull());
    }

    public static void aUsersFunctionOnArrays() {
        UserFunction longest = new UserFunction() {
            @Override
            public void call(Object in, Object inOut, int count, Datatype type) {
                equal(type, MPI.DOUBLE);
                for (int i = 0; i < count; i++) {
                    if (Math.abs(((double[]) in)[i]) > Math.abs(((double[]) inOut)[i]))
                        ((double[]) inOut)[i] = ((double[]) in)[i];
                }
            }
        };
        DoubleBuffer data = MPI.newDoubleBuffer(2).put(0, -RANK - 1).put(1, SIZE - RANK);
        WORLD.allReduce(data, 2, MPI.DOUBLE, new Op(longest, true));
        equal(new double[] {data.get(0), data.get(1)}, new double[] {-SIZE, SIZE});
    }

    private static int operand(int rank) {
        return new int[] {3, 1, 2, 0, 5}[rank % 5];
    }

    public static void everyOperatorOnEveryNumber() {
        Op[] ops = {MPI.SUM, MPI.PROD, MPI.MIN, MPI.MAX, MPI.BAND, MPI.BOR, MPI.BXOR, MPI.LAND, MPI.LOR, MPI.LXOR};
        IntBinaryOperator[] models = {
            Integer::sum,
            (a, b) -> a * b,
            Math::min,
            Math::max,
            (a, b) -> a & b,
            (a, b) -> a | b,
            (a, b) -> a ^ b,
            (a, b) -> a & b,
            (a, b) -> a | b,
            (a, b) -> a ^ b
        };
        Datatype[] types = {MPI.BYTE, MPI.SHORT, MPI.CHAR, MPI.INT, MPI.LONG, MPI.FLOAT, MPI.DOUBLE};
        for (int op = 0; op < ops.length; op++) {
            boolean logical = op >= 7;
            int expected = IntStream.range(0, SIZE)
                    .map(rank -> logical ? Integer.signum(operand(rank)) : operand(rank))
                    .reduce(models[op])
                    .orElseThrow();
            int v = operand(RANK);
            Object[] arrays = {
                new byte[] {0, (byte) v, 0},
                new short[] {0, (short) v, 0},
                new char[] {0, (char) v, 0},
                new int[] {0, v, 0},
                new long[] {0, v, 0},
                new float[] {0, (float) v, 0},
                new double[] {0, v, 0}
            };
            for (int type = 0; type < (op < 4 ? 7 : 5); type++) {
                WORLD.Allreduce(arrays[type], 1, arrays[type], 2, 1, types[type], ops[op]);
                // A lone operand of LXOR is never combined, so it stays as it is.
                equal(Array.getDouble(arrays[type], 2), (double) (SIZE == 1 && op == 9 ? v : expected));
            }
            if (logical) {
                boolean[] flags = {false, v != 0, expected == 0};
                WORLD.Allreduce(flags, 1, flags, 2, 1, MPI.BOOLEAN, ops[op]);
                equal(flags[2], expected != 0);
            }
        }
    }

    /** The values tie, and the indexes fall with the rank. */
    public static void locationsInArrays() {
        Datatype[] types = {MPI.SHORT2, MPI.INT2, MPI.LONG2, MPI.FLOAT2, MPI.DOUBLE2};
        Class<?>[] components = {short.class, int.class, long.class, float.class, double.class};
        for (int type = 0; type < types.length; type++) {
            Object data = Array.newInstance(components[type], 7);
            Array.setShort(data, 1, (short) (RANK / 2 - 1));
            Array.setShort(data, 2, (short) (9 - RANK));
            WORLD.Allreduce(data, 1, data, 3, 1, types[type], MPI.MINLOC);
            WORLD.Allreduce(data, 1, data, 5, 1, types[type], MPI.MAXLOC);
            equal(
                    ints(4, i -> (int) Array.getDouble(data, 3 + i)),
                    -1,
                    SIZE == 1 ? 9 : 8,
                    (SIZE - 1) / 2 - 1,
                    10 - SIZE);
        }
    }

    public static void complexNumbers() {
        // The product of a quarter turn from each rank.
        double real = Math.round(Math.cos(SIZE * Math.PI / 2));
        double imaginary = Math.round(Math.sin(SIZE * Math.PI / 2));
        double[] doubles = new double[4];
        DoubleComplex.get(doubles, 1).putImag(1);
        DoubleComplex.get(doubles).putReal(2);
        WORLD.allReduce(DoubleComplex.get(DoubleBuffer.wrap(doubles), 1).getBuffer(), 1, MPI.DOUBLE_COMPLEX, MPI.PROD);
        equal(DoubleComplex.get(DoubleBuffer.wrap(doubles)).getReal(), 2.0);
        check(doubles[2] == real && doubles[3] == imaginary);
        ByteBuffer bytes = MPI.newByteBuffer(32);
        DoubleComplex.get(bytes, 1).putImag(3);
        WORLD.allReduce(bytes, 2, MPI.DOUBLE_COMPLEX, MPI.SUM);
        equal(DoubleComplex.get(MPI.slice(bytes, 16)).getImag(), 3.0 * SIZE);

        float[] floats = new float[4];
        FloatComplex.get(floats, 1).putImag(1);
        FloatComplex.get(floats).putReal(2);
        WORLD.allReduce(FloatComplex.get(FloatBuffer.wrap(floats), 1).getBuffer(), 1, MPI.FLOAT_COMPLEX, MPI.PROD);
        equal(FloatComplex.get(FloatBuffer.wrap(floats)).getReal(), 2f);
        check(floats[2] == real && floats[3] == imaginary);
        FloatComplex.get(bytes, 1).putImag(3);
        equal(FloatComplex.get(MPI.slice(bytes, 8)).getImag(), 3f);
    }
}
