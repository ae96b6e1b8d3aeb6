package org.rondo.tests.compat;

import static org.rondo.tests.compat.Fixture.IS_ROOT;
import static org.rondo.tests.compat.Fixture.NEXT;
import static org.rondo.tests.compat.Fixture.RANK;
import static org.rondo.tests.compat.Fixture.ROOT;
import static org.rondo.tests.compat.Fixture.SIZE;
import static org.rondo.tests.compat.Fixture.WORLD;
import static org.rondo.tests.compat.Fixture.check;
import static org.rondo.tests.compat.Fixture.equal;
import static org.rondo.tests.compat.Fixture.fails;
import static org.rondo.tests.compat.Fixture.ints;
import static org.rondo.tests.compat.WindowFixture.MEMORIES;
import static org.rondo.tests.compat.WindowFixture.buffer;
import static org.rondo.tests.compat.WindowFixture.contents;
import static org.rondo.tests.compat.WindowFixture.forgiving;
import static org.rondo.tests.compat.WindowFixture.over;
import static org.rondo.tests.compat.WindowFixture.withInts;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import mpi.Comm;
import mpi.Datatype;
import mpi.MPI;
import mpi.Op;
import mpi.User_function;
import mpi.Win;

/** A window's atomic calls. */
final class AccumulationChecks {
    private static final int ROUNDS = 10;

    private AccumulationChecks() {}

    /** A reduction of the same items is the reference. They are small whole numbers, so their order is of no account. */
    public static void everyOperatorOnEveryType() {
        List<Op> arithmetic = List.of(MPI.SUM, MPI.PROD, MPI.MIN, MPI.MAX);
        List<Op> logical = List.of(MPI.BAND, MPI.BOR, MPI.BXOR, MPI.LAND, MPI.LOR, MPI.LXOR);
        for (IntFunction<ByteBuffer> memory : MEMORIES) {
            ByteBuffer own = memory.apply(64);
            Win win = over(own);
            for (Datatype type : List.of(MPI.BYTE, MPI.SHORT, MPI.INT, MPI.LONG, MPI.FLOAT, MPI.DOUBLE)) {
                for (Op op : arithmetic) accumulatesAsItReduces(win, own, type, op);
            }
            for (Op op : logical) accumulatesAsItReduces(win, own, MPI.INT, op);
            for (Datatype type : List.of(MPI.INT2, MPI.DOUBLE_INT, MPI.SHORT_INT)) {
                for (Op op : List.of(MPI.MINLOC, MPI.MAXLOC)) accumulatesAsItReduces(win, own, type, op);
            }
            win.free();
        }
    }

    private static void accumulatesAsItReduces(Win win, ByteBuffer own, Datatype type, Op op) {
        int count = 3;
        ByteBuffer items = MPI.newByteBuffer(own.capacity());
        for (int i = 0; i < count; i++) {
            int value = (RANK + i) % Math.min(3, SIZE + 1);
            if (type.equals(MPI.FLOAT)) items.putFloat(4 * i, value);
            else if (type.equals(MPI.DOUBLE)) items.putDouble(8 * i, value);
            else if (type.equals(MPI.DOUBLE_INT)) items.putDouble(16 * i, value).putInt(16 * i + 8, RANK);
            else if (op.equals(MPI.MINLOC) || op.equals(MPI.MAXLOC))
                items.put(8 * i, (byte) value).putInt(8 * i + 4, RANK);
            else items.put(WORLD.packSize(i, type), (byte) value);
        }
        ByteBuffer expected = MPI.newByteBuffer(own.capacity());
        WORLD.reduce(items, expected, count, type, op, ROOT);
        own.put(0, items, 0, own.capacity());
        win.fence(0);
        if (!IS_ROOT) win.accumulate(items, count, type, ROOT, 0, count, type, op);
        win.fence(0);
        if (IS_ROOT) equal(List.of(type, op, bytes(own)), List.of(type, op, bytes(expected)));
    }

    private static String bytes(ByteBuffer buffer) {
        return Arrays.toString(ints(buffer.capacity(), buffer::get));
    }

    public static void ticketsAreUnique() {
        withInts(2, (win, own) -> {
            int[] taken = new int[SIZE * ROUNDS];
            IntBuffer old = buffer(0);
            IntBuffer expected = buffer(-1);
            win.lockAll(0);
            for (int round = 0; round < ROUNDS; round++) {
                win.fetchAndOp(buffer(1), old, MPI.INT, ROOT, 0, MPI.SUM);
                taken[old.get(0) + 1]++;
                for (boolean swapped = false; !swapped; expected.put(0, old.get(0))) {
                    win.compareAndSwap(buffer(expected.get(0) + 1), expected, old, MPI.INT, ROOT, 1);
                    swapped = old.get(0) == expected.get(0);
                }
            }
            win.unlockAll();
            WORLD.allReduce(taken, taken.length, MPI.INT, MPI.SUM);
            equal(taken, ints(taken.length, _ -> 1));
            if (IS_ROOT) equal(contents(own), taken.length - 1, taken.length - 1);
        });
    }

    /** No processor has an atomic instruction for these. */
    public static void itemsOffTheirAlignment() {
        for (IntFunction<ByteBuffer> memory : MEMORIES) {
            ByteBuffer own = memory.apply(24);
            Win win = over(own);
            win.fence(0);
            for (int round = 0; round < ROUNDS; round++) {
                win.accumulate(LongBuffer.wrap(new long[] {1}), 1, MPI.LONG, ROOT, 3, 1, MPI.LONG, MPI.SUM);
                win.accumulate(DoubleBuffer.wrap(new double[] {0.5}), 1, MPI.DOUBLE, ROOT, 13, 1, MPI.DOUBLE, MPI.SUM);
            }
            win.fence(0);
            if (IS_ROOT)
                equal(List.of(own.getLong(3), own.getDouble(13)), List.of((long) SIZE * ROUNDS, 0.5 * SIZE * ROUNDS));
            win.free();
        }
    }

    public static void replacingAndReading() {
        Datatype apart = Datatype.createVector(2, 1, 2, MPI.INT);
        apart.commit();
        withInts(4, (win, own) -> {
            IntBuffer old = buffer(0, 0, 0);
            win.lock(MPI.LOCK_SHARED, NEXT, 0);
            win.rAccumulate(buffer(5, 6), 2, MPI.INT, NEXT, 1, 1, apart, MPI.REPLACE)
                    .waitFor();
            win.getAccumulate(buffer(10, 0, 20), 1, apart, old, 2, MPI.INT, NEXT, 1, 1, apart, MPI.SUM);
            equal(contents(old), 5, 6, 0);
            check(win.rGetAccumulate(null, 0, MPI.INT, old, 1, apart, NEXT, 0, 2, MPI.INT, MPI.NO_OP)
                    .test());
            equal(contents(old), -1, 6, 15);
            win.fetchAndOp(old, old, MPI.INT, NEXT, 3, MPI.REPLACE);
            equal(old.get(0), 26);
            win.unlock(NEXT);
            WORLD.barrier();
            equal(contents(own), -1, 15, -1, -1);
        });
    }

    public static void aStructOfComplexNumbersIsComplex() {
        Datatype struct = Datatype.createStruct(new int[] {1}, new int[] {0}, new Datatype[] {MPI.DOUBLE_COMPLEX});
        struct.commit();
        DoubleBuffer own = DoubleBuffer.wrap(new double[] {1, 2});
        Win win = over(own);
        win.fence(0);
        win.accumulate(DoubleBuffer.wrap(new double[] {3, 4}), 1, MPI.DOUBLE_COMPLEX, NEXT, 0, 1, struct, MPI.PROD);
        win.free();
        equal(own.array(), new double[] {-5, 10});
        Comm.reduceLocal(new double[] {0, 1}, own, 1, struct, MPI.PROD);
        equal(own.array(), new double[] {-10, -5});
    }

    public static void operatorsThatDoNotSuit() {
        Win win = forgiving(over(buffer(0, 0)));
        Op own = new Op(
                new User_function() {
                    @Override
                    public void Call(Object in, int inAt, Object inOut, int inOutAt, int count, Datatype type) {}
                },
                true);
        win.fence(0);
        for (Op op : List.of(own, MPI.NO_OP, MPI.MAXLOC))
            fails(MPI.ERR_OP, () -> win.accumulate(buffer(1), 1, MPI.INT, NEXT, 0, 1, MPI.INT, op));
        fails(MPI.ERR_TYPE, () -> win.accumulate(buffer(1), 1, MPI.INT, NEXT, 0, 4, MPI.BYTE, MPI.SUM));
        fails(MPI.ERR_TYPE, () -> win.compareAndSwap(buffer(1, 1), buffer(0, 0), buffer(0, 0), MPI.INT2, NEXT, 0));
        fails(MPI.ERR_OP, () -> WORLD.Allreduce(new int[1], 0, new int[1], 0, 1, MPI.INT, MPI.REPLACE));
        win.free();
    }
}
