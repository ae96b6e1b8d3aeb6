package org.rondo;

import java.util.Objects;
import org.rondo.gate.Gate;
import org.rondo.memory.Memory;
import org.rondo.reduce.Buckets;
import org.rondo.reduce.Summation;

/**
 * A sum of doubles, and of products of doubles, that is rounded only when it is read. So its value does not depend on
 * the order of the terms, or on how they are shared among ranks, and neither cancellation nor a partial sum beyond the
 * range of {@code double} harms it.
 *
 * <p>A NaN, or infinities of both signs, make the sum NaN. Otherwise an infinity makes it infinite. A sum that is
 * exactly zero reads as positive zero.
 *
 * <p>No method here is collective. Several threads may use a sum at once: they take turns, so a sum for each is faster.
 */
public final class ExactSum {
    /** The elements of a span that are copied out at a time. */
    private static final int PIECE = 1024;

    private final Gate gate = new Gate();
    private final Summation summation = new Summation();

    /** Held here to save a load for each single term. */
    private final Buckets buckets = summation.buckets();

    /** Starts at zero. */
    public ExactSum() {}

    /**
     * Adds one term.
     *
     * @param value the term
     */
    public void add(double value) {
        try (var _ = gate.enter()) {
            buckets.add(value);
        }
    }

    /**
     * Adds a range of an array.
     *
     * @param values the array
     * @param from the first index
     * @param count the number of elements
     * @throws IndexOutOfBoundsException if the range is not within the array
     */
    public void add(double[] values, int from, int count) {
        try (var _ = gate.enter()) {
            Objects.checkFromIndexSize(from, count, values.length);
            summation.add(values, from, from + count);
        }
    }

    /**
     * Adds the elements of a span.
     *
     * @param values any view of {@link DataType#DOUBLE} or {@link DataType#FLOAT} elements
     * @throws IllegalArgumentException if it has another type
     * @throws IllegalStateException if its memory has been freed
     */
    public void add(Span values) {
        try (var _ = gate.enter()) {
            boolean floats = values.type.equals(DataType.FLOAT);
            if (!floats && !values.type.equals(DataType.DOUBLE)) {
                throw new IllegalArgumentException("An exact sum takes DOUBLE or FLOAT elements, not " + values.type);
            }
            Memory memory = values.memory;
            memory.checkAccess();
            if (!floats && memory.array() instanceof double[] array && memory.arrayOffset() % Double.BYTES == 0) {
                int from = (int) (memory.arrayOffset() / Double.BYTES);
                summation.add(array, from, from + (int) values.count);
            } else {
                addInPieces(values, floats);
            }
        }
    }

    private void addInPieces(Span values, boolean floats) {
        double[] wide = new double[(int) Math.min(values.count, PIECE)];
        float[] narrow = new float[floats ? wide.length : 0];
        Memory piece = Memory.of(floats ? narrow : wide);
        long bytes = values.type.byteSize();
        for (long done = 0; done < values.count; done += PIECE) {
            int length = (int) Math.min(values.count - done, PIECE);
            Memory.copy(values.memory, done * bytes, piece, 0, length * bytes);
            for (int i = 0; i < narrow.length; i++) wide[i] = narrow[i];
            summation.add(wide, 0, length);
        }
    }

    /**
     * Adds the terms of another sum.
     *
     * @param other a sum, whose value does not change unless it is this one
     * @throws ArithmeticException if either magnitude has reached 2<sup>2108</sup>, which takes repeated doubling
     */
    public void add(ExactSum other) {
        // Through a copy, so that no thread waits for one sum while it holds another.
        Summation copy = new Summation();
        try (var _ = other.gate.enter()) {
            copy.add(other.summation);
        }
        try (var _ = gate.enter()) {
            summation.add(copy);
        }
    }

    /**
     * Adds a product without rounding it, even one too large or too small for a {@code double}.
     *
     * @param x one factor
     * @param y the other
     */
    public void addProduct(double x, double y) {
        try (var _ = gate.enter()) {
            summation.addProduct(x, y);
        }
    }

    /**
     * Adds the dot product of two ranges, without rounding any product.
     *
     * @param x one array
     * @param xFrom its first index
     * @param y the other array
     * @param yFrom its first index
     * @param count the number of products
     * @throws IndexOutOfBoundsException if a range is not within its array
     */
    public void addProducts(double[] x, int xFrom, double[] y, int yFrom, int count) {
        try (var _ = gate.enter()) {
            Objects.checkFromIndexSize(xFrom, count, x.length);
            Objects.checkFromIndexSize(yFrom, count, y.length);
            summation.addProducts(x, xFrom, y, yFrom, count);
        }
    }

    /** {@return the sum so far, rounded once to nearest even} More terms may follow. */
    public double doubleValue() {
        try (var _ = gate.enter()) {
            return summation.round();
        }
    }

    /** Starts again at zero. */
    public void clear() {
        try (var _ = gate.enter()) {
            summation.clear();
        }
    }

    /** The sum as 100 longs. Those of up to 2^20 sums can be added element by element without overflow. */
    long[] digits() {
        try (var _ = gate.enter()) {
            return summation.digits();
        }
    }

    /** The value of the element-wise sum of some sums' {@link #digits}. */
    static double round(long[] summedDigits) {
        return Summation.round(summedDigits);
    }

    @Override
    public String toString() {
        return Double.toString(doubleValue());
    }
}
