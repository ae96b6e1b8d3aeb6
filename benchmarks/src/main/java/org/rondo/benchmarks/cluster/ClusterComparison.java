package org.rondo.benchmarks.cluster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.rondo.benchmarks.Commands;
import org.rondo.benchmarks.Figure;
import org.rondo.benchmarks.TimedJob;

/**
 * Ping-pong and all-reduce on two ranks of the MPI back end, beside C on the same library. The arguments choose among
 * the libraries that {@code .ci/install-mpi} installs; the default is all.
 *
 * <p>A virtual machine's cores move nearer and further within seconds, which doubles the time of a message. So both jobs
 * stay alive and take turns of a few milliseconds, and each line shows the turn with the median ratio. A case's turns are
 * spread over the whole run, so that one disturbance cannot spoil most of them.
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

    private ClusterComparison() {}

    public static void main(String[] args) throws IOException {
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

    private static void compare(Library library, String peer) throws IOException {
        String runPath = "-Wl,-rpath," + CONDA + "/" + library.name + "/lib";
        Commands.outputOf(
                List.of(library.compiler, "-O2", "benchmarks/src/main/c/mpi_bench.c", "-o", peer, runPath),
                TimedJob.ENVIRONMENT);
        try (var rondo = startRondo(library, true);
                var unshared = startRondo(library, false);
                var inC = start(List.of(library.launcher, "-n", "2", peer))) {
            List<Case> cases = new ArrayList<>();
            TimedRank.forAll(
                    (memory, name, bytes) -> cases.add(new Case(rondo, "", library.label, memory, name, bytes)));
            for (int bytes : List.of(8, 65536)) {
                cases.add(new Case(unshared, ", by messages", library.label, "allocated", "allreduce", bytes));
            }
            for (int turn = 0; turn < TURNS; turn++) {
                for (Case timed : cases) timed.takeTurn(inC);
            }
            for (Case timed : cases) Figure.median(timed.turns).print();
        }
    }

    private static TimedJob startRondo(Library library, boolean sharedMemory) throws IOException {
        return start(Commands.join(
                Commands.rondo(2, "mpi"),
                "--mpiexec",
                library.launcher,
                "-Drondo.mpi.sharedMemory=" + sharedMemory,
                "-cp",
                System.getProperty("java.class.path"),
                TimedRank.class.getName()));
    }

    /** Returns once the job has warmed up, so that it disturbs no other. */
    private static TimedJob start(List<String> command) throws IOException {
        TimedJob job = new TimedJob(command);
        job.seconds("heap pingpong 8", 1);
        return job;
    }

    private static final class Case {
        private final TimedJob rondo;
        private final String order;
        private final String label;
        private final String peerName;
        private final double toMicros;
        private final List<Figure> turns = new ArrayList<>();
        private int rounds;

        Case(TimedJob rondo, String remark, String library, String memory, String name, int bytes) {
            this.rondo = rondo;
            this.order = memory + " " + name + " " + bytes;
            this.label = name + " " + Figure.size(bytes) + ", " + memory + remark + ", " + library;
            this.peerName = "C on " + library;
            this.toMicros = name.equals("pingpong") ? 0.5e6 : 1e6;
        }

        void takeTurn(TimedJob inC) throws IOException {
            if (rounds == 0) rounds = roundsOfABatch(inC, roundsOfABatch(inC, 4));
            double ours = rondo.seconds(order, rounds) * toMicros;
            turns.add(new Figure(label, "us", ours, peerName, inC.seconds(order, rounds) * toMicros));
        }

        private int roundsOfABatch(TimedJob job, int trialRounds) throws IOException {
            return (int) (BATCH_SECONDS / job.seconds(order, trialRounds)) + 1;
        }
    }
}
