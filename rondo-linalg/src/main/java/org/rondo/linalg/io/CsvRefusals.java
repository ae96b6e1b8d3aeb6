package org.rondo.linalg.io;

import static org.rondo.linalg.io.MatrixFileException.quote;

/** Explains why a row of a CSV file cannot be read, and what to do about it. */
final class CsvRefusals {
    private CsvRefusals() {}

    static MatrixFileException notANumber(CsvRows rows, int index, boolean mayBeHeading) {
        String cell = rows.cell(index);
        int column = rows.column(index);
        String reason;
        if (CsvCells.isMissing(cell)) {
            reason = (cell.isEmpty() ? "empty" : quote(cell)) + "; fill it in or set CsvOptions.missingValue";
        } else if (cell.contains("**")) {
            reason = quote(cell) + ", not a number; if a Fortran field overflowed, write it with a wider format";
        } else {
            reason = quote(cell) + ", not a number; correct it or set CsvOptions.skipColumns(" + column + ")";
        }
        if (mayBeHeading) {
            reason += ". If the line is a heading, remove it or set CsvOptions.skipLines(" + rows.line() + ")";
            if (rows.firstColumn().isEmpty()) reason += ", and skipColumns(1) if column 1 holds row labels";
        }
        return rows.error("column " + column + " is " + reason);
    }

    static MatrixFileException ragged(CsvRows rows, int expected, long firstLine) {
        return rows.error(
                "the table that starts in line " + firstLine + " has a width of " + expected + ", but this row has "
                        + rows.end() + ": " + quote(rows.size() > 0 ? rows.text() : rows.firstColumn()));
    }

    static MatrixFileException bareRow(InputFile file, long line) {
        return file.error(
                line,
                "every cell is empty; remove the line, or set CsvOptions.missingValue if it is a row of the table");
    }

    /** Only a warning, since spreadsheets write such rows below a table. */
    static MatrixFileException droppedRow(InputFile file, long line) {
        return file.error(
                line,
                "every cell is empty from here on, so the table ends above; set CsvOptions.missingValue if these are rows of it");
    }
}
