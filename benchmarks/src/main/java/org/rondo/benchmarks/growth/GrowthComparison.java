package org.rondo.benchmarks.growth;

import static org.rondo.benchmarks.Commands.join;
import static org.rondo.benchmarks.Commands.outputOf;
import static org.rondo.benchmarks.Commands.rondo;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.rondo.benchmarks.Commands;
import org.rondo.benchmarks.Figure;

/** Runs {@link GrowingJobs} on processes. The peer of each size is the size before it. */
public final class GrowthComparison {
    private static final int USUAL_ENTRIES = 1_000_000;

    /** The steps of each series, as {@link GrowingJobs} printed them. */
    private final Map<String, List<String[]>> series = new LinkedHashMap<>();

    private GrowthComparison() {}

    public static void main(String[] args) throws IOException {
        GrowthComparison growth = new GrowthComparison();
        growth.run(2, "messages");
        growth.run(2, "queues");
        for (int ranks : new int[] {2, 8, 32, 64}) growth.run(ranks, "ranks");
        for (int entries : new int[] {USUAL_ENTRIES, 10 * USUAL_ENTRIES}) {
            Path file = writeMatrix(entries);
            growth.run(2, "file", file, entries);
            Files.delete(file);
        }
        growth.print();
    }

    private void run(int ranks, Object... arguments) {
        List<String> job =
                join(rondo(ranks, "processes"), "-cp", "benchmarks/target/classes", GrowingJobs.class.getName());
        for (String line : outputOf(join(job, arguments)).lines().toList()) {
            String[] fields = line.split("\t", -1);
            series.computeIfAbsent(fields[0], _ -> new ArrayList<>()).add(fields);
        }
    }

    private void print() {
        series.forEach((name, steps) -> {
            for (int i = 1; i < steps.size(); i++) {
                String[] now = steps.get(i);
                String[] before = steps.get(i - 1);
                new Figure(
                                name + ", " + now[1],
                                now[2],
                                Double.parseDouble(now[3]),
                                before[1],
                                Double.parseDouble(before[3]))
                        .print();
            }
        });
    }

    /** Ten entries a row, near the diagonal, each with 17 digits. */
    private static Path writeMatrix(int entries) throws IOException {
        Path file = Commands.scratch().resolve("growth.mtx");
        int rows = entries / 10;
        SplittableRandom random = new SplittableRandom(1);
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("%%MatrixMarket matrix coordinate real general\n" + rows + " " + rows + " " + entries + "\n");
            for (int entry = 0; entry < entries; entry++) {
                int row = entry / 10;
                int column = (row + 7 * (entry % 10)) % rows;
                out.write((row + 1) + " " + (column + 1) + " " + random.nextDouble(1, 2) + "\n");
            }
        }
        return file;
    }
}
