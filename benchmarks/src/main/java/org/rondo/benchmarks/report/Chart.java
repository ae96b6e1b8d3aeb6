package org.rondo.benchmarks.report;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.rondo.benchmarks.Figure;

/** Draws ratios as bars in SVG, with a line where Rondo and its peer are level. */
final class Chart {
    private static final List<String> COLOURS = List.of("#0072b2", "#009e73", "#e69f00");
    private static final int TOP = 64;
    private static final int LABEL_CHARACTER = 7;
    private static final int LEVEL = 380;
    private static final double LONGEST_RATIO = 1.5;
    private static final int BAR = 9;
    private static final int GAP = 6;

    private final StringBuilder svg = new StringBuilder();

    private Chart() {}

    static String draw(String title, Results results) {
        List<String> modes = results.modes();
        int left = 20
                + LABEL_CHARACTER
                        * results.rows().keySet().stream()
                                .mapToInt(String::length)
                                .max()
                                .orElse(0);
        int rowHeight = BAR * modes.size() + GAP;
        int bottom = TOP + rowHeight * results.rows().size();
        Chart chart = new Chart();
        chart.add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif'>",
                left + (int) (LONGEST_RATIO * LEVEL) + 40, bottom + 24);
        chart.add("<rect width='100%%' height='100%%' fill='white'/>");
        chart.text(10, 22, 15, "start", title + " (shorter is faster)");
        for (int mode = 0; mode < modes.size() && !modes.get(mode).isEmpty(); mode++) {
            chart.bar(left + 170 * mode, 38, BAR, mode);
            chart.text(left + 170 * mode + 14, 46, 12, "start", modes.get(mode));
        }
        chart.add("<path d='M%d %dV%d' stroke='black' stroke-dasharray='3'/>", left + LEVEL, TOP - GAP, bottom);
        chart.text(left + LEVEL, bottom + 15, 12, "middle", "the peer's time");
        int y = TOP;
        for (Map.Entry<String, List<Figure>> row : results.rows().entrySet()) {
            chart.text(left - 8, y + (rowHeight - GAP) / 2 + 4, 12, "end", row.getKey());
            for (int mode = 0; mode < row.getValue().size(); mode++) {
                double ratio = row.getValue().get(mode).ratio();
                int length = (int) Math.round(LEVEL * Math.min(ratio, LONGEST_RATIO));
                chart.bar(left, y + BAR * mode, length, mode);
                chart.text(left + length + 3, y + BAR * (mode + 1) - 1, BAR, "start", Results.ratio(ratio));
            }
            y += rowHeight;
        }
        return chart.svg + "</svg>\n";
    }

    private void bar(int x, int y, int length, int mode) {
        add("<rect x='%d' y='%d' width='%d' height='%d' fill='%s'/>", x, y, length, BAR - 1, COLOURS.get(mode));
    }

    private void text(int x, int y, int size, String anchor, String text) {
        add(
                "<text x='%d' y='%d' font-size='%d' text-anchor='%s'>%s</text>",
                x, y, size, anchor, text.replace("&", "&amp;").replace("<", "&lt;"));
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
    private void add(String format, Object... values) {
        svg.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
