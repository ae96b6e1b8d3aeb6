package org.rondo.linalg.io;

import static org.rondo.linalg.io.MatrixFileException.quote;

/**
 * The last row above a CSV file's numbers, which may name its columns.
 *
 * @param start its first cell that is not empty
 * @param end one past its last cell that is not empty
 * @param size how many cells it has, or 0 if the file starts with numbers
 */
record CsvHeading(long line, int start, int end, int size) {

    /**
     * Moves to the first row of numbers.
     *
     * <p>A row that mixes text and values is passed over only if a row of names follows it. Otherwise it may be data
     * with a bad cell, and must not be dropped in silence.
     */
    static CsvHeading skip(InputFile file, CsvRows rows, CsvOptions options) {
        CsvHeading heading = new CsvHeading(0, 0, 0, 0);
        MatrixFileException doubt = null;
        while (rows.next()) {
            if (rows.cell(rows.start()).startsWith("%%MatrixMarket")) {
                throw rows.error("this is a Matrix Market file, so its name must end in .mtx");
            }
            int text = firstText(rows, options);
            if (text < 0) {
                if (doubt != null) throw doubt;
                return heading;
            }
            if (hasOnlyNames(rows)) doubt = null;
            else if (doubt == null) doubt = notANumber(rows, text, true);
            heading = new CsvHeading(rows.line(), rows.start(), rows.end(), rows.size());
        }
        throw doubt != null ? doubt : file.error(heading.line(), "the file has no row of numbers");
    }

    /** Explains why a cell cannot be read, and what to do about it. */
    static MatrixFileException notANumber(CsvRows rows, int index, boolean mayBeHeading) {
        String cell = rows.cell(index);
        int column = rows.column(index);
        String reason = CsvCells.isMissing(cell)
                ? (cell.isEmpty() ? " is empty" : " is " + quote(cell)) + "; fill it in or set CsvOptions.missingValue"
                : " is " + quote(cell) + ", not a number; correct it or set CsvOptions.skipColumns(" + column + ")";
        String advice = ". If the line is a heading, remove it or set CsvOptions.skipLines(" + rows.line() + ")";
        return rows.error("column " + column + reason + (mayBeHeading ? advice : ""));
    }

    private static int firstText(CsvRows rows, CsvOptions options) {
        for (int i = rows.start(); i < rows.end(); i++) {
            String cell = rows.cell(i);
            boolean accepted = options.missingValue.isPresent() && CsvCells.isMissing(cell);
            if (!cell.isEmpty() && !accepted && !CsvCells.isNumber(cell)) return i;
        }
        return -1;
    }

    private static boolean hasOnlyNames(CsvRows rows) {
        for (int i = rows.start(); i < rows.end(); i++) {
            if (!CsvCells.isName(rows.cell(i))) return false;
        }
        return true;
    }
}
