package org.rondo.linalg.kernel;

import static org.rondo.linalg.kernel.DoubleSimdLanes.LANES;
import static org.rondo.linalg.kernel.DoubleSimdLanes.SPECIES;
import static org.rondo.linalg.kernel.Tuning.EXACT_BLOCK;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import org.rondo.ExactSum;

/**
 * The fast path of {@link ExactDot}. A fused multiply-add splits each product exactly into two doubles. Adding a large
 * constant to such a double rounds it to a fixed point, where the bits of the result are an integer that can be summed
 * exactly. What was rounded off is then treated in the same way, until nothing is left.
 */
final class SimdExactDot {
    // Between these exponents of a product, its error is a normal double and no constant overflows.
    private static final int SMALLEST_EXPONENT = -900;
    private static final int LARGEST_EXPONENT = 1000;

    /** From this exponent on, no constant becomes subnormal either. */
    private static final int SMALLEST_FOR_LEVELS = -800;

    /** What one constant takes from a double. */
    private static final int LEVEL_BITS = 51;

    private static final int ZERO_EXPONENT = Double.MIN_EXPONENT - 1;

    /** Exponents are compared as the upper ints of their doubles, since that maximum is one instruction everywhere. */
    private static final IntVector EXPONENT_BITS =
            DoubleVector.broadcast(SPECIES, Double.POSITIVE_INFINITY).reinterpretAsInts();

    private SimdExactDot() {}

    /** Adds the leading products of a block and returns how many: none, if any is out of bounds. */
    static int addBlock(ExactSum sum, double[] x, int xAt, double[] y, int yAt, int count, double[] halves) {
        int n = count & -LANES;
        int extremes = split(x, xAt, y, yAt, n, halves);
        int largest = (extremes >> 16) + ZERO_EXPONENT;
        int smallest = (extremes & 0xFFFF) + ZERO_EXPONENT;
        if (largest > LARGEST_EXPONENT || smallest < SMALLEST_EXPONENT) return 0;
        if (largest == ZERO_EXPONENT) return n;
        if (largest - smallest > Tuning.EXACT_SPREAD || smallest < SMALLEST_FOR_LEVELS) {
            sum.add(halves, 0, n);
            sum.add(halves, EXACT_BLOCK, n);
            return n;
        }
        for (int rest = largest; rest != ZERO_EXPONENT; ) rest = takeTwoLevels(sum, halves, 0, n, rest);
        for (int rest = largest - 53; rest != ZERO_EXPONENT; ) rest = takeTwoLevels(sum, halves, EXACT_BLOCK, n, rest);
        return n;
    }

    /**
     * Stores the rounded products, then their errors. Returns two biased exponents: in the upper half that of the largest
     * product, and in the lower that of the smallest with no zero factor.
     */
    private static int split(double[] x, int xAt, double[] y, int yAt, int n, double[] halves) {
        IntVector largest = IntVector.zero(EXPONENT_BITS.species());
        IntVector belowTop = largest;
        for (int i = 0; i < n; i += LANES) {
            DoubleVector a = DoubleVector.fromArray(SPECIES, x, xAt + i);
            DoubleVector b = DoubleVector.fromArray(SPECIES, y, yAt + i);
            DoubleVector product = a.mul(b);
            product.intoArray(halves, i);
            a.fma(b, product.neg()).intoArray(halves, EXACT_BLOCK + i);
            largest = largest.max(product.reinterpretAsInts().and(EXPONENT_BITS));
            IntVector unlessZero = product.blend(
                            Double.POSITIVE_INFINITY, a.eq(0.0).or(b.eq(0.0)))
                    .reinterpretAsInts();
            belowTop = belowTop.max(EXPONENT_BITS.sub(unlessZero.and(EXPONENT_BITS)));
        }
        int smallest = 0x7FF - (belowTop.reduceLanes(VectorOperators.MAX) >> 20);
        return largest.reduceLanes(VectorOperators.MAX) >> 20 << 16 | smallest;
    }

    /** Moves the top bits of values with at most this exponent into the sum, and returns the largest exponent left. */
    private static int takeTwoLevels(ExactSum sum, double[] values, int at, int n, int exponent) {
        double coarse = Math.scalb(1.5, exponent + 2);
        double fine = Math.scalb(coarse, -LEVEL_BITS);
        LongVector coarseSum = DoubleVector.zero(SPECIES).reinterpretAsLongs();
        LongVector fineSum = coarseSum;
        IntVector largest = IntVector.zero(EXPONENT_BITS.species());
        for (int i = 0; i < n; i += LANES) {
            DoubleVector rest = DoubleVector.fromArray(SPECIES, values, at + i);
            DoubleVector fixed = rest.add(coarse);
            coarseSum = coarseSum.add(fixed.reinterpretAsLongs());
            rest = rest.sub(fixed.sub(coarse));
            fixed = rest.add(fine);
            fineSum = fineSum.add(fixed.reinterpretAsLongs());
            rest = rest.sub(fixed.sub(fine));
            rest.intoArray(values, at + i);
            largest = largest.max(rest.reinterpretAsInts().and(EXPONENT_BITS));
        }
        int unit = exponent + 2 - 52;
        add(sum, coarseSum.reduceLanes(VectorOperators.ADD) - n * Double.doubleToRawLongBits(coarse), unit);
        add(sum, fineSum.reduceLanes(VectorOperators.ADD) - n * Double.doubleToRawLongBits(fine), unit - LEVEL_BITS);
        return (largest.reduceLanes(VectorOperators.MAX) >> 20) + ZERO_EXPONENT;
    }

    /** Adds {@code steps} times 2 to the {@code exponent}, in two parts that each fit a double. */
    private static void add(ExactSum sum, long steps, int exponent) {
        double step = Math.scalb(1.0, exponent);
        sum.add((double) (steps & -(1L << 32)) * step);
        sum.add((double) (steps & 0xFFFF_FFFFL) * step);
    }
}
