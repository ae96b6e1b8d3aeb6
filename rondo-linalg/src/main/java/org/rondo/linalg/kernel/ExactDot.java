package org.rondo.linalg.kernel;

import java.util.Arrays;

/**
 * A sum of products of doubles with no rounding: one fixed-point integer that is wide enough for every product, so that
 * none overflows or underflows. Ranks combine their sums by adding their {@link #words} element by element.
 */
public final class ExactDot {
    /** Bit 0 weighs as much as the square of the smallest double. */
    private static final int LOWEST_EXPONENT = -2 * 1074;

    /** Digits of 32 bits, each in a long so that carries can wait. They reach 2^2048 times 2^64 products. */
    private static final int DIGITS = 135;

    private static final long DIGIT_MASK = 0xFFFF_FFFFL;
    private static final int PRODUCTS_BETWEEN_CARRIES = 1 << 24;

    // After the digits come three counts.
    private static final int NANS = DIGITS;
    private static final int POSITIVE_INFINITIES = DIGITS + 1;
    private static final int NEGATIVE_INFINITIES = DIGITS + 2;

    private static final ThreadLocal<ExactDot> WORKSPACE = ThreadLocal.withInitial(ExactDot::new);

    private final long[] words = new long[DIGITS + 3];
    private final double[] halves = new double[2 * Tuning.EXACT_BLOCK];

    private ExactDot() {}

    /** The dot product of two ranges, in an accumulator that this thread's next call reuses. */
    public static ExactDot of(double[] x, int xAt, double[] y, int yAt, int n) {
        ExactDot sum = WORKSPACE.get();
        Arrays.fill(sum.words, 0);
        for (int done = 0, count; done < n; done += count) {
            count = Math.min(Tuning.EXACT_BLOCK, n - done);
            int fast = Machine.SIMD ? SimdExactDot.addBlock(sum, x, xAt + done, y, yAt + done, count, sum.halves) : 0;
            for (int i = done + fast; i < done + count; i++) sum.addProduct(x[xAt + i], y[yAt + i]);
            if ((done + count) % PRODUCTS_BETWEEN_CARRIES == 0) sum.carry();
        }
        sum.carry();
        return sum;
    }

    /** The state itself. Its length is fixed. */
    public long[] words() {
        return words;
    }

    private void addProduct(double x, double y) {
        if (!Double.isFinite(x) || !Double.isFinite(y)) {
            words[Double.isNaN(x * y) ? NANS : x * y > 0 ? POSITIVE_INFINITIES : NEGATIVE_INFINITIES]++;
            return;
        }
        long a = significand(x);
        long b = significand(y);
        int exponent = lastBit(x) + lastBit(y);
        long low = a * b;
        add(low & ((1L << 53) - 1), exponent);
        add(Math.multiplyHigh(a, b) << 11 | low >>> 53, exponent + 53);
    }

    /** The integer that gives x when multiplied by 2 to its {@link #lastBit}. */
    private static long significand(double x) {
        long bits = Double.doubleToRawLongBits(x);
        long magnitude = (bits & ((1L << 52) - 1)) | (Math.getExponent(x) < Double.MIN_EXPONENT ? 0 : 1L << 52);
        return (magnitude ^ (bits >> 63)) - (bits >> 63);
    }

    private static int lastBit(double x) {
        return Math.max(Math.getExponent(x), Double.MIN_EXPONENT) - 52;
    }

    /** Adds {@code value} times 2 to the {@code exponent}. */
    void add(long value, int exponent) {
        int position = exponent - LOWEST_EXPONENT;
        int digit = position >> 5;
        long low = (value & DIGIT_MASK) << (position & 31);
        long high = (value >> 32) << (position & 31);
        words[digit] += low & DIGIT_MASK;
        words[digit + 1] += (low >> 32) + (high & DIGIT_MASK);
        words[digit + 2] += high >> 32;
    }

    /** Brings every digit into 32 bits but the top one, which keeps the sign. */
    private void carry() {
        long carry = 0;
        for (int digit = 0; digit < DIGITS - 1; digit++) {
            carry += words[digit];
            words[digit] = carry & DIGIT_MASK;
            carry >>= 32;
        }
        words[DIGITS - 1] += carry;
    }

    /** The sum rounded to the nearest double, ties to even. This uses up the accumulator. */
    public double round() {
        if (words[NANS] > 0 || (words[POSITIVE_INFINITIES] > 0 && words[NEGATIVE_INFINITIES] > 0)) return Double.NaN;
        if (words[POSITIVE_INFINITIES] > 0) return Double.POSITIVE_INFINITY;
        if (words[NEGATIVE_INFINITIES] > 0) return Double.NEGATIVE_INFINITY;
        carry();
        if (words[DIGITS - 1] >= 0) return roundMagnitude();
        for (int digit = 0; digit < DIGITS; digit++) words[digit] = -words[digit];
        carry();
        return -roundMagnitude();
    }

    private double roundMagnitude() {
        int top = DIGITS - 1;
        while (top > 0 && words[top] == 0) top--;
        int length = 32 * top + Long.SIZE - Long.numberOfLeadingZeros(words[top]);
        // The position of the first bit that a double cannot keep.
        int half = Math.max(length - 53, -1074 - LOWEST_EXPONENT) - 1;
        int digit = half >> 5;
        int shift = half & 31;
        long withHalf = words[digit] >>> shift | (words[digit + 2] << 32 | words[digit + 1]) << (32 - shift);
        boolean more = (words[digit] & ((1L << shift) - 1)) != 0;
        for (int lower = 0; lower < digit && !more; lower++) more = words[lower] != 0;
        long kept = withHalf >> 1;
        if ((withHalf & 1) != 0 && (more || (kept & 1) != 0)) kept++;
        return Math.scalb((double) kept, half + 1 + LOWEST_EXPONENT);
    }
}
