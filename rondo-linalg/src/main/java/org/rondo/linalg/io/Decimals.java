package org.rondo.linalg.io;

import java.math.BigInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns decimal text into the nearest double.
 *
 * <p>{@link Double#parseDouble} gives the same values, but it also takes Java's spellings ({@code 1d}, {@code 0x1p3}),
 * knows no decimal comma, and would take most of the time of reading a file. Here it decides only the close cases.
 */
final class Decimals {
    /** As many digits as always fit an unsigned long. */
    private static final int MAX_DIGITS = 19;

    /** Between these powers of ten, every significand gives a normal, finite double. */
    private static final int MIN_POWER = -307;

    private static final int MAX_POWER = 289;

    /** A power of ten, rounded down to {@code bits * 2^shift}. */
    private record Power(long bits, int shift) {}

    /** From {@code MIN_POWER} on. Working them all out would take longer than reading most files. */
    private static final @Nullable Power[] POWERS = new Power[MAX_POWER - MIN_POWER + 1];

    private static final Pattern INFINITY = Pattern.compile("[+-]?inf(inity)?", Pattern.CASE_INSENSITIVE);
    private static final Pattern NAN = Pattern.compile("[+-]?nan", Pattern.CASE_INSENSITIVE);

    private Decimals() {}

    /** Tells a NaN that was written as one from text that {@link #parse} does not take. */
    static boolean spellsNaN(String text) {
        return NAN.matcher(text).matches();
    }

    /** Returns the value of a decimal number or an infinity, and NaN for any other text. */
    static double parse(String text, int from, int to, char decimalMark) {
        if (from == to) return Double.NaN;
        boolean negative = text.charAt(from) == '-';
        int at = negative || text.charAt(from) == '+' ? from + 1 : from;

        int first = at;
        int mark = -1;
        int digits = 0;
        long significand = 0;
        for (; at < to; at++) {
            char c = text.charAt(at);
            if (isDigit(c)) {
                significand = 10 * significand + (c - '0');
                if (digits > 0 || c != '0') digits++;
            } else if (c == decimalMark && mark < 0) {
                mark = at;
            } else {
                break;
            }
        }
        if (at - first == (mark < 0 ? 0 : 1)) {
            if (!INFINITY.matcher(text).region(from, to).matches()) return Double.NaN;
            return negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }

        double power = (mark < 0 ? 0 : mark + 1 - at) + (at < to ? exponent(text, at, to) : 0);
        if (Double.isNaN(power)) return Double.NaN;
        if (digits <= MAX_DIGITS && power >= MIN_POWER && power <= MAX_POWER) {
            double value = significand == 0 ? 0 : nearest(significand, (int) power);
            if (!Double.isNaN(value)) return negative ? -value : value;
        }
        return Double.parseDouble(text.substring(from, to).replace(decimalMark, '.'));
    }

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    /** Returns the value of a suffix such as {@code e-07}, or NaN if it is not one. */
    private static double exponent(String text, int from, int to) {
        if (to - from < 2 || (text.charAt(from) != 'e' && text.charAt(from) != 'E')) return Double.NaN;
        char sign = text.charAt(from + 1);
        int at = sign == '-' || sign == '+' ? from + 2 : from + 1;
        if (at == to) return Double.NaN;
        long value = 0;
        for (; at < to; at++) {
            char c = text.charAt(at);
            if (!isDigit(c)) return Double.NaN;
            value = Math.min(10 * value + (c - '0'), 1L << 40);
        }
        return (double) (sign == '-' ? -value : value);
    }

    /**
     * Returns {@code significand * 10^power}, or NaN if 64 bits cannot tell which way it rounds (after Eisel and Lemire).
     *
     * <p>The table and the multiplication each drop less than one unit, so the true product lies in {@code [product,
     * product + 2)}. All of that range rounds alike unless it holds the midpoint of two doubles.
     */
    private static double nearest(long significand, int power) {
        Power ten = POWERS[power - MIN_POWER];
        if (ten == null) POWERS[power - MIN_POWER] = ten = powerOfTen(power);
        int zeros = Long.numberOfLeadingZeros(significand);
        long product = Math.unsignedMultiplyHigh(significand << zeros, ten.bits);
        int dropped = Long.SIZE - Long.numberOfLeadingZeros(product) - Double.PRECISION;
        long half = 1L << (dropped - 1);
        long rest = product & (2 * half - 1);
        if (rest == half || rest == half - 1) return Double.NaN;
        long rounded = (product >>> dropped) + (rest >>> (dropped - 1));
        return Math.scalb((double) rounded, ten.shift + Long.SIZE - zeros + dropped);
    }

    private static Power powerOfTen(int power) {
        int scale = Long.SIZE + 4 * Math.abs(power);
        BigInteger magnitude = BigInteger.TEN.pow(Math.abs(power));
        BigInteger scaled = power >= 0
                ? magnitude.shiftLeft(scale)
                : BigInteger.ONE.shiftLeft(scale).divide(magnitude);
        int excess = scaled.bitLength() - Long.SIZE;
        return new Power(scaled.shiftRight(excess).longValue(), excess - scale);
    }
}
