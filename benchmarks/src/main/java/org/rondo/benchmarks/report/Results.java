package org.rondo.benchmarks.report;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.rondo.benchmarks.Figure;

/** The figures of one subject, as rows of cases with one figure for each mode: the median, if it came in rounds. */
final class Results {
    private final Map<String, List<Figure>> rows = new LinkedHashMap<>();
    private final List<String> modes = new ArrayList<>();
    private final Map<String, List<Figure>> rounds;

    Results(List<Figure> figures, boolean hasModes) {
        rounds = figures.stream().collect(Collectors.groupingBy(Figure::name, LinkedHashMap::new, Collectors.toList()));
        for (Figure figure : rounds.values().stream().map(Figure::median).toList()) {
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
                        cost(figure, Figure::rondo),
                        figure.peerName(),
                        cost(figure, Figure::peer),
                        spread(ratios(figure), Results::ratio))));
            }
        });
        return table.toString();
    }

    private String tableOfModes() {
        Figure first = rows.values().iterator().next().getFirst();
        StringBuilder table = new StringBuilder("| Case | " + first.peerName() + " " + row(modes));
        table.append("|---|").append("--:|".repeat(modes.size() + 1)).append('\n');
        rows.forEach((name, figures) -> {
            List<String> cells = new ArrayList<>(List.of(name, cost(figures.getFirst(), Figure::peer)));
            for (Figure figure : figures) cells.add(spread(ratios(figure), Results::ratio));
            table.append(row(cells));
        });
        List<String> means = new ArrayList<>(List.of("**Geometric mean**", ""));
        for (int mode = 0; mode < modes.size(); mode++)
            means.add("**" + spread(geometricMeans(mode), Results::ratio) + "**");
        return table.append(row(means)).toString();
    }

    private double[] ratios(Figure figure) {
        return ofEachRound(figure, Figure::ratio);
    }

    private double[] ofEachRound(Figure figure, ToDoubleFunction<Figure> value) {
        return requireNonNull(rounds.get(figure.name())).stream()
                .mapToDouble(value)
                .toArray();
    }

    /** One for each round. */
    private double[] geometricMeans(int mode) {
        List<double[]> cases =
                rows.values().stream().map(figures -> ratios(figures.get(mode))).toList();
        return IntStream.range(0, cases.getFirst().length)
                .mapToDouble(round -> Math.exp(cases.stream()
                        .mapToDouble(ratios -> Math.log(ratios[round]))
                        .average()
                        .orElseThrow()))
                .toArray();
    }

    /** The median, with the range unless all read the same. */
    private static String spread(double[] values, DoubleFunction<String> format) {
        List<String> sorted = Arrays.stream(values).sorted().mapToObj(format).toList();
        String median = sorted.get(sorted.size() / 2);
        return sorted.getFirst().equals(sorted.getLast())
                ? median
                : median + " (" + sorted.getFirst() + "–" + sorted.getLast() + ")";
    }

    private static String row(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }

    private String cost(Figure figure, ToDoubleFunction<Figure> contender) {
        return spread(ofEachRound(figure, contender), Results::threeDigits) + " "
                + figure.unit().replace("us", "µs");
    }

    private static String threeDigits(double value) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(3))
                .stripTrailingZeros()
                .toPlainString();
    }

    static String ratio(double value) {
        return String.format(Locale.ROOT, value < 0.095 ? "%.3f" : "%.2f", value);
    }
}
