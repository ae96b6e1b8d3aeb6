package org.rondo.reduce;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;

/**
 * The inner loops of {@link Summation}, in shapes that C2 vectorises. It does so only if a loop is short, uses one
 * index for all its arrays, and reduces nothing but integers. It also gives up on {@link Double#doubleToRawLongBits},
 * which is why bits are read through a segment.
 */
final class BlockLoops {
    /** The products of factors within two to plus or minus this, and their errors, neither overflow nor underflow. */
    private static final int MAX_FACTOR_EXPONENT = 480;

    private static final long SMALLEST_FACTOR = (1023L - MAX_FACTOR_EXPONENT) << 52;
    private static final long LARGEST_FACTOR = (1023L + MAX_FACTOR_EXPONENT) << 52;

    private BlockLoops() {}

    /** Adds a constant to each value, into {@code shifted}, and leaves in the block what that rounded off. */
    static void roundOff(double[] block, double constant, double[] shifted, int count) {
        for (int i = 0; i < count; i++) {
            double value = block[i];
            double sum = value + constant;
            shifted[i] = sum;
            block[i] = value - (sum - constant);
        }
    }

    /** Sums the distances from {@code origin}, in units of its last place. */
    static long sumOfSteps(double[] shifted, double origin, int count) {
        MemorySegment bits = MemorySegment.ofArray(shifted);
        long originBits = Double.doubleToRawLongBits(origin);
        long sum = 0;
        for (int i = 0; i < count; i++) sum += bits.getAtIndex(JAVA_LONG_UNALIGNED, i) - originBits;
        return sum;
    }

    /** The greatest {@link Math#getExponent}. */
    static int largestExponent(double[] block, int count) {
        MemorySegment bits = MemorySegment.ofArray(block);
        int largest = 0;
        for (int i = 0; i < count; i++) {
            largest = Math.max(largest, (int) (bits.getAtIndex(JAVA_LONG_UNALIGNED, i) >>> 52) & 0x7FF);
        }
        return largest - 1023;
    }

    static boolean areZero(double[] block, int count) {
        MemorySegment bits = MemorySegment.ofArray(block);
        long any = 0;
        for (int i = 0; i < count; i++) any |= bits.getAtIndex(JAVA_LONG_UNALIGNED, i) << 1;
        return any == 0;
    }

    static boolean areModerate(double[] block, int count) {
        MemorySegment bits = MemorySegment.ofArray(block);
        long extreme = 0;
        for (int i = 0; i < count; i++) extreme |= negativeIfExtreme(bits.getAtIndex(JAVA_LONG_UNALIGNED, i));
        return extreme >= 0;
    }

    /** Whether a factor is zero, or of a size that {@link #productError} can take. */
    static boolean isModerate(double factor) {
        return negativeIfExtreme(Double.doubleToRawLongBits(factor)) >= 0;
    }

    private static long negativeIfExtreme(long bits) {
        long magnitude = bits & Long.MAX_VALUE;
        return ((magnitude - SMALLEST_FACTOR) & -magnitude) | (LARGEST_FACTOR - magnitude);
    }

    /** Replaces factors by their rounded products and the errors of those. */
    static void multiply(double[] xs, double[] ys, int count) {
        for (int i = 0; i < count; i++) {
            double x = xs[i];
            double y = ys[i];
            xs[i] = x * y;
            ys[i] = productError(x, y);
        }
    }

    /** What {@code x * y} rounds off, by Dekker's method, which unlike {@link Math#fma} is fast on every processor. */
    static double productError(double x, double y) {
        double xHigh = upperHalf(x);
        double yHigh = upperHalf(y);
        double xLow = x - xHigh;
        double yLow = y - yHigh;
        return xHigh * yHigh - x * y + xHigh * yLow + xLow * yHigh + xLow * yLow;
    }

    private static double upperHalf(double value) {
        double scaled = value * (0x1p27 + 1);
        return scaled - (scaled - value);
    }
}
