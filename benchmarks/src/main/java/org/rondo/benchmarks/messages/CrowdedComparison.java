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
        BestTimes threads = new BestTimes();
        BestTimes processes = new BestTimes();
        BestTimes inC = new BestTimes();
        for (int round = 0; round < BestTimes.ROUNDS; round++) {
            threads.take(outputOf(join(rondo(ranks, "threads"), CommunicationComparison.PROGRAM, "heap", "small")));
            processes.take(outputOf(join(rondo(ranks, "processes"), CommunicationComparison.PROGRAM, "heap", "small")));
            for (List<String> peer : peers) inC.take(outputOf(join(peer, "small")));
        }
        threads.printBeside(inC, ranks + " threads", "Open MPI");
        processes.printBeside(inC, ranks + " processes", "Open MPI");
    }
}
