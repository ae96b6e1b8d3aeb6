package org.rondo.linalg.io;

import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A row that may name every column but those of the row labels.
 *
 * @param start how many empty cells precede the names
 * @param end one past the last name
 * @param quoted whether every cell is quoted
 */
record CsvHeader(long line, int start, int end, int size, boolean quoted, Style style) {
    private static final Pattern GENERATED_NAME = Pattern.compile("[VX]\\d++");
    private static final Pattern TERSE_NAME = Pattern.compile("[A-Za-z]{1,2}|[A-Za-z]++[._\\d][\\w.]*+(?<!\\.)");
    private static final Pattern IDENTIFIER = Pattern.compile("[\\p{Lu}\\p{Ll}][\\p{L}\\w.]*+");
    private static final Pattern SYMBOL = Pattern.compile("[a-z]\\d*+");
    private static final Pattern CAPITALISED_WORD = Pattern.compile("\\p{Lu}\\p{Ll}.*");

    enum Style {
        /** {@code 0,1,2}, as pandas names the columns of an array. */
        POSITIONS,
        /** Other numbers, which may as well be data. */
        NUMBERS,
        /** {@code V1 V2}, as R names the columns of a matrix. */
        GENERATED,
        /** {@code x y}, {@code Sepal.Length} or {@code t_max}, which no title consists of. */
        TERSE,
        /** {@code Measured values} or {@code T=1.5}, as a title is written. */
        PROSE,
        WORDS;

        boolean isNumeric() {
            return this == POSITIONS || this == NUMBERS;
        }
    }

    static @Nullable CsvHeader of(CsvRows row) {
        int names = row.end() - row.start();
        if (row.filledCells().count() < names) return null;
        boolean quoted = row.quotedColumns() == row.size();
        Style style;
        if (CsvNames.fill(row)) style = styleOfNames(row);
        else if ((row.start() == 0 && !quoted) || !row.filledCells().allMatch(CsvCells::isNumber)) return null;
        else style = countsFromZero(row) ? Style.POSITIONS : Style.NUMBERS;
        return new CsvHeader(row.line(), row.start(), row.end(), row.size(), quoted, style);
    }

    /** Whether the row has a cell for each name, and more before them. */
    boolean fits(CsvRows row) {
        return start > 0 ? row.size() == size && row.end() <= end : end == size && row.size() == size + 1;
    }

    private static boolean countsFromZero(CsvRows row) {
        return IntStream.range(row.start(), row.end())
                .allMatch(i -> row.cell(i).equals(Integer.toString(i - row.start())));
    }

    private static Style styleOfNames(CsvRows row) {
        if (row.filledCells().allMatch(GENERATED_NAME.asMatchPredicate())) return Style.GENERATED;
        // Alone, such a name may be that of a sheet or a file.
        boolean mayBeTerse = row.size() > 1 || SYMBOL.matcher(row.cell(0)).matches();
        if (mayBeTerse && row.filledCells().allMatch(TERSE_NAME.asMatchPredicate())) return Style.TERSE;
        if (!row.filledCells().allMatch(IDENTIFIER.asMatchPredicate())) return Style.PROSE;
        boolean isSentence = CAPITALISED_WORD.matcher(row.cell(row.start())).matches()
                && row.filledCells().skip(1).noneMatch(CAPITALISED_WORD.asMatchPredicate());
        return isSentence ? Style.PROSE : Style.WORDS;
    }
}
