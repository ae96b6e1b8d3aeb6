package org.rondo.tests.compat;

import static org.rondo.tests.compat.Fixture.NEXT;
import static org.rondo.tests.compat.Fixture.PREVIOUS;
import static org.rondo.tests.compat.Fixture.RANK;
import static org.rondo.tests.compat.Fixture.ROOT;
import static org.rondo.tests.compat.Fixture.WORLD;
import static org.rondo.tests.compat.Fixture.equal;

import java.nio.ByteBuffer;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import mpi.Datatype;
import mpi.DoubleInt;
import mpi.FloatInt;
import mpi.Int2;
import mpi.LongInt;
import mpi.MPI;
import mpi.ShortInt;
import mpi.Struct;

/** Open MPI's structs, and its pairs, which are structs too. */
final class StructChecks {
    private StructChecks() {}

    /** A field and an array of each kind, none of them aligned. */
    private static final class Everything extends Struct {
        final int[] single = {
            addByte(),
            addChar(),
            addShort(),
            addInt(),
            addLong(),
            addFloat(),
            addDouble(),
            addStruct(MPI.int2),
            addData(MPI.INT)
        };
        final int[] array = {
            addByte(2),
            addChar(2),
            addShort(2),
            addInt(2),
            addLong(2),
            addFloat(2),
            addDouble(2),
            setOffset(120).addStruct(MPI.int2, 2),
            addData(MPI.INT, 2)
        };

        @Override
        protected Fields newData() {
            return new Fields();
        }

        final class Fields extends Struct.Data {
            void fill(int n) {
                putByte(single[0], (byte) n);
                putByte(array[0], 1, (byte) n);
                putChar(single[1], (char) n);
                putChar(array[1], 1, (char) n);
                putShort(single[2], (short) n);
                putShort(array[2], 1, (short) n);
                putInt(single[3], n);
                putInt(array[3], 1, n);
                putLong(single[4], n);
                putLong(array[4], 1, n);
                putFloat(single[5], (float) n);
                putFloat(array[5], 1, (float) n);
                putDouble(single[6], n);
                putDouble(array[6], 1, n);
                this.<Int2, Int2.Data>getData(MPI.int2, single[7]).putIndex(n);
                this.<Int2, Int2.Data>getData(MPI.int2, array[7], 1).putIndex(n);
                getBuffer(MPI.INT, single[8]).putInt(n);
                getBuffer(MPI.INT, array[8], 1).putInt(n);
            }

            void verify(int n) {
                double[] values = {
                    getByte(single[0]),
                    getByte(array[0], 1),
                    getChar(single[1]),
                    getChar(array[1], 1),
                    getShort(single[2]),
                    getShort(array[2], 1),
                    getInt(single[3]),
                    getInt(array[3], 1),
                    (double) getLong(single[4]),
                    (double) getLong(array[4], 1),
                    getFloat(single[5]),
                    getFloat(array[5], 1),
                    getDouble(single[6]),
                    getDouble(array[6], 1),
                    getInt(single[7] + 4),
                    getInt(array[7] + 12),
                    getInt(single[8]),
                    getInt(array[8], 1)
                };
                for (double value : values) equal(value, (double) n);
            }
        }
    }

    public static void structsOfEveryField() {
        Everything struct = new Everything();
        equal(struct.getExtent(), 144);
        equal(struct.getType().getSize(), 3 * (29 + 8 + 4));
        ByteBuffer sent = MPI.newByteBuffer(3 * struct.getExtent());
        byte[] received = new byte[2 * struct.getExtent()];
        struct.<Everything.Fields>getData(sent).fill(99);
        Everything.Fields second = struct.getData(sent, 1);
        second.fill(RANK + 1);
        struct.<Everything.Fields>getData(sent, 2).fill(RANK + 50);
        WORLD.sendRecv(second.getBuffer(), 2, struct.getType(), NEXT, 0, received, 2, struct.getType(), PREVIOUS, 0);
        struct.<Everything.Fields>getData(received).verify(PREVIOUS + 1);
        struct.<Everything.Fields>getData(received, 1).verify(PREVIOUS + 50);
    }

    /** The greatest value is at the root, whose index is 40. */
    private static <D extends Struct.Data> void locates(
            Struct struct, Datatype type, ObjIntConsumer<D> put, Function<D, int[]> get) {
        ByteBuffer pairs = MPI.newByteBuffer(2 * type.getExtent());
        equal(struct.getExtent(), type.getExtent());
        D second = struct.getData(pairs, 1);
        put.accept(second, RANK - ROOT);
        WORLD.allReduce(pairs, 2, type, MPI.MAXLOC);
        equal(get.apply(second), 7, 40);
    }

    public static void locationsInStructs() {
        locates(
                MPI.int2,
                MPI.INT2,
                (Int2.Data pair, int distance) -> {
                    pair.putValue(7 - distance * distance);
                    pair.putIndex(40 + distance);
                },
                pair -> new int[] {pair.getValue(), pair.getIndex()});
        locates(
                MPI.shortInt,
                MPI.SHORT_INT,
                (ShortInt.Data pair, int distance) -> {
                    pair.putValue((short) (7 - distance * distance));
                    pair.putIndex(40 + distance);
                },
                pair -> new int[] {pair.getValue(), pair.getIndex()});
        locates(
                MPI.longInt,
                MPI.LONG_INT,
                (LongInt.Data pair, int distance) -> {
                    pair.putValue(7 - distance * distance);
                    pair.putIndex(40 + distance);
                },
                pair -> new int[] {(int) pair.getValue(), pair.getIndex()});
        locates(
                MPI.floatInt,
                MPI.FLOAT_INT,
                (FloatInt.Data pair, int distance) -> {
                    pair.putValue((float) (7 - distance * distance));
                    pair.putIndex(40 + distance);
                },
                pair -> new int[] {(int) pair.getValue(), pair.getIndex()});
        locates(
                MPI.doubleInt,
                MPI.DOUBLE_INT,
                (DoubleInt.Data pair, int distance) -> {
                    pair.putValue(7 - distance * distance);
                    pair.putIndex(40 + distance);
                },
                pair -> new int[] {(int) pair.getValue(), pair.getIndex()});
    }
}
