package org.rondo.linalg.io;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** A cursor over the rows of a CSV file, less the blank ones, the comments, and what the options skip. */
final class CsvRows extends CsvCallbackHandler<CsvRows> {
    private static final int LONGEST_CELL = 1 << 20;

    private final InputFile file;
    private final CsvOptions options;
    private final char separator;
    private final Iterator<CsvRows> records;

    private final List<String> cells = new ArrayList<>();
    private long line;
    private long characters;
    private int columnsSeen;
    private boolean comment;
    private int start;
    private int end;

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
                if (end > 0 && !comment) return true;
            }
            return false;
        } catch (CsvParseException e) {
            if (e.getCause() instanceof Error error) throw error;
            throw error(
                    "a quote is misplaced or never closed, or a cell is longer than " + LONGEST_CELL + " characters");
        }
    }

    /** Returns a cell without its quotes and surrounding spaces. */
    String cell(int index) {
        return cells.get(index);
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
        return String.join(String.valueOf(separator), cells);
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
        columnsSeen = start = end = 0;
        comment = false;
    }

    @Override
    protected void addField(char[] buffer, int offset, int length, boolean quoted) {
        characters += length + 1;
        if (separator == ' ' && length == 0 && !quoted) return;
        int from = offset;
        int to = offset + length;
        while (from < to && isBlank(buffer[from])) from++;
        while (from < to && isBlank(buffer[to - 1])) to--;
        // A comment needs the space, or a row that starts with a spreadsheet's #N/A would vanish.
        if (++columnsSeen == 1 && from < to && buffer[from] == '#') {
            comment = from + 1 == to ? separator == ' ' : isBlank(buffer[from + 1]);
        }
        if (!options.skippedColumns.isEmpty() && options.skippedColumns.contains(columnsSeen)) return;
        cells.add(new String(buffer, from, to - from));
        if (from < to) {
            if (end == 0) start = cells.size() - 1;
            end = cells.size();
        }
    }

    @Override
    protected void setComment(char[] buffer, int offset, int length) {
        comment = true;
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

    private static boolean isBlank(char c) {
        return c == ' ' || c == '\t' || c == '\u00A0';
    }
}
