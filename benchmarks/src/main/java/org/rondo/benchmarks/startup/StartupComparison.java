package org.rondo.benchmarks.startup;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Times a two-rank hello from start to exit, beside the same program in C under Open MPI's {@code mpirun}. */
public final class StartupComparison {
    private static final int ROUNDS = 11;
    private static final List<String> EXPECTED =
            List.of("Hello from rank 0 of 2", "Hello from rank 1 of 2", "The ranks add up to 1");

    private StartupComparison() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path peer = Files.createTempFile("hello", "");
        try {
            outputOf(List.of("mpicc.openmpi", "-O2", "benchmarks/src/main/c/hello.c", "-o", peer.toString()));
            List<List<String>> commands = List.of(
                    List.of("./rondo", "run", "-n", "2", "examples/Hello.java"),
                    List.of("./rondo", "run", "-n", "2", "--on", "threads", "examples/Hello.java"),
                    List.of("mpirun.openmpi", "--allow-run-as-root", "--oversubscribe", "-n", "2", peer.toString()));
            double[] medians = medianMillis(commands);
            String line = "%s\tms\t%.1f\tOpen MPI\t%.1f%n";
            System.out.printf(Locale.ROOT, line, "hello, 2 processes", medians[0], medians[2]);
            System.out.printf(Locale.ROOT, line, "hello, 2 threads", medians[1], medians[2]);
        } finally {
            Files.deleteIfExists(peer);
        }
    }

    /** The commands take turns, after one run each that fills the caches. */
    private static double[] medianMillis(List<List<String>> commands) throws IOException, InterruptedException {
        for (List<String> command : commands) millis(command);
        double[][] times = new double[commands.size()][ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            for (int i = 0; i < times.length; i++) times[i][round] = millis(commands.get(i));
        }
        return Arrays.stream(times)
                .mapToDouble(rounds -> Arrays.stream(rounds).sorted().toArray()[ROUNDS / 2])
                .toArray();
    }

    private static double millis(List<String> command) throws IOException, InterruptedException {
        long start = System.nanoTime();
        String output = outputOf(command);
        long nanos = System.nanoTime() - start;
        if (!output.lines().sorted().toList().equals(EXPECTED)) {
            throw new IllegalStateException(command + " printed:\n" + output);
        }
        return (double) nanos / 1e6;
    }

    private static String outputOf(List<String> command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) throw new IllegalStateException(command + " failed:\n" + output);
        return output;
    }
}
