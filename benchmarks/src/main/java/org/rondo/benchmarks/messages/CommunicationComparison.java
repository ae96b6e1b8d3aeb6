package org.rondo.benchmarks.messages;

import static org.rondo.benchmarks.Commands.compile;
import static org.rondo.benchmarks.Commands.join;
import static org.rondo.benchmarks.Commands.outputOf;
import static org.rondo.benchmarks.Commands.rondo;

import java.util.List;
import java.util.stream.Stream;
import org.rondo.benchmarks.Commands;

/** Two ranks in three modes, beside C on the fastest of four MPI set-ups in each case. */
public final class CommunicationComparison {
    static final String PROGRAM = "benchmarks/programs/RondoBench.java";

    private record Mode(String backEnd, String memory) {}

    private CommunicationComparison() {}

    /** Open MPI with and without single copies, and with its collectives for shared memory. */
    static List<List<String>> openMpi(int ranks) {
        String program = compile("mpicc.openmpi", "mpi_bench", "-O2");
        List<String> plain = join(
                List.of("mpirun.openmpi", "--allow-run-as-root", "--oversubscribe"),
                "-n",
                ranks,
                "--mca",
                "btl",
                "self,vader");
        List<String> buffered = join(plain, "--mca", "btl_vader_single_copy_mechanism", "none");
        return List.of(
                join(plain, program),
                join(buffered, program),
                join(buffered, "--mca", "coll_sm_priority", 100, program));
    }

    public static void main(String[] args) {
        List<String> mpich =
                List.of("mpirun.mpich", "-n", "2", "-bind-to", "core", compile("mpicc.mpich", "mpi_bench", "-O2"));
        List<List<String>> peers =
                Stream.concat(openMpi(2).stream(), Stream.of(mpich)).toList();
        List<Mode> modes =
                List.of(new Mode("threads", "heap"), new Mode("processes", "allocated"), new Mode("processes", "heap"));

        for (int round = 0; round < Round.COUNT; round++) {
            Round inC = Round.fastestOf(peers.stream().map(Commands::outputOf).toList());
            for (Mode mode : modes) {
                Round.of(outputOf(join(rondo(2, mode.backEnd), PROGRAM, mode.memory)))
                        .printBeside(inC, mode.backEnd + ":" + mode.memory, "best C MPI");
            }
        }
    }
}
