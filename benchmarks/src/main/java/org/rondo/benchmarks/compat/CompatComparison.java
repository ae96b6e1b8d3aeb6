package org.rondo.benchmarks.compat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Times package {@code mpi}, in both dialects, beside the native API on two pinned processes. Of several jobs, whose
 * number an argument may set, each case shows the one with the median ratio.
 */
public final class CompatComparison {
    private static final int JOBS = 3;

    private record Figures(double layer, double peer) {}

    private CompatComparison() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        int jobs = args.length > 0 ? Integer.parseInt(args[0]) : JOBS;
        Map<String, List<Figures>> cases = new LinkedHashMap<>();
        for (int i = 0; i < jobs; i++) {
            for (String line : job()) {
                String[] fields = line.split("\t", -1);
                cases.computeIfAbsent(fields[0], _ -> new ArrayList<>())
                        .add(new Figures(Double.parseDouble(fields[1]), Double.parseDouble(fields[2])));
            }
        }
        cases.forEach((name, figures) -> {
            figures.sort(Comparator.comparingDouble(one -> one.layer() / one.peer()));
            Figures median = figures.get(figures.size() / 2);
            System.out.printf(Locale.ROOT, "%s\tus\t%.3f\tnative API\t%.3f%n", name, median.layer(), median.peer());
        });
    }

    private static List<String> job() throws IOException, InterruptedException {
        String classPath = System.getProperty("java.class.path");
        Process process = new ProcessBuilder(
                        "./rondo", "run", "-n", "2", "--bind", "-cp", classPath, TwoRanks.class.getName())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) throw new IllegalStateException("The job failed:\n" + output);
        return output.lines().toList();
    }
}
