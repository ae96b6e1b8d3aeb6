package org.rondo.benchmarks;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** One measurement of Rondo and of what it is compared with. Both are costs, so lower is better. */
public record Figure(String name, String unit, double rondo, String peerName, double peer) {
    public static Figure parse(String line) {
        String[] fields = line.split("\t", -1);
        if (fields.length != 5) throw new IllegalArgumentException("Not a figure: " + line);
        return new Figure(
                fields[0], fields[1], Double.parseDouble(fields[2]), fields[3], Double.parseDouble(fields[4]));
    }

    public static Figure median(List<Figure> figures) {
        return figures.stream()
                .sorted(Comparator.comparingDouble(Figure::ratio))
                .toList()
                .get(figures.size() / 2);
    }

    /** Such as {@code 64 KiB}. */
    public static String size(long bytes) {
        String[] units = {"B", "KiB", "MiB", "GiB"};
        int unit = Math.min(Long.numberOfTrailingZeros(bytes) / 10, units.length - 1);
        return (bytes >> (10 * unit)) + " " + units[unit];
    }

    public double ratio() {
        return rondo / peer;
    }

    public void print() {
        System.out.printf(Locale.ROOT, "%s\t%s\t%.4f\t%s\t%.4f%n", name, unit, rondo, peerName, peer);
    }
}
