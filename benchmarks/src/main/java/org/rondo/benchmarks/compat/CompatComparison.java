package org.rondo.benchmarks.compat;

import java.util.List;
import java.util.stream.Stream;
import org.rondo.benchmarks.Commands;
import org.rondo.benchmarks.Figure;

/**
 * Times package {@code mpi}, in both dialects, beside the native API on two pinned processes. Of several jobs, whose
 * number an argument may set, each case shows the one with the median ratio.
 */
public final class CompatComparison {
    private static final int JOBS = 3;

    private CompatComparison() {}

    public static void main(String[] args) {
        int jobs = args.length > 0 ? Integer.parseInt(args[0]) : JOBS;
        List<String> command = Commands.join(
                Commands.rondo(2, "processes"),
                "--bind",
                "-cp",
                System.getProperty("java.class.path"),
                TwoRanks.class.getName());
        Figure.medians(Stream.generate(() -> Commands.outputOf(command))
                        .limit(jobs)
                        .toList())
                .forEach(Figure::print);
    }
}
