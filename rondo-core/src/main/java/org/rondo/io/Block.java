package org.rondo.io;

import static java.util.Objects.requireNonNull;

import org.rondo.Span;

/**
 * One rank's part of a global array: a box of its indexes, and the memory that holds those elements. Both the array and
 * the box are row-major, so the last index runs fastest.
 *
 * <p>It is a view, which copies no data, and is itself immutable. Threads may share it as they may its span.
 */
public final class Block {
    final Box box;
    final boolean isSame;
    private final Span data;

    private Block(Span data, Box box, boolean isSame) {
        if (data.count() != box.count()) {
            throw new IllegalArgumentException(
                    "The box " + box + " has " + box.count() + " elements, but the span has " + data.count());
        }
        this.data = data;
        this.box = box;
        this.isSame = isSame;
    }

    /**
     * {@return a view of this rank's box} Not collective. The box may be empty.
     *
     * @param data the elements of the box, in any kind of span
     * @param shape the extents of the whole array, of which there are at most 64
     * @param start the box's first index on each axis
     * @param extent its number of indexes on each axis
     * @throws IllegalArgumentException if the box does not lie in the array, or the span has another number of elements
     */
    public static Block of(Span data, long[] shape, long[] start, long[] extent) {
        return new Block(requireNonNull(data, "data"), new Box(shape.clone(), start.clone(), extent.clone()), false);
    }

    /**
     * {@return a view of an array of one dimension that every rank holds whole} Not collective. Writing it checks that all
     * ranks hold the same bits.
     *
     * @param data all the elements
     */
    public static Block same(Span data) {
        long[] shape = {data.count()};
        return new Block(data, new Box(shape, new long[1], shape), true);
    }

    /** {@return the elements of this rank's box} */
    public Span data() {
        return data;
    }

    /** {@return a copy of the whole array's length along each axis} */
    public long[] shape() {
        return box.shape.clone();
    }

    /** {@return a copy of the box's first indexes} */
    public long[] start() {
        return box.start.clone();
    }

    /** {@return a copy of this rank's box's length along each axis} */
    public long[] extent() {
        return box.extent.clone();
    }

    @Override
    public String toString() {
        return "Block[" + box + " of " + data.type() + Box.describe(box.shape) + "]";
    }
}
