package org.rondo.linalg.io;

import java.util.Arrays;
import java.util.HashSet;
import java.util.OptionalDouble;
import java.util.Set;

/**
 * Settles what a CSV file leaves ambiguous. Whatever is not set here is worked out from the file.
 *
 * <p>Options are immutable, so threads may share them: each method returns a changed copy.
 *
 * {@snippet :
 * MatrixFiles.read(file, CsvOptions.defaults().decimalMark(',').skipLines(2));
 * }
 */
public final class CsvOptions {
    /** A separator or decimal mark that the file has to reveal. */
    static final char UNSET = 0;

    private static final CsvOptions DEFAULTS = new CsvOptions(UNSET, UNSET, 0, Set.of(), OptionalDouble.empty());

    final char separator;
    final char decimalMark;
    final int skippedLines;
    final Set<Integer> skippedColumns;
    final OptionalDouble missingValue;

    private CsvOptions(
            char separator,
            char decimalMark,
            int skippedLines,
            Set<Integer> skippedColumns,
            OptionalDouble missingValue) {
        this.separator = separator;
        this.decimalMark = decimalMark;
        this.skippedLines = skippedLines;
        this.skippedColumns = skippedColumns;
        this.missingValue = missingValue;
    }

    /** {@return the options that leave everything to the file, and refuse missing values} */
    public static CsvOptions defaults() {
        return DEFAULTS;
    }

    /**
     * {@return these options with the given separator}
     *
     * @param separator what stands between cells; a space means any run of spaces
     * @throws IllegalArgumentException if it is a letter, a digit, a sign, a point, a quote, NUL or a line end
     */
    public CsvOptions separator(char separator) {
        if (Character.isLetterOrDigit(separator) || "+-.\"\r\n\0".indexOf(separator) >= 0) {
            throw new IllegalArgumentException("'" + separator + "' cannot separate numbers");
        }
        return new CsvOptions(separator, decimalMark, skippedLines, skippedColumns, missingValue);
    }

    /**
     * {@return these options with the given decimal mark}
     *
     * @param mark {@code '.'} or {@code ','}; the other one may then group thousands
     * @throws IllegalArgumentException if it is neither
     */
    public CsvOptions decimalMark(char mark) {
        if (mark != '.' && mark != ',') {
            throw new IllegalArgumentException("The decimal mark must be '.' or ',', not '" + mark + "'");
        }
        return new CsvOptions(separator, mark, skippedLines, skippedColumns, missingValue);
    }

    /**
     * {@return these options, ignoring the file's first lines} Only a heading with numbers in it needs this.
     *
     * @param count how many lines to ignore, blank ones included
     * @throws IllegalArgumentException if it is negative
     */
    public CsvOptions skipLines(int count) {
        if (count < 0) throw new IllegalArgumentException("The number of lines to skip is negative: " + count);
        return new CsvOptions(separator, decimalMark, count, skippedColumns, missingValue);
    }

    /**
     * {@return these options, leaving out the given columns, such as names or dates}
     *
     * @param columns the file's columns, counted from 1 as in error messages; a column of row labels counts too
     * @throws IllegalArgumentException if one is less than 1
     */
    public CsvOptions skipColumns(int... columns) {
        Set<Integer> skipped = new HashSet<>();
        for (int column : columns) {
            if (column < 1) throw new IllegalArgumentException("Columns count from 1: " + Arrays.toString(columns));
            skipped.add(column);
        }
        return new CsvOptions(separator, decimalMark, skippedLines, skipped, missingValue);
    }

    /**
     * {@return these options, accepting cells that are empty or say NA, N/A, #N/A, null, None or ?} A row
     * of bare separators is then part of the table, and so is an empty outer column of a file with no header.
     *
     * @param value what such a cell is read as, usually {@link Double#NaN} or 0
     */
    public CsvOptions missingValue(double value) {
        return new CsvOptions(separator, decimalMark, skippedLines, skippedColumns, OptionalDouble.of(value));
    }

    CsvOptions alsoSkippingFirstColumn() {
        Set<Integer> skipped = new HashSet<>(skippedColumns);
        skipped.add(1);
        return new CsvOptions(separator, decimalMark, skippedLines, skipped, missingValue);
    }
}
