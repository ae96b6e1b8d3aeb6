package org.rondo.benchmarks.startup;

import static org.rondo.benchmarks.Commands.compile;
import static org.rondo.benchmarks.Commands.join;
import static org.rondo.benchmarks.Commands.outputOf;
import static org.rondo.benchmarks.Commands.rondo;

import java.util.Arrays;
import java.util.List;
import org.rondo.benchmarks.Figure;

/** Times a two-rank hello from start to exit, beside the same program in C under Open MPI's {@code mpirun}. */
public final class StartupComparison {
    private static final int ROUNDS = 11;
    private static final List<String> EXPECTED =
            List.of("Hello from rank 0 of 2", "Hello from rank 1 of 2", "The ranks add up to 1");

    private StartupComparison() {}

    public static void main(String[] args) {
        String peer = compile("mpicc.openmpi", "hello", "-O2");
        double[] medians = medianMillis(List.of(
                join(rondo(2, "processes"), "examples/Hello.java"),
                join(rondo(2, "threads"), "examples/Hello.java"),
                List.of("mpirun.openmpi", "--allow-run-as-root", "--oversubscribe", "-n", "2", peer)));
        new Figure("hello, 2 processes", "ms", medians[0], "Open MPI", medians[2]).print();
        new Figure("hello, 2 threads", "ms", medians[1], "Open MPI", medians[2]).print();
    }

    /** The commands take turns, after one run each that fills the caches. */
    private static double[] medianMillis(List<List<String>> commands) {
        for (List<String> command : commands) millis(command);
        double[][] times = new double[commands.size()][ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            for (int i = 0; i < times.length; i++) times[i][round] = millis(commands.get(i));
        }
        return Arrays.stream(times)
                .mapToDouble(rounds -> Arrays.stream(rounds).sorted().toArray()[ROUNDS / 2])
                .toArray();
    }

    private static double millis(List<String> command) {
        long start = System.nanoTime();
        String output = outputOf(command);
        long nanos = System.nanoTime() - start;
        if (!output.lines().sorted().toList().equals(EXPECTED)) {
            throw new IllegalStateException(command + " printed:\n" + output);
        }
        return (double) nanos / 1e6;
    }
}
