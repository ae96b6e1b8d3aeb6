package org.rondo.trace;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Text in columns: the first flush left, the others flush right. */
final class Table {
    private static final String[] BYTE_UNITS = {"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};

    private final List<String[]> rows = new ArrayList<>();
    private final int[] widths;

    Table(String... headings) {
        widths = new int[headings.length];
        add(headings);
    }

    void add(String... cells) {
        rows.add(cells);
        for (int column = 0; column < cells.length; column++) {
            widths[column] = Math.max(widths[column], cells[column].length());
        }
    }

    /** After an empty line; nothing if it has only its headings. */
    void appendTo(List<String> lines) {
        if (rows.size() == 1) return;
        lines.add("");
        for (String[] cells : rows) {
            StringBuilder line = new StringBuilder(cells[0]).repeat(' ', widths[0] - cells[0].length());
            for (int column = 1; column < cells.length; column++) {
                line.repeat(' ', 2 + widths[column] - cells[column].length()).append(cells[column]);
            }
            lines.add(line.toString());
        }
    }

    static String time(long nanos) {
        if (nanos >= 1_000_000_000) return String.format(Locale.ROOT, "%.2f s", nanos / 1e9);
        if (nanos >= 1_000_000) return String.format(Locale.ROOT, "%.1f ms", nanos / 1e6);
        return String.format(Locale.ROOT, "%.1f us", nanos / 1e3);
    }

    static String bytes(long bytes) {
        if (bytes < 1024) return bytes + " B";
        int unit = (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes)) / 10;
        return String.format(Locale.ROOT, "%.1f %s", (double) bytes / (1L << (10 * unit)), BYTE_UNITS[unit - 1]);
    }

    static String percent(long part, long whole) {
        return Math.round(100.0 * part / Math.max(1, whole)) + "%";
    }
}
