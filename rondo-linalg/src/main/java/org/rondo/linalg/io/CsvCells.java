package org.rondo.linalg.io;

import java.util.regex.Pattern;

/** What a cell of a spreadsheet can be: a number as people write it, a missing value, or text. */
final class CsvCells {
    private static final char TYPOGRAPHIC_MINUS = '\u2212';
    private static final Pattern GROUPED_WITH_POINT = grouped(',', '.');
    private static final Pattern GROUPED_WITH_COMMA = grouped('.', ',');
    private static final Pattern MISSING = Pattern.compile("|#?n/?a|null|none|\\?", Pattern.CASE_INSENSITIVE);

    private CsvCells() {}

    /** Returns the cell's value under the given decimal mark, or NaN if it has none. */
    static double parse(String cell, char mark) {
        if (cell.endsWith(",")) return Double.NaN;
        double value = Decimals.parse(cell, 0, cell.length(), mark);
        if (!Double.isNaN(value)) return value;
        String plain = cell.replace(TYPOGRAPHIC_MINUS, '-');
        value = FortranNumbers.parse(plain, mark);
        if (!Double.isNaN(value)) return value;
        var grouped = (mark == '.' ? GROUPED_WITH_POINT : GROUPED_WITH_COMMA).matcher(plain);
        if (grouped.matches()) plain = plain.replace(grouped.group(1), "");
        return Decimals.parse(plain, 0, plain.length(), mark);
    }

    /** Whether the cell is a number under either decimal mark. */
    static boolean isNumber(String cell) {
        return !Double.isNaN(parse(cell, '.')) || !Double.isNaN(parse(cell, ',')) || Decimals.spellsNaN(cell);
    }

    static boolean isMissing(String cell) {
        return MISSING.matcher(cell).matches();
    }

    static boolean isValue(String cell) {
        return isNumber(cell) || isMissing(cell);
    }

    /** The first group of the pattern is the character that separates thousands. */
    private static Pattern grouped(char separator, char mark) {
        return Pattern.compile(
                "[+-]?[1-9]\\d{0,2}([" + separator + "'\\x{2019}\\p{Zs}])\\d{3}(?:\\1\\d{3})*+(?:[" + mark + "]\\d+)?");
    }
}
