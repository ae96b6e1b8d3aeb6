package org.rondo.benchmarks.mesh;

import static org.rondo.benchmarks.Commands.compile;
import static org.rondo.benchmarks.Commands.join;
import static org.rondo.benchmarks.Commands.rondo;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.rondo.benchmarks.Figure;
import org.rondo.benchmarks.TimedJob;

/**
 * Times {@link MeshRanks} on two processes and on two threads, beside {@code mesh_bench.c} on Open MPI. The speed of a
 * virtual machine's memory changes by half within seconds, so the three stay alive and take turns, batch by batch. Their
 * checksums must agree. There are several such rounds.
 */
public final class MeshComparison {
    private static final int ROUNDS = 3;

    private final Map<String, List<Figure>> figures = new LinkedHashMap<>();

    private MeshComparison() {}

    public static void main(String[] args) throws IOException {
        // Of Open MPI's one-sided components, the one for shared memory is the fastest on one machine.
        List<String> peer = join(
                List.of("mpirun.openmpi --mca btl self,vader --mca osc sm -n 2".split(" ", -1)),
                compile("mpicc.openmpi", "mesh_bench", "-O3", "-march=native"));
        MeshComparison comparison = new MeshComparison();
        for (int round = 0; round < ROUNDS; round++) comparison.runRound(peer);
        comparison.figures.values().forEach(ofCase -> ofCase.forEach(Figure::print));
    }

    private void runRound(List<String> peer) throws IOException {
        try (TimedJob processes = start("processes");
                TimedJob threads = start("threads");
                TimedJob inC = new TimedJob(peer, TimedJob.ENVIRONMENT)) {
            List<TimedJob> jobs = List.of(processes, threads, inC);
            List<List<String>> results = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
            boolean more = true;
            for (int i = 0; i < jobs.size(); i++) more &= awaitReady(jobs.get(i), results.get(i));
            while (more) {
                for (int i = 0; i < jobs.size(); i++) {
                    jobs.get(i).order("");
                    more &= awaitReady(jobs.get(i), results.get(i));
                }
            }
            for (int line = 0; line < results.getLast().size(); line++) {
                take("processes", results.get(0).get(line), results.getLast().get(line));
                take("threads", results.get(1).get(line), results.getLast().get(line));
            }
        }
    }

    private static TimedJob start(String backEnd) throws IOException {
        return new TimedJob(
                join(rondo(2, backEnd), "-cp", "benchmarks/target/classes", MeshRanks.class.getName()),
                TimedJob.ENVIRONMENT);
    }

    /** Returns false if the job has ended. */
    private static boolean awaitReady(TimedJob job, List<String> results) throws IOException {
        for (String line = job.nextLine(); line != null; line = job.nextLine()) {
            if (line.equals(MeshRanks.READY)) return true;
            results.add(line);
        }
        return false;
    }

    private void take(String backEnd, String result, String resultOfC) {
        String[] ours = result.split("\t", -1);
        String[] theirs = resultOfC.split("\t", -1);
        if (!ours[0].equals(theirs[0]) || !ours[2].equals(theirs[2])) {
            throw new IllegalStateException("The results differ:\n" + result + "\n" + resultOfC);
        }
        String name = ours[0] + ", " + backEnd;
        figures.computeIfAbsent(name, _ -> new ArrayList<>())
                .add(new Figure(name, "ns", Double.parseDouble(ours[1]), "Open MPI", Double.parseDouble(theirs[1])));
    }
}
