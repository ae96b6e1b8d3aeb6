package org.rondo.tests.contract;

import java.math.BigInteger;

/**
 * A number of the model: {@code whole * 2^scale}, with an odd {@code whole}, or else a zero, an infinity or a NaN.
 * Exponents are unlimited, so tests keep their operands far from overflow and underflow.
 *
 * @param kind 1 or -1 for an ordinary number of that sign; otherwise the special value itself
 */
record ModelNumber(double kind, BigInteger whole, int scale) {
    static final ModelNumber ZERO = special(0);
    static final ModelNumber ONE = of(BigInteger.ONE, 0);

    static ModelNumber special(double value) {
        return new ModelNumber(value, BigInteger.ZERO, 0);
    }

    static ModelNumber of(BigInteger whole, int scale) {
        if (whole.signum() == 0) return ZERO;
        int zeros = whole.getLowestSetBit();
        return new ModelNumber(whole.signum(), whole.shiftRight(zeros), scale + zeros);
    }

    boolean isOrdinary() {
        return whole.signum() != 0;
    }

    BigInteger toInteger() {
        return whole.shiftLeft(scale);
    }

    ModelNumber negate() {
        return new ModelNumber(-kind, whole.negate(), scale);
    }

    ModelNumber add(ModelNumber other) {
        if (!Double.isFinite(kind + other.kind) || (kind == 0 && other.kind == 0)) return special(kind + other.kind);
        int lowest = Math.min(scale, other.scale);
        return of(whole.shiftLeft(scale - lowest).add(other.whole.shiftLeft(other.scale - lowest)), lowest);
    }

    ModelNumber multiply(ModelNumber other) {
        if (!isOrdinary() || !other.isOrdinary()) return special(kind * other.kind);
        return of(whole.multiply(other.whole), scale + other.scale);
    }

    /** Puts -0 below 0. Neither may be NaN. */
    int compare(ModelNumber other) {
        if (!isOrdinary() || !other.isOrdinary()) return Double.compare(kind, other.kind);
        return add(other.negate()).whole.signum();
    }

    /** To so many significant bits, ties to even. */
    ModelNumber round(int precision) {
        BigInteger magnitude = whole.abs();
        int excess = magnitude.bitLength() - precision;
        if (excess <= 0) return this;
        // The magnitude is odd, so it is a tie only if one bit goes.
        boolean up = magnitude.testBit(excess - 1) && (excess > 1 || magnitude.testBit(excess));
        BigInteger kept = magnitude.shiftRight(excess).add(up ? BigInteger.ONE : BigInteger.ZERO);
        return of(kind < 0 ? kept.negate() : kept, scale + excess);
    }
}
