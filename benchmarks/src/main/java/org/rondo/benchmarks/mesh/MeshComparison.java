package org.rondo.benchmarks.mesh;

import static org.rondo.benchmarks.Commands.compile;
import static org.rondo.benchmarks.Commands.join;
import static org.rondo.benchmarks.Commands.outputOf;
import static org.rondo.benchmarks.Commands.rondo;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.rondo.benchmarks.Figure;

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

    public static void main(String[] args) {
        List<List<String>> commands = new ArrayList<>();
        for (String backEnd : BACK_ENDS) {
            commands.add(join(rondo(2, backEnd), "-cp", "benchmarks/target/classes", MeshRanks.class.getName()));
        }
        // Of Open MPI's one-sided components, the one for shared memory is the fastest on one machine.
        String peer = compile("mpicc.openmpi", "mesh_bench", "-O3", "-march=native");
        commands.add(join(
                List.of("mpirun.openmpi --allow-run-as-root --mca btl self,vader --mca osc sm -n 2".split(" ", -1)),
                peer));
        MeshComparison comparison = new MeshComparison();
        for (int round = 0; round < ROUNDS; round++) {
            for (int i = 0; i < commands.size(); i++) comparison.take(i, outputOf(commands.get(i)));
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
                new Figure(name + ", " + BACK_ENDS.get(i), "ns", times[i], "Open MPI", times[BACK_ENDS.size()]).print();
            }
        });
    }
}
