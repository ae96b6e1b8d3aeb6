package org.rondo;

import java.nio.file.Path;
import org.rondo.launch.Handover;

/** The main class of the ranks of {@link Rondo#processes} and {@link Rondo#mpi}. It gets the job's folder, and whether the work has a result. */
final class ChildRank {
    private ChildRank() {}

    public static void main(String[] args) {
        Handover handover = new Handover(Path.of(args[0]));
        Rondo.run(team -> {
            try {
                Object work = handover.takeWork();
                if (Boolean.parseBoolean(args[1])) {
                    handover.leaveResult(team.rank(), ((RankFunction<?>) work).call(team));
                } else {
                    ((RankProgram) work).run(team);
                    handover.leaveResult(team.rank(), null);
                }
            } catch (Exception | Error thrown) {
                handover.leaveThrown(team.rank(), thrown);
                throw thrown;
            }
        });
        // Threads that the work has left behind do not hold up a job of threads either.
        System.out.flush();
        System.exit(0);
    }
}
