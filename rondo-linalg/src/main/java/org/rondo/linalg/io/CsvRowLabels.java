package org.rondo.linalg.io;

import static org.rondo.linalg.io.MatrixFileException.quote;

import java.io.InputStream;
import java.util.Optional;
import java.util.stream.IntStream;
import org.rondo.linalg.io.CsvHeader.Style;

/**
 * Finds out whether a table's first column holds row labels. pandas and R's {@code write.csv} leave its name empty, and
 * R's {@code write.table} leaves the name out.
 *
 * <p>A title can be one word short of the table's width by chance, and a row of data can lack its first value, so those
 * forms need a further sign from the column itself.
 */
final class CsvRowLabels {
    private static final int SAMPLE_ROWS = 1000;

    /** With fewer, {@code ,0,1} is a likely row of data. */
    private static final int FEWEST_TELLING_POSITIONS = 3;

    private final InputFile file;
    private final CsvOptions options;
    private final char separator;

    /** Has all of the file's columns. */
    private final CsvRows rows;

    /** The size of an earlier header that does name the first column, so that the later one gives units. */
    private int sizeNamedAbove;

    private CsvRowLabels(InputFile file, InputStream bytes, CsvOptions options, char separator) {
        this.file = file;
        this.options = options;
        this.separator = separator;
        this.rows = new CsvRows(file, bytes, options.skipColumns(), separator);
    }

    /** Returns where the table starts, if it has row labels. Its heading does not count them. */
    static Optional<CsvTableStart> find(InputFile file, CsvOptions options, char separator) {
        return file.read(bytes -> new CsvRowLabels(file, bytes, options, separator).find());
    }

    private Optional<CsvTableStart> find() {
        boolean more = nextRow();
        long firstLine = rows.line();
        while (more) {
            CsvHeader header = CsvHeader.of(rows);
            // Under other text, quoted numbers may be a row that lacks a value.
            if (header != null && header.start() == 0 && header.style().isNumeric() && header.line() > firstLine) break;
            boolean startsTable = hasOnlyValues();
            int sizeNamedHere = rows.start() == 0 && rows.end() > 1 && isHeading() ? rows.size() : 0;
            more = nextRow();
            if (more && header != null && header.fits(rows) && !isHeading()) {
                if (header.start() > 1) refuseUnnamedNumbers(header);
                CsvFirstColumn column = new CsvFirstColumn(rows);
                int size = rows.size();
                startsTable |= rows.end() > 1 && (header.start() == 1 || column.standsOutByQuotes);
                do {
                    column.observe(rows);
                    startsTable |= hasOnlyValues();
                    more = column.size() < SAMPLE_ROWS && nextRow();
                } while (more && header.fits(rows) && !isHeading());
                if ((startsTable || !more) && holdsLabels(header, column, size))
                    return Optional.of(below(header, size));
            }
            if (startsTable) break;
            if (header == null || header.start() == 0) sizeNamedAbove = sizeNamedHere;
        }
        return Optional.empty();
    }

    private boolean holdsLabels(CsvHeader header, CsvFirstColumn column, int size) {
        if (header.quoted() && column.standsOutByQuotes && header.start() <= 1) return true;
        if (sizeNamedAbove == size || header.start() > 1) return false;
        if (header.start() == 0) return isNameLeftOut(header, column);
        return !header.style().isNumeric() || areNumbersNames(header, column);
    }

    private boolean areNumbersNames(CsvHeader header, CsvFirstColumn column) {
        if (column.first.isEmpty()) return false;
        boolean counts = column.counts() && column.first.equals("0");
        if (header.style() == Style.POSITIONS) {
            if (counts || column.isText() || header.end() > FEWEST_TELLING_POSITIONS) return true;
            if (!column.isMostlyWholeNumbers()) return false;
        } else if (column.isText()) {
            if (!options.skippedColumns.contains(1)) return true;
        } else if (!counts || column.size() < 2) {
            return false;
        }
        throw file.error(
                header.line(),
                "the line is ambiguous: it could be a header of numbers above row labels such as " + quote(column.first)
                        + ", or data whose first cell is empty; set CsvOptions.skipLines(" + header.line()
                        + ") and skipColumns(1), or write NA in that cell and set missingValue");
    }

    private boolean isNameLeftOut(CsvHeader header, CsvFirstColumn column) {
        Style style = header.style();
        if (style.isNumeric() || column.line != header.line() + 1 || !column.lastColumnIsFilled()) return false;
        if (column.isText()) return true;
        if (!column.isMostlyWholeNumbers()) return false;
        if (style == Style.GENERATED) return true;

        // Only spaces and commas split a title, and only commas split numbers, which CsvSplitNumbers looks out for.
        boolean couldBeTitle = style != Style.TERSE && (header.size() == 1 || separator == ' ' || separator == ',');
        boolean counts = column.counts() && column.size() > 1;
        if (couldBeTitle && (style == Style.PROSE || !counts)) return false;
        if (couldBeTitle && header.size() == 1 && separator == ',') return false;
        if (options.skippedColumns.contains(1)) return true;
        if (separator == ',' && !column.hasDecimalPoints()) {
            if (header.size() == 1 || options.separator == CsvOptions.UNSET) return false;
        }
        if (counts && !couldBeTitle) return true;
        throw file.error(
                header.line(),
                "the line is ambiguous: it has one name too few, so " + quote(column.first)
                        + " below it could be a row label or data; set CsvOptions.skipColumns(1) for labels, or skipLines("
                        + header.line() + ") for data");
    }

    /** pandas writes an index of several levels so, but a spreadsheet may name only some columns. */
    private void refuseUnnamedNumbers(CsvHeader header) {
        if (sizeNamedAbove == rows.size() || header.style() == Style.NUMBERS) return;
        for (int i = 0; i < header.start(); i++) {
            if (isKept(i) && CsvCells.isNumber(rows.cell(i))) {
                throw file.error(
                        header.line(),
                        "columns 1 to " + header.start() + " have no names, so " + quote(rows.cell(i))
                                + " below could be a row label or data; list them in CsvOptions.skipColumns for labels,"
                                + " or set skipLines(" + header.line() + ") for data");
            }
        }
    }

    private CsvTableStart below(CsvHeader header, int size) {
        int end = header.start() == 0 ? size : header.end();
        return new CsvTableStart(
                new CsvHeading(header.line(), 0, keptBefore(end), keptBefore(size)), header.line() + 1);
    }

    private int keptBefore(int end) {
        return (int) IntStream.range(1, end).filter(this::isKept).count();
    }

    private boolean isKept(int index) {
        return !options.skippedColumns.contains(index + 1);
    }

    /** A label with nothing beside it is a row of missing values. */
    private boolean isHeading() {
        return rows.end() > 1 && CsvNames.fill(rows);
    }

    private boolean hasOnlyValues() {
        return IntStream.range(0, rows.end()).anyMatch(i -> isKept(i) && CsvCells.isNumber(rows.cell(i)))
                && IntStream.range(0, rows.end()).allMatch(i -> !isKept(i) || CsvCells.isValue(rows.cell(i)));
    }

    private boolean nextRow() {
        while (rows.next()) {
            if (rows.end() > 0) return true;
        }
        return false;
    }
}
