package org.rondo.linalg.io;

import static org.rondo.linalg.io.MatrixFileException.quote;

import java.io.InputStream;

/**
 * Reads the table of numbers in a CSV file. One pass finds where it lies and how its numbers are written, and a second
 * one reads them.
 *
 * @param firstLine where the numbers start
 * @param firstCell how many unnamed, empty columns lie left of the table
 */
record CsvTableReader(
        InputFile file, CsvOptions options, char separator, char mark, long firstLine, int firstCell, Shape shape)
        implements EntrySource {

    static CsvTableReader open(InputFile file, CsvOptions options) {
        char separator = CsvSeparator.of(file, options);
        return file.read(bytes -> survey(file, bytes, options, separator));
    }

    private static CsvTableReader survey(InputFile file, InputStream bytes, CsvOptions options, char separator) {
        CsvRows rows = new CsvRows(file, bytes, options, separator);
        CsvHeading heading = CsvHeading.skip(file, rows, options);

        long firstLine = rows.line();
        int firstSize = rows.size();
        // A column that has a name belongs to the table even if it has no values.
        boolean named = heading.end() <= firstSize && heading.end() - heading.start() > 1;
        int start = named ? Math.min(heading.start(), rows.start()) : rows.start();
        int end = named ? Math.max(heading.end(), rows.end()) : rows.end();
        CsvDecimalMark marks = new CsvDecimalMark();
        CsvSplitNumbers splits = new CsvSplitNumbers(heading, rows, separator);
        int count = 0;
        do {
            if (rows.size() < end || rows.end() > firstSize) throw ragged(rows, end, firstLine);
            if (count++ == Integer.MAX_VALUE) throw rows.error("a matrix has at most " + Integer.MAX_VALUE + " rows");
            start = Math.min(start, rows.start());
            end = Math.max(end, rows.end());
            for (int i = rows.start(); i < rows.end(); i++) marks.observe(rows.cell(i), rows.line());
            splits.observe(rows);
        } while (rows.next());
        if (options.separator == CsvOptions.UNSET) splits.refuse(file);

        boolean splitOnPurpose = separator == ' ' && options.separator == ' ';
        char mark = options.decimalMark != CsvOptions.UNSET
                ? options.decimalMark
                : marks.decide(file, splitOnPurpose ? '\t' : separator);
        return new CsvTableReader(
                file, options, separator, mark, firstLine, start, new Shape(count, end - start, false));
    }

    @Override
    public void streamTo(Sink sink) {
        file.read(bytes -> {
            CsvRows rows = new CsvRows(file, bytes, options, separator);
            int row = 0;
            while (rows.next()) {
                if (rows.line() < firstLine) continue;
                if (row == shape.rows()) throw file.changed();
                readRow(rows, row++, sink);
            }
            if (row < shape.rows()) throw file.changed();
            return shape;
        });
    }

    private void readRow(CsvRows rows, int row, Sink sink) {
        if (rows.size() < firstCell + shape.columns()) throw ragged(rows, firstCell + shape.columns(), firstLine);
        for (int column = 0; column < shape.columns(); column++) {
            String cell = rows.cell(firstCell + column);
            double value = CsvCells.parse(cell, mark);
            if (Double.isNaN(value) && !Decimals.spellsNaN(cell)) {
                if (options.missingValue.isEmpty() || !CsvCells.isMissing(cell)) {
                    throw CsvHeading.notANumber(rows, firstCell + column, row == 0);
                }
                value = options.missingValue.getAsDouble();
            }
            sink.accept(row, column, value);
        }
    }

    private static MatrixFileException ragged(CsvRows rows, int expected, long firstLine) {
        return rows.error("the table that starts in line " + firstLine + " has a width of " + expected
                + ", but this row has " + rows.end() + ": " + quote(rows.text()));
    }
}
