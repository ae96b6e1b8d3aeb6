package org.rondo.reduce;

import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * An x87 80-bit number, with arithmetic that rounds to nearest even. It holds every {@code double} and every 64-bit
 * integer exactly. As on the x87, an encoding whose exponent is not zero but whose leading bit is counts as a NaN.
 *
 * @param significand 64 bits with an explicit leading one: bytes 0 to 7 in memory
 * @param signAndExponent the sign bit and 15 bits of biased exponent: bytes 8 and 9
 */
record LongDouble(long significand, int signAndExponent) {
    private static final int SIGN = 0x8000;
    private static final int SPECIAL = 0x7FFF;
    private static final long LEADING_ONE = Long.MIN_VALUE;

    /** The biased exponent at which the significand is read as an integer. */
    private static final int UNIT = 16383 + 63;

    /** Finite values other than zero lie between ten to the minus this and ten to this. */
    private static final int DECIMAL_RANGE = 4960;

    static final LongDouble ZERO = new LongDouble(0, 0);
    static final LongDouble ONE = of(1L);
    static final LongDouble NAN = new LongDouble(0b11L << 62, SPECIAL);

    /** From the two words of its 16 bytes, ignoring the padding. */
    static LongDouble ofWords(long low, long high) {
        return new LongDouble(low, (int) high & 0xFFFF);
    }

    static LongDouble of(long value) {
        return round(value < 0, UNIT, value < 0 ? -value : value, 0);
    }

    static LongDouble ofUnsigned(long value) {
        return round(false, UNIT, value, 0);
    }

    static LongDouble of(double value) {
        if (Double.isNaN(value)) return NAN;
        long bits = Double.doubleToRawLongBits(value);
        if (Double.isInfinite(value)) return infinity(bits < 0);
        int exponent = Math.max(Math.getExponent(value), Double.MIN_EXPONENT);
        long leadingOne = Math.abs(value) >= Double.MIN_NORMAL ? 1L << 52 : 0;
        return round(bits < 0, UNIT + exponent - 52, leadingOne | (bits & ((1L << 52) - 1)), 0);
    }

    static LongDouble of(BigDecimal value) {
        if (value.signum() == 0) return ZERO;
        boolean negative = value.signum() < 0;
        long magnitude = (long) value.precision() - value.scale();
        if (magnitude > DECIMAL_RANGE) return infinity(negative);
        if (magnitude < -DECIMAL_RANGE) return pack(negative, 0, 0);
        BigInteger numerator = value.unscaledValue().abs().multiply(powerOfTen(-value.scale()));
        BigInteger denominator = powerOfTen(value.scale());
        // This gives a quotient of 127 or 128 bits.
        int shift = 127 + denominator.bitLength() - numerator.bitLength();
        BigInteger[] division =
                numerator.shiftLeft(Math.max(shift, 0)).divideAndRemainder(denominator.shiftLeft(Math.max(-shift, 0)));
        long high = division[0].shiftRight(64).longValue();
        return round(negative, UNIT + 64 - shift, high, division[0].longValue() | division[1].signum());
    }

    private static BigInteger powerOfTen(int exponent) {
        return BigInteger.TEN.pow(Math.max(exponent, 0));
    }

    static LongDouble infinity(boolean negative) {
        return pack(negative, SPECIAL, LEADING_ONE);
    }

    private static LongDouble pack(boolean negative, int exponent, long significand) {
        return new LongDouble(significand, negative ? SIGN | exponent : exponent);
    }

    boolean isNegative() {
        return signAndExponent >= SIGN;
    }

    boolean isZero() {
        return significand == 0 && (signAndExponent & SPECIAL) == 0;
    }

    boolean isInfinite() {
        return significand == LEADING_ONE && (signAndExponent & SPECIAL) == SPECIAL;
    }

    boolean isFinite() {
        int exponent = signAndExponent & SPECIAL;
        return exponent == 0 || (exponent != SPECIAL && significand < 0);
    }

    boolean isNaN() {
        return !isFinite() && !isInfinite();
    }

    /** Subnormal numbers have the same scale as the smallest normal ones. */
    private int exponent() {
        return Math.max(signAndExponent & SPECIAL, 1);
    }

    LongDouble negate() {
        return new LongDouble(significand, signAndExponent ^ SIGN);
    }

    LongDouble add(LongDouble other) {
        if (!isFinite() || !other.isFinite()) {
            if (isNaN() || other.isNaN() || equals(other.negate())) return NAN;
            return isInfinite() ? this : other;
        }
        return compareMagnitude(other) >= 0 ? addSmaller(other) : other.addSmaller(this);
    }

    private LongDouble addSmaller(LongDouble small) {
        int distance = exponent() - small.exponent();
        long high = highShifted(small.significand, distance);
        long low = lowShifted(small.significand, 0, distance);
        if (isNegative() != small.isNegative()) {
            long difference = significand - high - (low != 0 ? 1 : 0);
            return difference == 0 && low == 0 ? ZERO : round(isNegative(), exponent(), difference, -low);
        }
        long sum = significand + high;
        if (Long.compareUnsigned(sum, high) >= 0) return round(isNegative(), exponent(), sum, low);
        return round(isNegative(), exponent() + 1, LEADING_ONE | (sum >>> 1), lowShifted(sum, low, 1));
    }

    LongDouble multiply(LongDouble other) {
        boolean negative = isNegative() != other.isNegative();
        if (!isFinite() || !other.isFinite()) {
            return isNaN() || other.isNaN() || isZero() || other.isZero() ? NAN : infinity(negative);
        }
        long high = Math.unsignedMultiplyHigh(significand, other.significand);
        return round(negative, exponent() + other.exponent() - UNIT + 64, high, significand * other.significand);
    }

    /** Orders numbers that are not NaN, with -0 before 0. */
    int compare(LongDouble other) {
        if (isNegative() != other.isNegative()) return isNegative() ? -1 : 1;
        return isNegative() ? other.compareMagnitude(this) : compareMagnitude(other);
    }

    private int compareMagnitude(LongDouble other) {
        int order = Integer.compare(exponent(), other.exponent());
        return order != 0 ? order : Long.compareUnsigned(significand, other.significand);
    }

    /** The nearest value of a narrower format. */
    double roundTo(BinaryFormat format) {
        if (isNaN()) return Double.NaN;
        double magnitude = format.round(significand, exponent() - UNIT);
        return isNegative() ? -magnitude : magnitude;
    }

    /** Whether this is a whole number whose magnitude is less than 2^64. */
    boolean isWholeWord() {
        if (!isFinite() || exponent() > UNIT) return false;
        return lowShifted(significand, 0, UNIT - exponent()) == 0;
    }

    /** The unsigned magnitude of a {@linkplain #isWholeWord whole word}. */
    long wholeMagnitude() {
        return highShifted(significand, UNIT - exponent());
    }

    BigDecimal toBigDecimal() {
        if (!isFinite()) throw new ArithmeticException("A BigDecimal cannot hold " + roundTo(BinaryFormat.DOUBLE));
        if (isZero()) return BigDecimal.ZERO;
        int zeros = Long.numberOfTrailingZeros(significand);
        int scale = exponent() - UNIT + zeros;
        BigInteger odd = new BigInteger(Long.toUnsignedString(significand >>> zeros));
        BigDecimal magnitude = scale >= 0
                ? new BigDecimal(odd.shiftLeft(scale))
                : new BigDecimal(odd.multiply(BigInteger.valueOf(5).pow(-scale)), -scale);
        return isNegative() ? magnitude.negate() : magnitude;
    }

    /** Rounds the significand {@code high}, followed by the 64 bits {@code low}, at a biased exponent of any size. */
    private static LongDouble round(boolean negative, int exponent, long high, long low) {
        if (high == 0) {
            if (low == 0) return pack(negative, 0, 0);
            high = low;
            low = 0;
            exponent -= 64;
        }
        int zeros = Long.numberOfLeadingZeros(high);
        high = (high << zeros) | (low >>> 1 >>> (63 - zeros));
        low <<= zeros;
        exponent -= zeros;
        if (exponent < 1) {
            low = lowShifted(high, low, 1 - exponent);
            high = highShifted(high, 1 - exponent);
            exponent = 1;
        }
        if (BinaryFormat.roundsUp(high, low) && ++high == 0) {
            high = LEADING_ONE;
            exponent++;
        }
        return exponent >= SPECIAL ? infinity(negative) : pack(negative, high < 0 ? exponent : 0, high);
    }

    private static long highShifted(long high, int distance) {
        return distance < 64 ? high >>> distance : 0;
    }

    /** The low word of 128 bits shifted right. Its lowest bit is set if any set bit fell off. */
    private static long lowShifted(long high, long low, int distance) {
        if (distance == 0) return low;
        if (distance < 64) return (high << -distance) | (low >>> distance) | sticky(low << -distance);
        if (distance == 64) return high | sticky(low);
        if (distance < 128) return (high >>> distance) | sticky((high << -distance) | low);
        return sticky(high | low);
    }

    private static long sticky(long lost) {
        return lost == 0 ? 0 : 1;
    }
}
