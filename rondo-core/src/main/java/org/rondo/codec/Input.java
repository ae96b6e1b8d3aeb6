package org.rondo.codec;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;

/** Takes from the start of an array what an {@link Output} has put there. */
public final class Input {
    /** The count that stands for a missing value. */
    static final int NULL = -1;

    private final byte[] bytes;
    private final int size;
    private int position;

    public Input(byte[] bytes, int size) {
        this.bytes = bytes;
        this.size = size;
    }

    public boolean hasMore() {
        return position < size;
    }

    /** Returns where the next so many bytes are. */
    private int take(int count) {
        int at = position;
        if (count > size - at) throw endsEarly();
        position = at + count;
        return at;
    }

    private static IllegalArgumentException endsEarly() {
        return new IllegalArgumentException("the bytes end too early");
    }

    boolean getBoolean() {
        byte value = getByte();
        if ((value & ~1) != 0) throw new IllegalArgumentException("a byte that must be 0 or 1 is " + value);
        return value == 1;
    }

    byte getByte() {
        return bytes[take(1)];
    }

    short getShort() {
        return (short) (Byte.toUnsignedInt(getByte()) | getByte() << 8);
    }

    char getChar() {
        return (char) getShort();
    }

    int getInt() {
        int at = take(Integer.BYTES);
        byte[] from = bytes;
        return (from[at] & 0xFF) | (from[at + 1] & 0xFF) << 8 | (from[at + 2] & 0xFF) << 16 | from[at + 3] << 24;
    }

    long getLong() {
        int at = take(Long.BYTES);
        byte[] from = bytes;
        return (from[at] & 0xFFL)
                | (from[at + 1] & 0xFFL) << 8
                | (from[at + 2] & 0xFFL) << 16
                | (from[at + 3] & 0xFFL) << 24
                | (from[at + 4] & 0xFFL) << 32
                | (from[at + 5] & 0xFFL) << 40
                | (from[at + 6] & 0xFFL) << 48
                | (from[at + 7] & 0xFFL) << 56;
    }

    float getFloat() {
        return Float.intBitsToFloat(getInt());
    }

    double getDouble() {
        return Double.longBitsToDouble(getLong());
    }

    int getCount() {
        long value = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += 7) {
            byte next = getByte();
            value |= (next & 0x7FL) << shift;
            if (value > Integer.MAX_VALUE) break;
            if (next >= 0) return (int) value - 1;
        }
        throw new IllegalArgumentException("a count is out of range");
    }

    /** A count of elements that take at least so many bytes each. No damaged one can ask for much memory. */
    int getLength(long elementBytes) {
        int count = getCount();
        if (count * elementBytes > size - position) throw endsEarly();
        return count;
    }

    byte[] getBytes(int count) {
        int at = take(count);
        return Arrays.copyOfRange(bytes, at, at + count);
    }

    void getElements(Object array, int count, ValueLayout element) {
        int at = take((int) (count * element.byteSize()));
        MemorySegment.copy(MemorySegment.ofArray(bytes), element, at, array, 0, count);
    }
}
