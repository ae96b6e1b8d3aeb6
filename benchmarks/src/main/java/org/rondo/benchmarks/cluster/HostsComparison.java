package org.rondo.benchmarks.cluster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.rondo.benchmarks.Commands;
import org.rondo.benchmarks.Duel;
import org.rondo.benchmarks.Figure;
import org.rondo.benchmarks.TimedJob;

/**
 * One rank on each of two hosts, which are network namespaces, beside C on the same library. The arguments choose among
 * the {@link Library}s. It needs root.
 */
public final class HostsComparison {
    private static final String ON_FIRST_HOST = "rondo.benchmarks.onFirstHost";
    private static final String LARGE = "heap allreduce " + (1 << 20);
    private static final int LARGE_ROUNDS = 40;

    /** As the command does, since otherwise both ranks would take the machine's first core. */
    private static final Map<String, String> ENVIRONMENT = Map.of(
            "OMPI_ALLOW_RUN_AS_ROOT", "1",
            "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1",
            "OMPI_MCA_hwloc_base_binding_policy", "none",
            "PRTE_MCA_hwloc_default_binding_policy", "none");

    private HostsComparison() {}

    public static void main(String[] args) throws IOException {
        if (!Boolean.getBoolean(ON_FIRST_HOST)) {
            List<String> again = List.of(
                    "benchmarks/on-test-cluster",
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-D" + ON_FIRST_HOST + "=true",
                    "-cp",
                    System.getProperty("java.class.path"),
                    HostsComparison.class.getName());
            System.out.println(Commands.outputOf(Commands.join(again, (Object[]) args)));
            return;
        }
        for (Library library : Library.runsOf(List.of(args))) {
            try (var rondo = Duel.start(library.inRondo("--hosts", "a,b"), ENVIRONMENT);
                    var inC = Duel.start(library.inC("-host", "a,b"), ENVIRONMENT)) {
                String peer = "C on " + library.label();
                Duel.fight(TimedRank.duels(rondo, inC, peer, ", " + library.label()));
                new Figure(
                                "bytes on the link, allreduce 1 MiB, " + library.label(),
                                "MiB",
                                traffic(rondo),
                                peer,
                                traffic(inC))
                        .print();
            }
        }
    }

    /** Of one round, both ways. A timed batch comes after half as many rounds, and one more. */
    private static double traffic(TimedJob job) throws IOException {
        long before = bytesOnLink();
        job.seconds(LARGE, LARGE_ROUNDS);
        return (bytesOnLink() - before) / (1.5 * LARGE_ROUNDS + 1) / (1 << 20);
    }

    private static long bytesOnLink() throws IOException {
        long bytes = 0;
        for (String counter : List.of("tx_bytes", "rx_bytes")) {
            bytes += Long.parseLong(Files.readString(Path.of("/sys/class/net/eth0/statistics", counter))
                    .strip());
        }
        return bytes;
    }
}
