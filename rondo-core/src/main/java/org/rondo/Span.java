package org.rondo;

import java.lang.foreign.MemorySegment;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.rondo.memory.Memory;
import org.rondo.reduce.ByteAccess;
import org.rondo.reduce.CharAccess;
import org.rondo.reduce.DoubleAccess;
import org.rondo.reduce.Element;
import org.rondo.reduce.Element.Family;
import org.rondo.reduce.FloatAccess;
import org.rondo.reduce.IntAccess;
import org.rondo.reduce.LongAccess;
import org.rondo.reduce.Scalars;
import org.rondo.reduce.ShortAccess;
import org.rondo.runtime.Arguments;
import org.rondo.runtime.Buffer;

/**
 * A typed view of a sequence of elements: an array, the rows of a 2-D array, native memory, or part of another span. A
 * span never copies, so writes through it change the memory that it views. Indexes and counts are in elements.
 *
 * <p>Every accessor works on every type, and converts the <em>value</em>: that of a number or a pair, or the real part
 * of a complex number.
 *
 * <ul>
 *   <li>To a floating-point type, a value is rounded once, to nearest even. One too large becomes infinite.
 *   <li>To an integer type, a value must be whole and in range. Otherwise the call throws {@link ArithmeticException}
 *       and changes nothing.
 *   <li>Between integer types of the same width, the bits pass unchanged. So the largest {@link DataType#UINT} is
 *       -1 to {@link #getInt}, and 4294967295 to {@link #getLong}.
 * </ul>
 *
 * <p>An accessor throws {@link IndexOutOfBoundsException} for an element outside the span, and
 * {@link IllegalStateException} once the memory has been freed.
 *
 * <p>A span is an immutable view. As with an array, several threads may read its elements at once, or write different
 * ones. It may come from any run, and must outlive the requests that use it.
 */
public final class Span {
    private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

    final Memory memory;
    final DataType type;
    final long count;

    /** Made when a collective first needs it. Threads that race may make one each, which does no harm. */
    private @Nullable Buffer buffer;

    Span(Memory memory, DataType type) {
        this.memory = memory;
        this.type = type;
        this.count = memory.size() >> Integer.numberOfTrailingZeros(type.byteSize());
    }

    /**
     * {@return a view of an array as {@link DataType#BYTE}}
     *
     * @param values the array
     */
    public static Span of(byte[] values) {
        return new Span(Memory.of(MemorySegment.ofArray(values)), DataType.BYTE);
    }

    /**
     * {@return a view of an array as {@link DataType#SHORT}}
     *
     * @param values the array
     */
    public static Span of(short[] values) {
        return new Span(Memory.of(MemorySegment.ofArray(values)), DataType.SHORT);
    }

    /**
     * {@return a view of an array as {@link DataType#USHORT}}
     *
     * @param values the array
     */
    public static Span of(char[] values) {
        return new Span(Memory.of(MemorySegment.ofArray(values)), DataType.USHORT);
    }

    /**
     * {@return a view of an array as {@link DataType#INT}}
     *
     * @param values the array
     */
    public static Span of(int[] values) {
        return new Span(Memory.of(MemorySegment.ofArray(values)), DataType.INT);
    }

    /**
     * {@return a view of an array as {@link DataType#LONG}}
     *
     * @param values the array
     */
    public static Span of(long[] values) {
        return new Span(Memory.of(MemorySegment.ofArray(values)), DataType.LONG);
    }

    /**
     * {@return a view of an array as {@link DataType#FLOAT}}
     *
     * @param values the array
     */
    public static Span of(float[] values) {
        return new Span(Memory.of(MemorySegment.ofArray(values)), DataType.FLOAT);
    }

    /**
     * {@return a view of an array as {@link DataType#DOUBLE}}
     *
     * @param values the array
     */
    public static Span of(double[] values) {
        return new Span(Memory.of(MemorySegment.ofArray(values)), DataType.DOUBLE);
    }

    /**
     * {@return a view of these rows, one after another, as {@link DataType#BYTE}}
     *
     * @param rows of any lengths; replacing one later does not change the span
     */
    public static Span of(byte[][] rows) {
        return new Span(Memory.ofRows(rows), DataType.BYTE);
    }

    /**
     * {@return a view of these rows, one after another, as {@link DataType#SHORT}}
     *
     * @param rows of any lengths; replacing one later does not change the span
     */
    public static Span of(short[][] rows) {
        return new Span(Memory.ofRows(rows), DataType.SHORT);
    }

    /**
     * {@return a view of these rows, one after another, as {@link DataType#USHORT}}
     *
     * @param rows of any lengths; replacing one later does not change the span
     */
    public static Span of(char[][] rows) {
        return new Span(Memory.ofRows(rows), DataType.USHORT);
    }

    /**
     * {@return a view of these rows, one after another, as {@link DataType#INT}}
     *
     * @param rows of any lengths; replacing one later does not change the span
     */
    public static Span of(int[][] rows) {
        return new Span(Memory.ofRows(rows), DataType.INT);
    }

    /**
     * {@return a view of these rows, one after another, as {@link DataType#LONG}}
     *
     * @param rows of any lengths; replacing one later does not change the span
     */
    public static Span of(long[][] rows) {
        return new Span(Memory.ofRows(rows), DataType.LONG);
    }

    /**
     * {@return a view of these rows, one after another, as {@link DataType#FLOAT}}
     *
     * @param rows of any lengths; replacing one later does not change the span
     */
    public static Span of(float[][] rows) {
        return new Span(Memory.ofRows(rows), DataType.FLOAT);
    }

    /**
     * {@return a view of these rows, one after another, as {@link DataType#DOUBLE}}
     *
     * @param rows of any lengths; replacing one later does not change the span
     */
    public static Span of(double[][] rows) {
        return new Span(Memory.ofRows(rows), DataType.DOUBLE);
    }

    /**
     * {@return a view of a memory segment}
     *
     * @param memory a whole number of elements, from any arena
     * @param type the type of the elements
     */
    public static Span of(MemorySegment memory, DataType type) {
        return typed(Memory.of(memory), type);
    }

    /**
     * {@return a new span of zeros, which is garbage-collected}
     *
     * @param type the type of the elements
     * @param count the number of elements
     */
    public static Span zeros(DataType type, long count) {
        return new Span(Memory.zeros(bytesOf(type, count)), type);
    }

    /** The memory of an argument that a call reads. */
    static Memory readable(@Nullable Span span, String name) {
        return Arguments.readable(span == null ? null : span.memory, name);
    }

    /** The memory of an argument that a call writes. */
    static Memory writable(@Nullable Span span, String name) {
        return Arguments.writable(span == null ? null : span.memory, name);
    }

    static Buffer buffer(@Nullable Span span, String name) {
        if (span == null) throw Arguments.missing(name);
        Buffer made = span.buffer;
        if (made == null) span.buffer = made = new Buffer(span.memory, span.type.element, span.count);
        return made;
    }

    static @Nullable Buffer bufferOrNull(@Nullable Span span) {
        return span == null ? null : buffer(span, "");
    }

    /** The type of a message of these elements. */
    int messageType() {
        return type.element.code();
    }

    static long bytesOf(DataType type, long count) {
        if (count < 0 || count > Long.MAX_VALUE / type.byteSize()) {
            throw new IllegalArgumentException("Not a possible count of " + type + " elements: " + count);
        }
        return count * type.byteSize();
    }

    private static Span typed(Memory memory, DataType type) {
        if (memory.size() % type.byteSize() != 0) {
            throw new IllegalArgumentException(memory.size() + " bytes are not a whole number of " + type
                    + " elements, which take " + type.byteSize() + " bytes each");
        }
        return new Span(memory, type);
    }

    /**
     * {@return a view of consecutive elements}
     *
     * @param from the first element
     * @param count the number of elements
     */
    public Span slice(long from, long count) {
        Objects.checkFromIndexSize(from, count, this.count);
        return new Span(memory.slice(bytes(from), bytes(count)), type);
    }

    /**
     * {@return a view of evenly spaced blocks, such as a column or a tile of a flat matrix}
     *
     * @param from the first element of the first block
     * @param blocks the number of blocks
     * @param length the elements in a block
     * @param pitch the distance between the starts of blocks; at least {@code length}
     */
    public Span blocks(long from, long blocks, long length, long pitch) {
        if (blocks < 0 || length < 0 || pitch < 0) {
            throw new IllegalArgumentException(
                    "Blocks, length and pitch must not be negative: " + blocks + ", " + length + ", " + pitch);
        }
        if (blocks > 1 && pitch < length) {
            throw new IllegalArgumentException("Blocks of " + length + " would overlap at a pitch of " + pitch);
        }
        if (blocks == 0 || length == 0) return slice(from, 0);
        if (from < 0 || length > count - from || (blocks > 1 && (count - from - length) / pitch < blocks - 1)) {
            throw new IndexOutOfBoundsException(blocks + " blocks of " + length + " at a pitch of " + pitch + " from "
                    + from + " do not fit in " + this);
        }
        return new Span(memory.blocks(bytes(from), blocks, bytes(length), bytes(pitch)), type);
    }

    /**
     * {@return a view of scattered elements, in the given order}
     *
     * @param indexes the elements; the array is copied
     */
    public Span select(int[] indexes) {
        int[] chosen = indexes.clone();
        for (int index : chosen) Objects.checkIndex(index, count);
        return new Span(memory.select(chosen, type.byteSize()), type);
    }

    /**
     * {@return a view of the same bytes as another type}
     *
     * @param type a type whose size divides this span's bytes
     */
    public Span as(DataType type) {
        return typed(memory, type);
    }

    /** {@return the type of the elements} */
    public DataType type() {
        return type;
    }

    /** {@return the number of elements} */
    public long count() {
        return count;
    }

    /** {@return the bytes that the elements take} */
    public long byteSize() {
        return memory.size();
    }

    /** {@return whether the elements are adjacent in memory, so that the span has a {@link #segment}} */
    public boolean isContiguous() {
        return memory.segment() != null;
    }

    /**
     * {@return the memory of a contiguous span}
     *
     * @throws IllegalStateException if the span is not contiguous, or its memory is gone
     */
    public MemorySegment segment() {
        memory.checkAccess();
        MemorySegment segment = memory.segment();
        if (segment == null) throw new IllegalStateException(this + " is not contiguous, so it has no single segment");
        return segment;
    }

    /**
     * Sets this span's elements to those of another, of any shape.
     *
     * @param source a span of the same type and count; unless both are contiguous, they must not overlap
     */
    public void copyFrom(Span source) {
        if (!source.type.equals(type) || source.count != count) {
            throw new IllegalArgumentException("Cannot copy " + source + " into " + this);
        }
        source.memory.checkLease();
        memory.checkLease();
        Memory.copy(source.memory, 0, memory, 0, memory.size());
    }

    /**
     * {@return an element as a {@code byte}}
     *
     * @param i the element
     * @throws ArithmeticException if the value does not fit
     */
    public byte getByte(long i) {
        return ByteAccess.get(memory, type.element, Objects.checkIndex(i, count));
    }

    /**
     * Sets an element from a {@code byte}.
     *
     * @param i the element
     * @param value its new value
     * @throws ArithmeticException if the value does not fit
     */
    public void setByte(long i, byte value) {
        ByteAccess.set(memory, type.element, Objects.checkIndex(i, count), value);
    }

    /**
     * {@return an element as a {@code short}}
     *
     * @param i the element
     * @throws ArithmeticException if the value does not fit
     */
    public short getShort(long i) {
        return ShortAccess.get(memory, type.element, Objects.checkIndex(i, count));
    }

    /**
     * Sets an element from a {@code short}.
     *
     * @param i the element
     * @param value its new value
     * @throws ArithmeticException if the value does not fit
     */
    public void setShort(long i, short value) {
        ShortAccess.set(memory, type.element, Objects.checkIndex(i, count), value);
    }

    /**
     * {@return an element as a {@code char}}
     *
     * @param i the element
     * @throws ArithmeticException if the value does not fit
     */
    public char getChar(long i) {
        return CharAccess.get(memory, type.element, Objects.checkIndex(i, count));
    }

    /**
     * Sets an element from a {@code char}.
     *
     * @param i the element
     * @param value its new value
     * @throws ArithmeticException if the value does not fit
     */
    public void setChar(long i, char value) {
        CharAccess.set(memory, type.element, Objects.checkIndex(i, count), value);
    }

    /**
     * {@return an element as an {@code int}}
     *
     * @param i the element
     * @throws ArithmeticException if the value does not fit
     */
    public int getInt(long i) {
        return IntAccess.get(memory, type.element, Objects.checkIndex(i, count));
    }

    /**
     * Sets an element from an {@code int}.
     *
     * @param i the element
     * @param value its new value
     * @throws ArithmeticException if the value does not fit
     */
    public void setInt(long i, int value) {
        IntAccess.set(memory, type.element, Objects.checkIndex(i, count), value);
    }

    /**
     * {@return an element as a {@code long}}
     *
     * @param i the element
     * @throws ArithmeticException if the value does not fit
     */
    public long getLong(long i) {
        return LongAccess.get(memory, type.element, Objects.checkIndex(i, count));
    }

    /**
     * Sets an element from a {@code long}.
     *
     * @param i the element
     * @param value its new value
     * @throws ArithmeticException if the value does not fit
     */
    public void setLong(long i, long value) {
        LongAccess.set(memory, type.element, Objects.checkIndex(i, count), value);
    }

    /**
     * {@return an element as the nearest {@code float}}
     *
     * @param i the element
     */
    public float getFloat(long i) {
        return FloatAccess.get(memory, type.element, Objects.checkIndex(i, count));
    }

    /**
     * Sets an element from a {@code float}.
     *
     * @param i the element
     * @param value its new value
     * @throws ArithmeticException if the value does not fit
     */
    public void setFloat(long i, float value) {
        FloatAccess.set(memory, type.element, Objects.checkIndex(i, count), value);
    }

    /**
     * {@return an element as the nearest {@code double}}
     *
     * @param i the element
     */
    public double getDouble(long i) {
        return DoubleAccess.get(memory, type.element, Objects.checkIndex(i, count));
    }

    /**
     * Sets an element from a {@code double}.
     *
     * @param i the element
     * @param value its new value
     * @throws ArithmeticException if the value does not fit
     */
    public void setDouble(long i, double value) {
        DoubleAccess.set(memory, type.element, Objects.checkIndex(i, count), value);
    }

    /**
     * {@return the exact value of an element}
     *
     * @param i the element
     * @throws ArithmeticException if it is infinite or NaN
     */
    public BigDecimal getBigDecimal(long i) {
        return Scalars.getDecimal(memory, offset(i), scalar());
    }

    /**
     * Sets an element from a {@code BigDecimal}, which can give a long double all its 64 bits.
     *
     * @param i the element
     * @param value its new value
     * @throws ArithmeticException if the value does not fit
     */
    public void setBigDecimal(long i, BigDecimal value) {
        Scalars.setDecimal(memory, offset(i), scalar(), value);
    }

    /**
     * {@return the index of a pair}
     *
     * @param i the element
     * @throws UnsupportedOperationException if the elements are not pairs
     */
    public int getIndex(long i) {
        return (int) memory.getBits(secondOffset(i, Family.PAIR), Integer.BYTES);
    }

    /**
     * Sets the index of a pair.
     *
     * @param i the element
     * @param index its new index
     * @throws UnsupportedOperationException if the elements are not pairs
     */
    public void setIndex(long i, int index) {
        memory.setBits(secondOffset(i, Family.PAIR), Integer.BYTES, index);
    }

    /**
     * {@return the imaginary part of a complex number, as the nearest {@code double}}
     *
     * @param i the element
     * @throws UnsupportedOperationException if the elements are not complex
     */
    public double getImaginary(long i) {
        return Double.longBitsToDouble(Scalars.get(memory, secondOffset(i, Family.COMPLEX), scalar(), Element.DOUBLE));
    }

    /**
     * Sets the imaginary part of a complex number.
     *
     * @param i the element
     * @param value its new imaginary part
     * @throws UnsupportedOperationException if the elements are not complex
     */
    public void setImaginary(long i, double value) {
        Scalars.set(
                memory, secondOffset(i, Family.COMPLEX), scalar(), Element.DOUBLE, Double.doubleToRawLongBits(value));
    }

    /**
     * {@return the exact imaginary part of a complex number}
     *
     * @param i the element
     * @throws UnsupportedOperationException if the elements are not complex
     * @throws ArithmeticException if the part is infinite or NaN
     */
    public BigDecimal getImaginaryBigDecimal(long i) {
        return Scalars.getDecimal(memory, secondOffset(i, Family.COMPLEX), scalar());
    }

    /**
     * Sets the imaginary part of a complex number from a {@code BigDecimal}.
     *
     * @param i the element
     * @param value its new imaginary part
     * @throws UnsupportedOperationException if the elements are not complex
     */
    public void setImaginaryBigDecimal(long i, BigDecimal value) {
        Scalars.setDecimal(memory, secondOffset(i, Family.COMPLEX), scalar(), value);
    }

    /** {@return a new array of what {@link #getByte} gives for each element} */
    public byte[] toByteArray() {
        return toArray(byte[]::new, Element.BYTE);
    }

    /** {@return a new array of what {@link #getShort} gives for each element} */
    public short[] toShortArray() {
        return toArray(short[]::new, Element.SHORT);
    }

    /** {@return a new array of what {@link #getChar} gives for each element} */
    public char[] toCharArray() {
        return toArray(char[]::new, Element.USHORT);
    }

    /** {@return a new array of what {@link #getInt} gives for each element} */
    public int[] toIntArray() {
        return toArray(int[]::new, Element.INT);
    }

    /** {@return a new array of what {@link #getLong} gives for each element} */
    public long[] toLongArray() {
        return toArray(long[]::new, Element.LONG);
    }

    /** {@return a new array of what {@link #getFloat} gives for each element} */
    public float[] toFloatArray() {
        return toArray(float[]::new, Element.FLOAT);
    }

    /** {@return a new array of what {@link #getDouble} gives for each element} */
    public double[] toDoubleArray() {
        return toArray(double[]::new, Element.DOUBLE);
    }

    private <A> A toArray(IntFunction<A> allocator, Element wanted) {
        memory.checkAccess();
        if (count > MAX_ARRAY_LENGTH) throw new IllegalStateException(this + " is too long for an array");
        A array = allocator.apply((int) count);
        Scalars.convert(memory, type.element, Memory.of(array), wanted);
        return array;
    }

    private Element scalar() {
        return type.element.value();
    }

    private long offset(long i) {
        memory.checkLease();
        return bytes(Objects.checkIndex(i, count));
    }

    private long secondOffset(long i, Family family) {
        if (type.element.family() != family) {
            throw new UnsupportedOperationException(
                    type + " elements have no " + (family == Family.PAIR ? "index" : "imaginary part"));
        }
        return offset(i) + type.element.secondOffset();
    }

    private long bytes(long elements) {
        return elements * type.byteSize();
    }

    @Override
    public String toString() {
        return type + "[" + count + "]";
    }
}
