package org.rondo.benchmarks.cluster;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.rondo.benchmarks.Commands;
import org.rondo.benchmarks.Duel;
import org.rondo.benchmarks.TimedJob;

/** Two ranks of the MPI back end on one host, beside two processes. The arguments choose among the {@link Library}s. */
public final class ClusterComparison {
    private ClusterComparison() {}

    public static void main(String[] args) throws IOException {
        for (Library library : Library.runsOf(List.of(args))) {
            try (var processes = Duel.start(TimedRank.command(Commands.rondo(2, "processes")), Map.of());
                    var rondo = Duel.start(library.inRondo(), TimedJob.ENVIRONMENT)) {
                Duel.fight(TimedRank.duels(rondo, processes, "processes", ", " + library.label()));
            }
        }
    }
}
