package org.rondo.benchmarks.cluster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.rondo.benchmarks.Figure;

/**
 * Ping-pong and all-reduce on two ranks of the MPI back end, beside C on the same library. The arguments choose among
 * the libraries that {@code .ci/install-mpi} installs; the default is all.
 *
 * <p>A virtual machine's cores move nearer and further within seconds, which doubles the time of a message. So both jobs
 * stay alive and take turns of a few milliseconds, and each line shows the turn with the median ratio.
 */
public final class ClusterComparison {
    private static final int TURNS = 15;
    private static final double BATCH_SECONDS = 0.004;
    private static final String CONDA = System.getenv().getOrDefault("RONDO_TEST_MPI", "/opt/rondo-mpi");

    private record Library(String name, String label, String compiler, String launcher) {}

    private static final List<Library> LIBRARIES = List.of(
            new Library("openmpi4", "Open MPI 4.1", "mpicc.openmpi", "mpiexec.openmpi"),
            new Library("mpich4", "MPICH 4.0", "mpicc.mpich", "mpiexec.mpich"),
            new Library("openmpi5", "Open MPI 5", CONDA + "/openmpi5/bin/mpicc", CONDA + "/openmpi5/bin/mpiexec"),
            new Library("mpich5", "MPICH 5", CONDA + "/mpich5/bin/mpicc_abi", CONDA + "/mpich5/bin/mpiexec"));

    private record Turn(double rondo, double inC) {}

    private ClusterComparison() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        List<String> known = LIBRARIES.stream().map(Library::name).toList();
        if (!known.containsAll(List.of(args))) throw new IllegalArgumentException("The libraries are " + known);
        Path peer = Files.createTempFile("mpi_bench", "");
        try {
            for (Library library : LIBRARIES) {
                if (args.length == 0 || List.of(args).contains(library.name)) compare(library, peer.toString());
            }
        } finally {
            Files.deleteIfExists(peer);
        }
    }

    private static void compare(Library library, String peer) throws IOException, InterruptedException {
        String runPath = "-Wl,-rpath," + CONDA + "/" + library.name + "/lib";
        TimedJob.run(List.of(library.compiler, "-O2", "benchmarks/src/main/c/mpi_bench.c", "-o", peer, runPath));
        List<String> java = new ArrayList<>(List.of("./rondo", "run", "--on", "mpi", "-n", "2", "--mpiexec"));
        java.addAll(List.of(library.launcher, "-cp", System.getProperty("java.class.path"), TimedRank.class.getName()));
        try (var rondo = new TimedJob(java);
                var inC = new TimedJob(List.of(library.launcher, "-n", "2", peer))) {
            for (String name : TimedRank.CASES) {
                for (int bytes : TimedRank.SIZES) {
                    for (String memory : TimedRank.MEMORIES) {
                        Turn turn = medianTurn(rondo, inC, memory + " " + name + " " + bytes);
                        double toMicros = name.equals("pingpong") ? 0.5e6 : 1e6;
                        System.out.printf(
                                Locale.ROOT,
                                "%s %s, %s, %s\tus\t%.3f\tC on %s\t%.3f%n",
                                name,
                                Figure.size(bytes),
                                memory,
                                library.label,
                                turn.rondo * toMicros,
                                library.label,
                                turn.inC * toMicros);
                    }
                }
            }
        }
    }

    private static Turn medianTurn(TimedJob rondo, TimedJob inC, String order) throws IOException {
        int rounds = (int) (BATCH_SECONDS / inC.seconds(order, 4)) + 1;
        rounds = (int) (BATCH_SECONDS / inC.seconds(order, rounds)) + 1;
        List<Turn> turns = new ArrayList<>();
        while (turns.size() < TURNS) turns.add(new Turn(rondo.seconds(order, rounds), inC.seconds(order, rounds)));
        turns.sort(Comparator.comparingDouble(turn -> turn.rondo / turn.inC));
        return turns.get(TURNS / 2);
    }
}
