package org.rondo.linalg.io;

import static org.rondo.linalg.io.MatrixFileException.quote;

import org.jspecify.annotations.Nullable;

/**
 * Passes over the titles, names and units above a table.
 *
 * <p>A row that may be data with a bad cell is passed over only if a row of names follows it. It must not be dropped in
 * silence.
 */
final class CsvPreamble {
    /** A row of text that would be data in a table whose rows have this size. */
    private record Suspect(int size, boolean isHashes, MatrixFileException refusal) {}

    /** The first of a run of equally wide rows that have no values. */
    private record EmptyRows(long line, int size, boolean bare) {}

    private final InputFile file;
    private final CsvRows rows;
    private final CsvOptions options;

    private CsvHeading heading = CsvHeading.NONE;
    private String lastText = "";
    private @Nullable MatrixFileException doubt;
    private @Nullable Suspect suspect;
    private @Nullable EmptyRows empty;
    private String frame = "";

    private CsvPreamble(InputFile file, CsvRows rows, CsvOptions options) {
        this.file = file;
        this.rows = rows;
        this.options = options;
    }

    static CsvTableStart skip(InputFile file, CsvRows rows, CsvOptions options) {
        return new CsvPreamble(file, rows, options).skip();
    }

    private CsvTableStart skip() {
        while (rows.next()) {
            if (rows.firstColumn().startsWith("%%MatrixMarket")) {
                throw rows.error("this is a Matrix Market file, so its name must end in .mtx");
            }
            if (rows.end() == 0) {
                noteEmptyRow();
                continue;
            }
            int text = firstText();
            if (text < 0) return startAtValues();
            noteText(text);
        }
        return startWithoutNumbers();
    }

    private void noteEmptyRow() {
        if (rows.size() == 0) return;
        if (empty == null || empty.size() != rows.size())
            empty = new EmptyRows(rows.line(), rows.size(), rows.isBare());
        else if (!rows.isBare()) empty = new EmptyRows(empty.line(), empty.size(), false);
    }

    private void noteText(int text) {
        boolean stars = rows.filledCells().allMatch(CsvNames::isOverflow);
        boolean decoration = stars && starsDecorateTitle();
        if (!CsvNames.fill(rows) || (stars && !decoration && fieldsMayRunTogether())) {
            if (doubt == null) doubt = CsvRefusals.notANumber(rows, text, true);
        } else if (decoration || !couldBeDamagedRow()) {
            doubt = null;
            suspect = null;
        } else {
            if (suspect == null || suspect.size() != rows.size()) {
                MatrixFileException refusal = doubt != null ? doubt : CsvRefusals.notANumber(rows, text, true);
                suspect = new Suspect(rows.size(), rows.cell(text).startsWith("###"), refusal);
            }
            doubt = null;
        }
        heading = new CsvHeading(rows.line(), rows.start(), rows.end(), rows.size());
        lastText = "column " + rows.column(text) + " is " + quote(rows.cell(text));
        empty = null;
    }

    /** Whether they close a frame that the file's first row opened. */
    private boolean starsDecorateTitle() {
        if (heading.size() == 0) {
            frame = rows.text();
            return false;
        }
        return doubt == null && suspect == null && rows.text().equals(frame);
    }

    /** If so, stars of any width may be a row. If not, they may underline a title. */
    private boolean fieldsMayRunTogether() {
        return rows.separator() == ' ' || heading.end() - heading.start() != 1;
    }

    private boolean couldBeDamagedRow() {
        boolean lacksUnits = heading.names(rows.size()) && rows.filledCells().allMatch("-"::equals);
        if (lacksUnits) return false;
        if (rows.filledCells().allMatch(CsvNames::isPlaceholder)) return true;
        boolean skipsAValue = options.skippedColumns.contains(1) && !CsvNames.isName(rows.firstColumn());
        if (skipsAValue && !rows.firstColumn().isEmpty() && heading.size() == rows.size()) return true;
        return rows.end() - rows.start() == 1
                && (rows.size() == 1 || options.missingValue.isPresent())
                && CsvNames.isNearlyANumber(rows.cell(rows.start()));
    }

    private CsvTableStart startAtValues() {
        boolean framesComment = suspect != null
                && suspect.isHashes()
                && rows.lastCommentLine() > suspect.refusal().line();
        if (suspect != null && suspect.size() == rows.size() && !framesComment) throw suspect.refusal();
        if (doubt != null) throw doubt;
        if (empty == null || empty.size() != rows.size()) return new CsvTableStart(heading, rows.line());
        // Spreadsheets leave bare rows under a title, and round a table that does not start in the first column.
        boolean underTitle = heading.size() > 0 && !heading.names(rows.size()) && rows.size() > 1;
        boolean inMargin = rows.start() > 0 && options.missingValue.isEmpty();
        return new CsvTableStart(heading, empty.bare() && (underTitle || inMargin) ? rows.line() : empty.line());
    }

    private CsvTableStart startWithoutNumbers() {
        if (doubt != null) throw doubt;
        if (empty != null && (!empty.bare() || options.missingValue.isPresent())) {
            if (suspect != null) throw suspect.refusal();
            if (heading.size() == 0 || heading.size() == empty.size()) return new CsvTableStart(heading, empty.line());
        }
        if (heading.size() > 0) throw file.error(heading.line(), "the file has no row of numbers: here " + lastText);
        throw file.error(0, "the file has nothing but blank lines, comments and what the options skip");
    }

    private int firstText() {
        for (int i = rows.start(); i < rows.end(); i++) {
            String cell = rows.cell(i);
            boolean accepted = options.missingValue.isPresent() && CsvCells.isMissing(cell);
            if (!cell.isEmpty() && !accepted && !CsvCells.isNumber(cell)) return i;
        }
        return -1;
    }
}
