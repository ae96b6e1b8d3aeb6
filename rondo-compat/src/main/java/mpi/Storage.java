package mpi;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import org.jspecify.annotations.Nullable;

/** A program's array or NIO buffer as a row of bytes. Booleans and objects count as one each, and have no segment.
 * One of MPJ Express's own buffers is a single object. */
record Storage(Object buffer, Base base, @Nullable MemorySegment segment) {
    /** Stands for a null buffer, which will do for a count of 0. */
    private static final byte[] NOTHING = {};

    private static final Object NATIVE = new Object();

    static Storage of(@Nullable Object buffer) {
        return switch (buffer) {
            case null -> of(NOTHING);
            case double[] array -> new Storage(array, Base.DOUBLE, MemorySegment.ofArray(array));
            case int[] array -> new Storage(array, Base.INT, MemorySegment.ofArray(array));
            case byte[] array -> new Storage(array, Base.BYTE, MemorySegment.ofArray(array));
            case long[] array -> new Storage(array, Base.LONG, MemorySegment.ofArray(array));
            case float[] array -> new Storage(array, Base.FLOAT, MemorySegment.ofArray(array));
            case char[] array -> new Storage(array, Base.CHAR, MemorySegment.ofArray(array));
            case short[] array -> new Storage(array, Base.SHORT, MemorySegment.ofArray(array));
            case boolean[] array -> new Storage(array, Base.BOOLEAN, null);
            case Object[] array -> new Storage(array, Base.OBJECT, null);
            case mpjbuf.Buffer sections -> new Storage(sections, Base.OBJECT, null);
            case Buffer nio -> new Storage(nio, baseOf(nio), segmentOf(nio));
            default ->
                throw new MPIException(
                        MPI.ERR_BUFFER,
                        "A buffer must be an array or a java.nio.Buffer, not a "
                                + buffer.getClass().getTypeName());
        };
    }

    /** All of a buffer, whatever its position and limit. */
    static MemorySegment segmentOf(Buffer nio) {
        return MemorySegment.ofBuffer(
                nio.remaining() == nio.capacity() ? nio : nio.duplicate().clear());
    }

    private static Base baseOf(Buffer buffer) {
        return switch (buffer) {
            case ByteBuffer _ -> Base.BYTE;
            case CharBuffer _ -> Base.CHAR;
            case ShortBuffer _ -> Base.SHORT;
            case IntBuffer _ -> Base.INT;
            case LongBuffer _ -> Base.LONG;
            case FloatBuffer _ -> Base.FLOAT;
            case DoubleBuffer _ -> Base.DOUBLE;
        };
    }

    /** What the {@link #address} is within. Slices of one array have the same, and so has all native memory. */
    Object space() {
        if (segment == null) return buffer;
        return segment.isNative() ? NATIVE : segment.heapBase().orElse(buffer);
    }

    long address() {
        return segment == null ? 0 : segment.address();
    }

    long size() {
        if (segment != null) return segment.byteSize();
        return buffer instanceof mpjbuf.Buffer ? 1 : Array.getLength(buffer);
    }

    /** All of the array or direct buffer of which this is a slice, as far as that is known. */
    Storage whole() {
        if (segment == null) return this;
        MemorySegment all = segment.isNative()
                ? DirectBuffers.around(segment)
                : segment.heapBase().map(array -> of(array).segment).orElse(null);
        return all == null ? this : new Storage(buffer, base, segment.isReadOnly() ? all.asReadOnly() : all);
    }

    /** Whether it can hold such entries. Bytes can stand for any numbers, and any numbers for bytes. So can raw memory. */
    boolean holds(Base entries, boolean raw) {
        return entries == base
                || (segment != null && entries != Base.OBJECT && (raw || base.isRaw() || entries.isRaw()));
    }

    /** A buffer may be a view of memory that an arena or a run frees. */
    void checkAccess() {
        if (segment != null && !segment.scope().isAlive()) {
            throw new IllegalStateException("The memory of " + this + " is gone: it was freed, or its run has ended");
        }
        if (segment != null && !segment.isAccessibleBy(Thread.currentThread())) {
            throw new WrongThreadException("The memory of " + this + " is confined to another thread");
        }
    }

    void checkWritable() {
        checkAccess();
        if (segment != null && segment.isReadOnly()) {
            throw new MPIException(MPI.ERR_BUFFER, "Nothing can be received into " + this + ", which is read-only");
        }
    }

    void read(long at, MemorySegment to, long toAt, long length) {
        if (segment != null) {
            MemorySegment.copy(segment, JAVA_BYTE, at, to, JAVA_BYTE, toAt, length);
            return;
        }
        boolean[] flags = (boolean[]) buffer;
        for (int i = 0; i < length; i++) to.set(JAVA_BYTE, toAt + i, (byte) (flags[(int) at + i] ? 1 : 0));
    }

    void write(long at, MemorySegment from, long fromAt, long length) {
        if (segment != null) {
            MemorySegment.copy(from, JAVA_BYTE, fromAt, segment, JAVA_BYTE, at, length);
            return;
        }
        boolean[] flags = (boolean[]) buffer;
        for (int i = 0; i < length; i++) flags[(int) at + i] = from.get(JAVA_BYTE, fromAt + i) != 0;
    }

    @Override
    public String toString() {
        if (buffer.equals(NOTHING)) return "a null buffer";
        String kind =
                buffer instanceof Buffer ? base + " buffer" : buffer.getClass().getTypeName();
        return "the " + kind + " of length " + size() / base.width;
    }
}
