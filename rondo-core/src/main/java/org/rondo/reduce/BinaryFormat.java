package org.rondo.reduce;

/** The IEEE 754 formats of {@code float} and {@code double}, as the targets of a single rounding. */
enum BinaryFormat {
    FLOAT(Float.PRECISION, Float.MIN_EXPONENT, Float.MAX_EXPONENT),
    DOUBLE(Double.PRECISION, Double.MIN_EXPONENT, Double.MAX_EXPONENT);

    private final int precision;
    private final int minExponent;
    private final int maxExponent;

    BinaryFormat(int precision, int minExponent, int maxExponent) {
        this.precision = precision;
        this.minExponent = minExponent;
        this.maxExponent = maxExponent;
    }

    /**
     * The value of this format nearest to {@code significand * 2^scale}, ties to even. The significand is unsigned. To
     * stand for a longer one, it has its top bit set, and its lowest bit too if any bit beyond it is set.
     */
    double round(long significand, int scale) {
        if (significand == 0) return 0;
        int zeros = Long.numberOfLeadingZeros(significand);
        long bits = significand << zeros;
        int exponent = scale + 63 - zeros;
        int kept = precision - Math.max(0, minExponent - exponent);
        if (kept < 0) return 0;
        long whole = kept == 0 ? 0 : bits >>> (64 - kept);
        if (roundsUp(whole, bits << kept)) whole++;
        if (exponent + (whole >>> precision) > maxExponent) return Double.POSITIVE_INFINITY;
        return Math.scalb((double) whole, exponent + 1 - kept);
    }

    /** Whether a whole number, followed by 64 bits of fraction, is nearer to the next one, ties going to even. */
    static boolean roundsUp(long whole, long fraction) {
        return fraction < 0 && (fraction << 1 != 0 || (whole & 1) != 0);
    }
}
