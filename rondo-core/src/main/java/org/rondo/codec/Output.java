package org.rondo.codec;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;

/**
 * A buffer that grows as little-endian values are put in it. It stores single bytes, which the optimising compiler
 * merges: a view of the array is slow until that has run.
 */
public final class Output {
    private static final int MAX_BYTES = Integer.MAX_VALUE - 8;

    private byte[] bytes;
    private int size;

    public Output(int capacity) {
        bytes = new byte[capacity];
    }

    /** The first {@link #size} bytes count. A later value may replace the array. */
    public byte[] array() {
        return bytes;
    }

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
    }

    /** Returns where the next so many bytes go. */
    private int take(long count) {
        int at = size;
        if (count > bytes.length - at) grow(at + count);
        size = at + (int) count;
        return at;
    }

    private void grow(long needed) {
        if (needed > MAX_BYTES) throw new IllegalArgumentException("An encoded object must be smaller than 2 GiB");
        bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_BYTES, Math.max(needed + needed / 16, 2L * bytes.length)));
    }

    void putBoolean(boolean value) {
        putByte(value ? (byte) 1 : 0);
    }

    void putByte(byte value) {
        int at = take(1);
        bytes[at] = value;
    }

    void putShort(short value) {
        putByte((byte) value);
        putByte((byte) (value >> 8));
    }

    void putChar(char value) {
        putShort((short) value);
    }

    void putInt(int value) {
        int at = take(Integer.BYTES);
        byte[] to = bytes;
        to[at] = (byte) value;
        to[at + 1] = (byte) (value >> 8);
        to[at + 2] = (byte) (value >> 16);
        to[at + 3] = (byte) (value >> 24);
    }

    void putLong(long value) {
        int at = take(Long.BYTES);
        byte[] to = bytes;
        to[at] = (byte) value;
        to[at + 1] = (byte) (value >> 8);
        to[at + 2] = (byte) (value >> 16);
        to[at + 3] = (byte) (value >> 24);
        to[at + 4] = (byte) (value >> 32);
        to[at + 5] = (byte) (value >> 40);
        to[at + 6] = (byte) (value >> 48);
        to[at + 7] = (byte) (value >> 56);
    }

    void putFloat(float value) {
        putInt(Float.floatToRawIntBits(value));
    }

    void putDouble(double value) {
        putLong(Double.doubleToRawLongBits(value));
    }

    /** Puts {@link Input#NULL} or a number that is not negative: one more than it, seven bits to a byte. */
    void putCount(int count) {
        int rest = count + 1;
        for (; (rest & ~0x7F) != 0; rest >>>= 7) putByte((byte) (rest | 0x80));
        putByte((byte) rest);
    }

    void putCounted(byte[] values) {
        putCount(values.length);
        int at = take(values.length);
        System.arraycopy(values, 0, bytes, at, values.length);
    }

    void putElements(Object array, int count, ValueLayout element) {
        int at = take(count * element.byteSize());
        MemorySegment.copy(array, 0, MemorySegment.ofArray(bytes), element, at, count);
    }
}
