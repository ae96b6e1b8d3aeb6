package org.rondo.benchmarks.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.rondo.benchmarks.Figure;

/** The figures of one subject, as rows of cases with one figure for each mode. */
final class Results {
    private final Map<String, List<Figure>> rows = new LinkedHashMap<>();
    private final List<String> modes = new ArrayList<>();

    Results(List<Figure> figures, boolean hasModes) {
        for (Figure figure : figures) {
            int comma = figure.name().lastIndexOf(", ");
            String mode = hasModes ? figure.name().substring(comma + 2) : "";
            if (!modes.contains(mode)) modes.add(mode);
            rows.computeIfAbsent(hasModes ? figure.name().substring(0, comma) : figure.name(), _ -> new ArrayList<>())
                    .add(figure);
        }
    }

    Map<String, List<Figure>> rows() {
        return rows;
    }

    /** A single empty name if the subject has no modes. */
    List<String> modes() {
        return modes;
    }

    String markdown() {
        return modes.getFirst().isEmpty() ? plainTable() : tableOfModes();
    }

    private String plainTable() {
        StringBuilder table =
                new StringBuilder("| Case | Rondo | Beside | Its figure | Ratio |\n|---|--:|---|--:|--:|\n");
        rows.forEach((name, figures) -> {
            for (Figure figure : figures) {
                table.append(row(List.of(
                        name,
                        cost(figure.rondo(), figure),
                        figure.peerName(),
                        cost(figure.peer(), figure),
                        ratio(figure.ratio()))));
            }
        });
        return table.toString();
    }

    private String tableOfModes() {
        Figure first = rows.values().iterator().next().getFirst();
        StringBuilder table = new StringBuilder("| Case | " + first.peerName() + " " + row(modes));
        table.append("|---|").append("--:|".repeat(modes.size() + 1)).append('\n');
        rows.forEach((name, figures) -> {
            List<String> cells =
                    new ArrayList<>(List.of(name, cost(figures.getFirst().peer(), figures.getFirst())));
            for (Figure figure : figures) cells.add(ratio(figure.ratio()));
            table.append(row(cells));
        });
        List<String> means = new ArrayList<>(List.of("**Geometric mean**", ""));
        for (int mode = 0; mode < modes.size(); mode++) means.add("**" + ratio(geometricMean(mode)) + "**");
        return table.append(row(means)).toString();
    }

    private double geometricMean(int mode) {
        return Math.exp(rows.values().stream()
                .mapToDouble(figures -> Math.log(figures.get(mode).ratio()))
                .average()
                .orElseThrow());
    }

    private static String row(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }

    private static String cost(double value, Figure figure) {
        return BigDecimal.valueOf(value)
                        .round(new MathContext(3))
                        .stripTrailingZeros()
                        .toPlainString() + " " + figure.unit().replace("us", "µs");
    }

    static String ratio(double value) {
        return String.format(Locale.ROOT, value < 0.095 ? "%.3f" : "%.2f", value);
    }
}
