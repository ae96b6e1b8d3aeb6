package org.rondo.benchmarks.messages;

import static java.util.Objects.requireNonNull;
import static org.rondo.benchmarks.Commands.compile;
import static org.rondo.benchmarks.Commands.join;
import static org.rondo.benchmarks.Commands.rondo;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.rondo.benchmarks.Duel;
import org.rondo.benchmarks.TimedJob;

/** Two ranks in three modes, beside C on the fastest of four MPI set-ups in each case. */
public final class CommunicationComparison {
    static final String PROGRAM = "benchmarks/programs/RondoBench.java";

    private static final List<Mode> MODES =
            List.of(new Mode("threads", "heap"), new Mode("processes", "allocated"), new Mode("processes", "heap"));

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

    public static void main(String[] args) throws IOException {
        List<String> mpich =
                List.of("mpirun.mpich", "-n", "2", "-bind-to", "core", compile("mpicc.mpich", "mpi_bench", "-O2"));
        List<List<String>> peers =
                Stream.concat(openMpi(2).stream(), Stream.of(mpich)).toList();
        for (int run = 0; run < Round.COUNT; run++) compareWith(peers);
    }

    private static void compareWith(List<List<String>> peers) throws IOException {
        List<TimedJob> jobs = new ArrayList<>();
        try {
            String cases = "";
            for (Mode mode : MODES) {
                jobs.add(new TimedJob(join(rondo(2, mode.backEnd), PROGRAM, mode.memory), Map.of()));
                cases = requireNonNull(jobs.getLast().nextLine(), "The job has failed");
            }
            for (List<String> peer : peers) jobs.add(Duel.start(peer, Map.of()));
            Duel.fight(Stream.of(cases.split(",")).map(text -> duel(text, jobs)).toList());
        } finally {
            for (TimedJob job : jobs) job.close();
        }
    }

    /** A case is its name, its bytes and the messages of a round. The jobs are those of the modes, and then the peer's. */
    private static Duel duel(String text, List<TimedJob> jobs) {
        String[] words = text.split(" ", -1);
        String name = Round.nameOf(words[0], Long.parseLong(words[1]));
        List<Duel.Entrant> entrants = IntStream.range(0, MODES.size())
                .mapToObj(i ->
                        new Duel.Entrant(name + ", " + MODES.get(i).backEnd + ":" + MODES.get(i).memory, jobs.get(i)))
                .toList();
        return new Duel(
                "own " + words[0] + " " + words[1],
                Integer.parseInt(words[2]),
                entrants,
                "best C MPI",
                jobs.subList(MODES.size(), jobs.size()));
    }
}
