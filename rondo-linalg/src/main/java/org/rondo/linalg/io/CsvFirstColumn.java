package org.rondo.linalg.io;

import java.util.regex.Pattern;

/** What the first column of a table looks like, as far as that tells row labels from data. */
final class CsvFirstColumn {
    private static final Pattern WHOLE_NUMBER = Pattern.compile("\\d{1,18}");
    private static final Pattern DATE_OR_TIME = Pattern.compile("\\d++(?:[-/:]|\\.\\d++\\.)\\d.*");

    final long line;
    final String first;

    /** Whether the first cell is quoted, for no need, beside values that are not. R writes its row names so. */
    final boolean standsOutByQuotes;

    private int cells;
    private int texts;
    private int wholeNumbers;
    private boolean counts;
    private boolean lastColumnIsFilled;
    private boolean hasDecimalPoints;

    CsvFirstColumn(CsvRows firstRow) {
        line = firstRow.line();
        first = firstRow.firstColumn();
        standsOutByQuotes = firstRow.firstColumnIsQuoted()
                && firstRow.quotedColumns() < firstRow.size()
                && !(first.contains(",") && CsvCells.isNumber(first));
        counts = first.equals("0") || first.equals("1");
    }

    void observe(CsvRows row) {
        String cell = row.firstColumn();
        boolean whole = WHOLE_NUMBER.matcher(cell).matches();
        counts = counts && whole && Long.parseLong(cell) == Long.parseLong(first) + cells;
        if (whole) wholeNumbers++;
        else if (isText(cell)) texts++;
        lastColumnIsFilled |= row.end() == row.size();
        hasDecimalPoints = hasDecimalPoints || row.filledCells().anyMatch(value -> value.contains("."));
        cells++;
    }

    int size() {
        return cells;
    }

    /** Whether it counts the rows, from 0 or from 1. */
    boolean counts() {
        return counts;
    }

    boolean isText() {
        return texts == cells;
    }

    boolean isMostlyWholeNumbers() {
        return 2 * wholeNumbers >= cells;
    }

    /** If not, the rows may merely end in a separator. */
    boolean lastColumnIsFilled() {
        return lastColumnIsFilled;
    }

    /** Whether any column has one. */
    boolean hasDecimalPoints() {
        return hasDecimalPoints;
    }

    private static boolean isText(String cell) {
        return DATE_OR_TIME.matcher(cell).matches() || CsvNames.isOnlyAName(cell);
    }
}
