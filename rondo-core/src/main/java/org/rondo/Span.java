package org.rondo;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.rondo.memory.Memory;

/**
 * A typed view of a sequence of elements: an array, the rows of a 2-D array, native memory, or part of another span. A
 * span never copies, so writes through it change the memory that it views. Indexes and counts are in elements.
 */
public final class Span {
    final Memory memory;
    final DataType type;
    final long count;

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
        Memory.copy(source.memory, 0, memory, 0, memory.size());
    }

    private long bytes(long elements) {
        return elements * type.byteSize();
    }

    @Override
    public String toString() {
        return type + "[" + count + "]";
    }
}
