package org.rondo.benchmarks.messages;

import static org.rondo.benchmarks.Commands.join;
import static org.rondo.benchmarks.Commands.outputOf;
import static org.rondo.benchmarks.Commands.rondo;

import java.util.List;

/** A barrier and an 8-byte all-reduce with four ranks to a core, beside Open MPI. */
public final class CrowdedComparison {
    private CrowdedComparison() {}

    public static void main(String[] args) {
        int ranks = 4 * Runtime.getRuntime().availableProcessors();
        List<List<String>> peers = CommunicationComparison.openMpi(ranks);
        for (int round = 0; round < Round.COUNT; round++) {
            Round inC = Round.fastestOf(
                    peers.stream().map(peer -> outputOf(join(peer, "small"))).toList());
            for (String backEnd : List.of("threads", "processes")) {
                Round.of(outputOf(join(rondo(ranks, backEnd), CommunicationComparison.PROGRAM, "heap", "small")))
                        .printBeside(inC, ranks + " " + backEnd, "Open MPI");
            }
        }
    }
}
