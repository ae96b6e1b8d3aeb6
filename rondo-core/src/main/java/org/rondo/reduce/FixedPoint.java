package org.rondo.reduce;

import java.util.Arrays;

/**
 * A fixed-point number wide enough to add doubles and their products without rounding. It is kept as 32-bit chunks in
 * 64-bit words, so that carries can wait for a thousand additions.
 */
final class FixedPoint {
    /** The lowest bit stands for the square of the smallest double. */
    private static final int LOWEST_SCALE = -2 * 1074;

    private static final int CHUNK_BITS = 32;
    private static final long CHUNK_MASK = 0xFFFF_FFFFL;
    private static final int CHUNKS = 136;

    /** One addition changes a word by at most 2^52. */
    private static final int ADDITIONS_PER_CARRY = 2000;

    /** So narrow that 2^20 digits add up within a long. */
    private static final int DIGIT_BITS = 43;

    /** They reach 2^2109, which is 2^61 of the largest products. One more word counts the infinities. */
    private static final int DIGITS = 99;

    /** Units of two 32-bit counts. A NaN counts as both infinities. */
    private static final long POSITIVE_INFINITY = 1;

    private static final long NEGATIVE_INFINITY = 1L << 32;

    private static final long FRACTION_MASK = (1L << 52) - 1;

    private final long[] chunks = new long[CHUNKS];
    private int additions;
    private long infinities;

    static FixedPoint ofDigits(long[] digits) {
        FixedPoint number = new FixedPoint();
        for (int i = 0; i < DIGITS; i++) {
            if (digits[i] != 0) number.add(digits[i], LOWEST_SCALE + i * DIGIT_BITS);
        }
        number.infinities = digits[DIGITS];
        return number;
    }

    /** Adds {@code value * 2^scale}. */
    void add(long value, int scale) {
        reserve(2);
        deposit(value & CHUNK_MASK, scale);
        deposit(value >> CHUNK_BITS, scale + CHUNK_BITS);
    }

    void add(double value) {
        if (!Double.isFinite(value)) {
            addNonFinite(value);
            return;
        }
        long bits = Double.doubleToRawLongBits(value);
        reserve(1);
        deposit(withSign(bits, significand(bits)), scale(bits));
    }

    void addProduct(double x, double y) {
        if (!Double.isFinite(x) || !Double.isFinite(y)) {
            addNonFinite(x * y);
            return;
        }
        long xBits = Double.doubleToRawLongBits(x);
        long yBits = Double.doubleToRawLongBits(y);
        long first = withSign(xBits ^ yBits, significand(xBits));
        long second = significand(yBits);
        int scale = scale(xBits) + scale(yBits);
        long low = first * second;
        reserve(2);
        deposit(low & ((1L << 53) - 1), scale);
        deposit((Math.multiplyHigh(first, second) << 11) | (low >>> 53), scale + 53);
    }

    /** Adds another number, which may be this one. */
    void add(FixedPoint other) {
        carry();
        other.carry();
        if (isNearLimit() || other.isNearLimit()) {
            throw new ArithmeticException("An exact sum cannot grow beyond 2^2108");
        }
        for (int i = 0; i < CHUNKS; i++) chunks[i] += other.chunks[i];
        infinities |= other.infinities;
    }

    private boolean isNearLimit() {
        long top = bitsFrom(DIGITS * DIGIT_BITS - 1);
        return top != 0 && top != -1;
    }

    void clear() {
        Arrays.fill(chunks, 0);
        additions = 0;
        infinities = 0;
    }

    /** Digits from the lowest up, the last one signed, and then the counts of infinities, each 0 or 1. */
    long[] digits() {
        carry();
        long[] digits = new long[DIGITS + 1];
        for (int i = 0; i < DIGITS - 1; i++) digits[i] = bitsFrom(i * DIGIT_BITS) & ((1L << DIGIT_BITS) - 1);
        digits[DIGITS - 1] = bitsFrom((DIGITS - 1) * DIGIT_BITS);
        digits[DIGITS] = infinities;
        return digits;
    }

    double round() {
        if (infinities != 0) {
            if (infinities < NEGATIVE_INFINITY) return Double.POSITIVE_INFINITY;
            return infinities % NEGATIVE_INFINITY == 0 ? Double.NEGATIVE_INFINITY : Double.NaN;
        }
        carry();
        if (chunks[CHUNKS - 1] >= 0) return roundMagnitude();
        FixedPoint negated = new FixedPoint();
        for (int i = 0; i < CHUNKS; i++) negated.chunks[i] = -chunks[i];
        negated.carry();
        return -negated.roundMagnitude();
    }

    private double roundMagnitude() {
        int top = CHUNKS - 1;
        while (top > 0 && chunks[top] == 0) top--;
        int position = Math.max(0, top * CHUNK_BITS - Long.numberOfLeadingZeros(chunks[top]));
        long below = chunks[position / CHUNK_BITS] & ((1L << (position % CHUNK_BITS)) - 1);
        for (int i = 0; i < position / CHUNK_BITS; i++) below |= chunks[i];
        return BinaryFormat.DOUBLE.round(bitsFrom(position) | (below == 0 ? 0 : 1), LOWEST_SCALE + position);
    }

    /** 64 bits of the two's complement, after a carry. */
    private long bitsFrom(int position) {
        int index = position / CHUNK_BITS;
        int shift = position % CHUNK_BITS;
        long upper = chunks[index + 1] | (chunks[index + 2] << CHUNK_BITS);
        return (chunks[index] >>> shift) | (upper << (CHUNK_BITS - shift));
    }

    /** Adds {@code value * 2^scale}, where the value's magnitude is at most 2^53. */
    private void deposit(long value, int scale) {
        int position = scale - LOWEST_SCALE;
        int index = position >>> 5;
        int shift = position & (CHUNK_BITS - 1);
        chunks[index] += (value << shift) & CHUNK_MASK;
        chunks[index + 1] += value >> (CHUNK_BITS - shift);
    }

    private void reserve(int count) {
        if (additions + count > ADDITIONS_PER_CARRY) carry();
        additions += count;
    }

    /** Leaves 32 unsigned bits in each chunk but the last, which has the sign. */
    private void carry() {
        long carried = 0;
        for (int i = 0; i < CHUNKS - 1; i++) {
            carried += chunks[i];
            chunks[i] = carried & CHUNK_MASK;
            carried >>= CHUNK_BITS;
        }
        chunks[CHUNKS - 1] += carried;
        additions = 0;
    }

    private void addNonFinite(double value) {
        if (value != Double.NEGATIVE_INFINITY) infinities |= POSITIVE_INFINITY;
        if (value != Double.POSITIVE_INFINITY) infinities |= NEGATIVE_INFINITY;
    }

    private static int exponent(long bits) {
        return (int) (bits >>> 52) & 0x7FF;
    }

    private static long significand(long bits) {
        return (bits & FRACTION_MASK) | (exponent(bits) == 0 ? 0 : 1L << 52);
    }

    private static int scale(long bits) {
        return Math.max(exponent(bits), 1) - 1075;
    }

    /** Without a branch, since signs are often random. */
    private static long withSign(long bits, long magnitude) {
        long sign = bits >> 63;
        return (magnitude ^ sign) - sign;
    }
}
