package org.rondo.benchmarks.mesh;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * Times {@link MeshRanks} on two processes and on two threads, beside {@code mesh_bench.c} on Open MPI. The three take
 * turns and each keeps its best round. Their checksums must agree.
 */
public final class MeshComparison {
    private static final int ROUNDS = 3;
    private static final List<String> BACK_ENDS = List.of("processes", "threads");

    /** The best time of each case, in the order of the output. */
    private final Map<String, double[]> best = new LinkedHashMap<>();

    private final Map<String, String> checksums = new LinkedHashMap<>();

    private MeshComparison() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path peer = Files.createTempFile("mesh_bench", "");
        MeshComparison comparison = new MeshComparison();
        try {
            String source = "benchmarks/src/main/c/mesh_bench.c";
            outputOf(List.of("mpicc.openmpi", "-O3", "-march=native", source, "-o", peer.toString()));
            List<List<String>> commands = new ArrayList<>();
            for (String backEnd : BACK_ENDS) {
                String classes = "benchmarks/target/classes";
                commands.add(List.of(
                        "./rondo", "run", "-n", "2", "--on", backEnd, "-cp", classes, MeshRanks.class.getName()));
            }
            // Of Open MPI's one-sided components, the one for shared memory is the fastest on one machine.
            commands.add(List.of(
                    "mpirun.openmpi",
                    "--allow-run-as-root",
                    "--mca",
                    "btl",
                    "self,vader",
                    "--mca",
                    "osc",
                    "sm",
                    "-n",
                    "2",
                    peer.toString()));
            for (int round = 0; round < ROUNDS; round++) {
                for (int i = 0; i < commands.size(); i++) comparison.take(i, outputOf(commands.get(i)));
            }
        } finally {
            Files.deleteIfExists(peer);
        }
        comparison.print();
    }

    private void take(int contender, String output) {
        for (String line : output.lines().toList()) {
            String[] fields = line.split("\t", -1);
            String checksum = checksums.computeIfAbsent(fields[0], _ -> fields[2]);
            if (!Objects.equals(checksum, fields[2])) {
                throw new IllegalStateException("Expected the checksum " + checksum + " in: " + line);
            }
            double[] times = best.computeIfAbsent(fields[0], _ -> new double[BACK_ENDS.size() + 1]);
            double time = Double.parseDouble(fields[1]);
            if (times[contender] == 0 || time < times[contender]) times[contender] = time;
        }
    }

    private void print() {
        best.forEach((name, times) -> {
            for (int i = 0; i < BACK_ENDS.size(); i++) {
                System.out.printf(
                        Locale.ROOT,
                        "%s, 2 %s\tns\t%.1f\tOpen MPI\t%.1f%n",
                        name,
                        BACK_ENDS.get(i),
                        times[i],
                        times[BACK_ENDS.size()]);
            }
        });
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
