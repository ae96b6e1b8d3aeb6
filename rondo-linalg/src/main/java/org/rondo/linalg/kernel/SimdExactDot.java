package org.rondo.linalg.kernel;

import static org.rondo.linalg.kernel.DoubleSimdLanes.LANES;
import static org.rondo.linalg.kernel.DoubleSimdLanes.SPECIES;
import static org.rondo.linalg.kernel.Tuning.EXACT_BLOCK;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;

/**
 * The fast path of {@link ExactDot}. A fused multiply-add splits each product exactly into two doubles. Adding a large
 * constant to such a double rounds it to a fixed point, where the bits of the result are an integer that can be summed
 * exactly. What was rounded off is then treated in the same way, until nothing is left.
 */
final class SimdExactDot {
    // Between these bounds no split and no constant overflows or becomes subnormal.
    private static final double SMALLEST_PRODUCT = 0x1p-800;
    private static final int LARGEST_EXPONENT = 1000;

    /** What one constant takes from a double. */
    private static final int LEVEL_BITS = 51;

    private static final int ZERO_EXPONENT = Double.MIN_EXPONENT - 1;

    /** Exponents are compared as the upper ints of their doubles, since that maximum is one instruction everywhere. */
    private static final IntVector EXPONENT_BITS =
            DoubleVector.broadcast(SPECIES, Double.POSITIVE_INFINITY).reinterpretAsInts();

    private SimdExactDot() {}

    /** Adds the leading products of a block and returns how many: none, if any is out of bounds. */
    static int addBlock(ExactDot sum, double[] x, int xAt, double[] y, int yAt, int count, double[] halves) {
        int n = count & -LANES;
        int exponent = split(x, xAt, y, yAt, n, halves);
        if (exponent > LARGEST_EXPONENT) return 0;
        if (exponent == ZERO_EXPONENT) return n;
        for (int rest = exponent; rest != ZERO_EXPONENT; ) rest = takeTwoLevels(sum, halves, 0, n, rest);
        for (int rest = exponent - 53; rest != ZERO_EXPONENT; ) rest = takeTwoLevels(sum, halves, EXACT_BLOCK, n, rest);
        return n;
    }

    /** Stores the rounded products, then their errors, and returns the largest exponent, or more if one is too small. */
    private static int split(double[] x, int xAt, double[] y, int yAt, int n, double[] halves) {
        IntVector largest = IntVector.zero(EXPONENT_BITS.species());
        DoubleVector tooSmall = DoubleVector.broadcast(SPECIES, Double.NaN);
        for (int i = 0; i < n; i += LANES) {
            DoubleVector a = DoubleVector.fromArray(SPECIES, x, xAt + i);
            DoubleVector b = DoubleVector.fromArray(SPECIES, y, yAt + i);
            DoubleVector product = a.mul(b);
            product.intoArray(halves, i);
            a.fma(b, product.neg()).intoArray(halves, EXACT_BLOCK + i);
            VectorMask<Double> underflows = product.abs()
                    .lt(SMALLEST_PRODUCT)
                    .and(a.compare(VectorOperators.NE, 0.0))
                    .and(b.compare(VectorOperators.NE, 0.0));
            largest = largest.max(
                    product.blend(tooSmall, underflows).reinterpretAsInts().and(EXPONENT_BITS));
        }
        return (largest.reduceLanes(VectorOperators.MAX) >> 20) + ZERO_EXPONENT;
    }

    /** Moves the top bits of values with at most this exponent into the sum, and returns the largest exponent left. */
    private static int takeTwoLevels(ExactDot sum, double[] values, int at, int n, int exponent) {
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
        sum.add(coarseSum.reduceLanes(VectorOperators.ADD) - n * Double.doubleToRawLongBits(coarse), unit);
        sum.add(fineSum.reduceLanes(VectorOperators.ADD) - n * Double.doubleToRawLongBits(fine), unit - LEVEL_BITS);
        return (largest.reduceLanes(VectorOperators.MAX) >> 20) + ZERO_EXPONENT;
    }
}
