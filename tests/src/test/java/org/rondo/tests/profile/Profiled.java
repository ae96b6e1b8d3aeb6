package org.rondo.tests.profile;

import java.io.IOException;
import mpi.MPI;
import org.rondo.DataType;
import org.rondo.Rondo;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.Window;

/** The programs that {@link LaunchedProfileTest} launches. */
public final class Profiled {
    static final int SLOW_RANK = 1;

    private Profiled() {}

    public static void main(String[] args) throws Exception {
        if (args[0].equals("work")) work(Boolean.parseBoolean(args[1]));
        else Rondo.run(team -> breakDown(team, args[0]));
    }

    private static void work(boolean withPackageMpi) throws Exception {
        Rondo.run(team -> Traffic.run(team, 0));
        Rondo.run(team -> {
            Traffic.run(team, 1);
            try (Window window = team.window(DataType.LONG, 4)) {
                window.put(Span.of(new long[4]), (team.rank() + 1) % team.size(), 0);
                window.fence();
            }
            try (var _ = team.region("work")) {
                if (team.rank() == SLOW_RANK) Thread.sleep(200);
            }
            team.barrier();
        });
        if (!withPackageMpi) return;
        MPI.Init(new String[0]);
        MPI.COMM_WORLD.allReduce(new int[5], new int[5], 5, MPI.INT, MPI.SUM);
        MPI.Finalize();
    }

    /** Rank 1 meets its end inside a region, while rank 0 waits for it. */
    private static void breakDown(Team team, String how) throws IOException, InterruptedException {
        try (var _ = team.region("doomed")) {
            if (team.rank() == 0) team.sendReceive(Span.of(new int[3]), 1, 5, Span.of(new int[3]), 1, 6);
            team.receive(0, 5);
            switch (how) {
                case "kill" -> new ProcessBuilder("sh", "-c", "kill -KILL $PPID").start();
                case "abort" -> team.abort(7);
                default -> IO.println("stuck");
            }
            Thread.sleep(60_000);
        }
    }
}
