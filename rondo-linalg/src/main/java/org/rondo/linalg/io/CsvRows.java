package org.rondo.linalg.io;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import java.io.InputStream;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** A cursor over the rows of a CSV file, less the blank lines, the comments, and what the options skip. */
final class CsvRows extends CsvCallbackHandler<CsvRows> {
    private static final int LONGEST_CELL = 1 << 20;
    private static final int CELLS_IN_MESSAGE = 64;

    /** Leaves room for the matrix, and for characters that take two bytes. */
    private static final long LARGEST_ROW_BYTES = Math.min(Runtime.getRuntime().maxMemory() / 3, Integer.MAX_VALUE);

    private final InputFile file;
    private final CsvOptions options;
    private final char separator;
    private final Iterator<CsvRows> records;

    private final List<String> cells = new CsvCellList();
    private long line;
    private long characters;
    private long rowBytes;
    private int columnsSeen;
    private int quotedColumns;
    private String firstColumn = "";
    private boolean firstColumnIsQuoted;
    private String lastColumn = "";
    private boolean bare;
    private boolean inComment;
    private int start;
    private int end;

    private long lastCommentLine;
    private boolean hasSeenWideRow;

    CsvRows(InputFile file, InputStream bytes, CsvOptions options, char separator) {
        this.file = file;
        this.options = options;
        this.separator = separator;
        CsvReader<CsvRows> reader = CsvReader.builder()
                .detectBomHeader(true)
                .fieldSeparator(separator)
                .trimWhitespacesAroundQuotes(separator != ' ')
                .allowUnclosedQuote(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(LONGEST_CELL)
                .build(this, bytes);
        try {
            reader.skipLines(options.skippedLines);
        } catch (CsvParseException _) {
            throw file.error(0, "the file has fewer than the " + options.skippedLines + " lines to skip");
        }
        this.records = reader.iterator();
    }

    /** Moves to the next row, if there is one. */
    boolean next() {
        try {
            while (records.hasNext()) {
                records.next();
                if (isComment()) {
                    lastCommentLine = line;
                } else if (!bare || columnsSeen > 1) {
                    hasSeenWideRow = hasSeenWideRow
                            || (end > 1 && CsvCells.isNumber(cell(start)) && CsvCells.isNumber(cell(end - 1)));
                    return true;
                }
            }
            return false;
        } catch (CsvParseException e) {
            switch (e.getCause()) {
                case MatrixFileException refusal -> throw refusal;
                case OutOfMemoryError _ -> throw oversized();
                case Error error -> throw error;
                case null, default ->
                    throw error("a quote is misplaced or never closed, or a cell is longer than " + LONGEST_CELL
                            + " characters");
            }
        }
    }

    /** Returns a cell without its quotes and surrounding spaces. */
    String cell(int index) {
        return cells.get(index);
    }

    Stream<String> filledCells() {
        return cells.subList(start, end).stream().filter(cell -> !cell.isEmpty());
    }

    /** The file's first column, even if it is skipped. */
    String firstColumn() {
        return firstColumn;
    }

    boolean firstColumnIsQuoted() {
        return firstColumnIsQuoted;
    }

    int quotedColumns() {
        return quotedColumns;
    }

    /** Whether the line has nothing but separators: no quotes, and nothing in a skipped column. */
    boolean isBare() {
        return bare;
    }

    /** Whether the row was refused for its size. */
    boolean isOversized() {
        return rowBytes > LARGEST_ROW_BYTES;
    }

    /** The latest line that held only a comment, or 0. */
    long lastCommentLine() {
        return lastCommentLine;
    }

    int size() {
        return cells.size();
    }

    /** The first cell that is not empty. */
    int start() {
        return start;
    }

    /** One past the last cell that is not empty. */
    int end() {
        return end;
    }

    /** Whether the separator occurs in this row. */
    boolean isSplit() {
        return columnsSeen > 1;
    }

    /** The row's cells, for a message. */
    String text() {
        return String.join(
                String.valueOf(separator),
                cells.stream()
                        .limit(CELLS_IN_MESSAGE)
                        .map(cell -> cell.substring(0, Math.min(cell.length(), CELLS_IN_MESSAGE + 1)))
                        .toList());
    }

    char separator() {
        return separator;
    }

    long line() {
        return line;
    }

    long charactersRead() {
        return characters;
    }

    /** Returns the file's column, counted from 1, that a cell came from. */
    int column(int index) {
        int column = 0;
        for (int kept = 0; kept <= index; ) {
            if (!options.skippedColumns.contains(++column)) kept++;
        }
        return column;
    }

    MatrixFileException error(String reason) {
        return file.error(line, reason);
    }

    @Override
    protected void beginRecord(long startingLine) {
        line = startingLine;
        cells.clear();
        rowBytes = 0;
        columnsSeen = quotedColumns = start = end = 0;
        firstColumn = lastColumn = "";
        firstColumnIsQuoted = inComment = false;
        bare = true;
    }

    @Override
    protected void addField(char[] buffer, int offset, int length, boolean quoted) {
        characters += length + 1;
        boolean isSpace = separator == ' ' && length == 0 && !quoted;
        rowBytes += isSpace ? 1 : length + CsvCellList.CELL_OVERHEAD_BYTES;
        if (isOversized()) throw oversized();
        if (isSpace) return;
        String cell = trimmed(buffer, offset, offset + length);
        if (inComment) {
            if (quoted && (cell.contains("\n") || cell.contains("\r"))) {
                throw error("a quote in the comment is not closed in its line");
            }
            return;
        }
        int hash = quoted ? -1 : commentStart(cell);
        if (hash >= 0) {
            inComment = true;
            if (hash == 0) return;
            cell = cell.substring(0, hash).stripTrailing();
        }
        addColumn(cell, quoted);
    }

    private void addColumn(String cell, boolean quoted) {
        if (++columnsSeen == 1) {
            firstColumn = cell;
            firstColumnIsQuoted = quoted;
        }
        lastColumn = cell;
        if (quoted) quotedColumns++;
        bare &= cell.isEmpty() && !quoted;
        if (isSkipped(columnsSeen)) return;
        cells.add(cell);
        if (!cell.isEmpty()) {
            if (end == 0) start = cells.size() - 1;
            end = cells.size();
        }
    }

    private int commentStart(String cell) {
        int hash = cell.indexOf('#');
        if (hash < 0 || startsComment(cell, hash)) return hash;
        // The first one may belong to the value, as in "#N/A # no reading".
        int later = cell.indexOf(" #", hash) + 1;
        return later > 0 && startsComment(cell, later) ? later : -1;
    }

    private boolean startsComment(String cell, int hash) {
        if (columnsSeen == 0 && hash == 0) return CsvComments.isPlain(cell, separator);
        if (isSkipped(columnsSeen + 1)) return false;
        String previous = isSkipped(columnsSeen) && end > 0 ? cell(end - 1) : lastColumn;
        return CsvComments.followsValue(cell, hash, previous, separator);
    }

    /** The comments that only the whole line can show. */
    private boolean isComment() {
        if (columnsSeen == 0) return inComment;
        if (!firstColumn.startsWith("#")) return false;
        // A spreadsheet quotes a comment that has a separator in it.
        if (firstColumnIsQuoted) return end <= (isSkipped(1) ? 0 : 1) && CsvComments.isPlain(firstColumn, ',');
        // In one column, a single word could be a damaged value.
        return (columnsSeen == 1 && firstColumn.equals("#")) || (hasSeenWideRow && CsvComments.isProse(this));
    }

    private boolean isSkipped(int column) {
        return !options.skippedColumns.isEmpty() && options.skippedColumns.contains(column);
    }

    private MatrixFileException oversized() {
        cells.clear();
        rowBytes = Long.MAX_VALUE;
        return error("the line is too long: a row may take " + (LARGEST_ROW_BYTES >> 20)
                + " MiB, if the heap has that left; raise -Xmx, or save the matrix as .npy");
    }

    @Override
    protected void setComment(char[] buffer, int offset, int length) {
        inComment = true;
    }

    @Override
    protected void setEmpty() {
        cells.clear();
    }

    @Override
    protected RecordType getRecordType() {
        return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
        return cells.size();
    }

    @Override
    protected CsvRows buildRecord() {
        return this;
    }

    private static String trimmed(char[] buffer, int from, int to) {
        while (from < to && isBlank(buffer[from])) from++;
        while (from < to && isBlank(buffer[to - 1])) to--;
        return new String(buffer, from, to - from);
    }

    private static boolean isBlank(char c) {
        return c == ' ' || c == '\t' || c == '\u00A0';
    }
}
