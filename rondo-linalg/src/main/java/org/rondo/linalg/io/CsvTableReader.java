package org.rondo.linalg.io;

import java.util.Optional;

/**
 * Reads the table of numbers in a CSV file. After a look at its first rows, one pass finds its shape and how its
 * numbers are written, and a second one reads them.
 *
 * @param options as given, but skipping any row labels
 * @param firstLine where the table starts
 * @param rowSize how many cells its first row has
 * @param firstCell how many unnamed, empty columns lie left of the table
 */
record CsvTableReader(
        InputFile file,
        CsvOptions options,
        char separator,
        char mark,
        long firstLine,
        int rowSize,
        int firstCell,
        Shape shape)
        implements EntrySource {

    static CsvTableReader open(InputFile file, CsvOptions given) {
        char separator = CsvSeparator.of(file, given);
        Optional<CsvTableStart> labelled = CsvRowLabels.find(file, given, separator);
        CsvOptions options = labelled.isPresent() ? given.alsoSkippingFirstColumn() : given;
        CsvTableStart start = labelled.orElseGet(() ->
                file.read(bytes -> CsvPreamble.skip(file, new CsvRows(file, bytes, options, separator), options)));
        return file.read(bytes -> {
            CsvRows rows = new CsvRows(file, bytes, options, separator);
            do {
                if (!rows.next()) throw file.changed();
            } while (rows.line() < start.line());
            return survey(file, rows, start.heading(), options, separator);
        });
    }

    /** Starts at the table's first row. */
    private static CsvTableReader survey(
            InputFile file, CsvRows rows, CsvHeading heading, CsvOptions options, char separator) {
        long firstLine = rows.line();
        int rowSize = rows.size();
        if (rowSize == 0) throw rows.error("no column is left beside the row labels and CsvOptions.skipColumns");
        // A column that has a name belongs to the table even if it has no values.
        boolean named = heading.names(rowSize);
        int start = named ? heading.start() : rowSize;
        int end = named ? heading.end() : 0;
        CsvDecimalMark marks = new CsvDecimalMark();
        CsvSplitNumbers splits = new CsvSplitNumbers(heading, rows, separator);
        int count = 0;
        long bareLine = 0;
        do {
            if (isPadding(rows, rowSize, options)) {
                if (bareLine == 0 && rows.size() == rowSize) bareLine = rows.line();
                continue;
            }
            if (bareLine > 0) throw CsvRefusals.bareRow(file, bareLine);
            if (rows.size() < end || rows.end() > rowSize) throw CsvRefusals.ragged(rows, end, firstLine);
            if (count++ == Integer.MAX_VALUE) throw rows.error("a matrix has at most " + Integer.MAX_VALUE + " rows");
            if (rows.end() == 0) continue;
            start = Math.min(start, rows.start());
            end = Math.max(end, rows.end());
            for (int i = rows.start(); i < rows.end(); i++) marks.observe(rows.cell(i), rows.line());
            splits.observe(rows);
        } while (rows.next());
        if (options.separator == CsvOptions.UNSET) splits.refuse(file);
        if (bareLine > 0)
            System.err.println(
                    "Warning: " + CsvRefusals.droppedRow(file, bareLine).getMessage());
        // Where values may be missing, only a heading can show that an empty column is a margin.
        if (end == 0 || (options.missingValue.isPresent() && !named && heading.size() != rowSize)) {
            start = 0;
            end = rowSize;
        }

        boolean splitOnPurpose = separator == ' ' && options.separator == ' ';
        char mark = options.decimalMark != CsvOptions.UNSET
                ? options.decimalMark
                : marks.decide(file, splitOnPurpose ? '\t' : separator);
        return new CsvTableReader(
                file, options, separator, mark, firstLine, rowSize, start, new Shape(count, end - start, false));
    }

    /** Spreadsheets write bare separators below a table, and pandas writes them for a row of missing values. */
    private static boolean isPadding(CsvRows rows, int rowSize, CsvOptions options) {
        return rows.isBare() && (rows.size() != rowSize || options.missingValue.isEmpty());
    }

    @Override
    public void streamTo(Sink sink) {
        file.read(bytes -> {
            CsvRows rows = new CsvRows(file, bytes, options, separator);
            int row = 0;
            while (rows.next()) {
                if (rows.line() < firstLine || isPadding(rows, rowSize, options)) continue;
                if (row == shape.rows()) throw file.changed();
                readRow(rows, row++, sink);
            }
            if (row < shape.rows()) throw file.changed();
            return shape;
        });
    }

    private void readRow(CsvRows rows, int row, Sink sink) {
        if (rows.size() < firstCell + shape.columns()) {
            throw CsvRefusals.ragged(rows, firstCell + shape.columns(), firstLine);
        }
        for (int column = 0; column < shape.columns(); column++) {
            String cell = rows.cell(firstCell + column);
            double value = CsvCells.parse(cell, mark);
            if (Double.isNaN(value) && !Decimals.spellsNaN(cell)) {
                if (options.missingValue.isEmpty() || !CsvCells.isMissing(cell)) {
                    throw CsvRefusals.notANumber(rows, firstCell + column, row == 0);
                }
                value = options.missingValue.getAsDouble();
            }
            sink.accept(row, column, value);
        }
    }
}
