package org.rondo.linalg.io;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The exponents that only Fortran writes: with a D or a Q, and with no letter once they take three digits. */
final class FortranNumbers {
    /** Its shape is kept narrow, so that {@code 2024-01}, {@code 10-200} and {@code 12.5-150} stay text. */
    private static final Pattern NO_LETTER = Pattern.compile("([+-]?\\d?[.,]\\d++)([+-][1-3]\\d\\d)");

    /** Without the mark, {@code 2024Q1} would be a number. */
    private static final Pattern QUADRUPLE = Pattern.compile("([+-]?\\d*+[.,]\\d*+)[Qq]([+-]?\\d++)");

    private FortranNumbers() {}

    /** Returns the value of a number with such an exponent, and NaN for any other text. */
    static double parse(String text, char decimalMark) {
        String respelled = text.replace('D', 'e').replace('d', 'e');
        if (respelled.equals(text)) {
            Matcher parts = NO_LETTER.matcher(text);
            if (!parts.matches() && !parts.usePattern(QUADRUPLE).matches()) return Double.NaN;
            respelled = parts.group(1) + 'e' + parts.group(2);
        }
        return Decimals.parse(respelled, 0, respelled.length(), decimalMark);
    }
}
