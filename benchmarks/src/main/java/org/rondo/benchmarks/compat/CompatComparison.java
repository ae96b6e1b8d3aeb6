package org.rondo.benchmarks.compat;

import org.rondo.benchmarks.Commands;

/** Times package {@code mpi}, in both dialects, beside the native API on two pinned processes. */
public final class CompatComparison {
    private CompatComparison() {}

    public static void main(String[] args) {
        System.out.print(Commands.outputOf(Commands.join(
                Commands.rondo(2, "processes"),
                "--bind",
                "-cp",
                System.getProperty("java.class.path"),
                TwoRanks.class.getName())));
    }
}
