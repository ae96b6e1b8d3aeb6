package org.rondo.tests.simulate;

import java.util.concurrent.locks.LockSupport;
import mpi.MPI;
import mpi.Request;
import org.rondo.Rondo;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.mesh.Workgroup;

/** Whole programs for the command's options. */
public final class Scenes {
    private Scenes() {}

    /** Counts its runs in a static field, echoes a line, and fails if asked to and rank 2 comes first. */
    public static final class Native {
        private static int runs;

        private Native() {}

        public static void main(String[] args) {
            String line = IO.readln();
            Rondo.run(team -> {
                int neighbours = team.node().size();
                if (team.rank() > 0) team.send(Span.of(new int[0]), 0);
                if (team.rank() > 0) return;
                int first = team.receive(Team.ANY_SOURCE).source();
                for (int left = team.size() - 2; left > 0; left--) team.receive(Team.ANY_SOURCE);
                if (first == 2 && args.length > 0) throw new IllegalStateException(args[0]);
                System.out.println(++runs + " " + neighbours + " " + line);
            });
            System.exit(0);
        }
    }

    /** Keeps its rank in a static field, as such programs do. */
    public static final class OnMpi {
        private static int rank;

        private OnMpi() {}

        public static void main(String[] args) {
            String scene = MPI.Init(args)[0];
            rank = MPI.COMM_WORLD.Rank();
            MPI.COMM_WORLD.Barrier();
            int[] data = {rank};
            if (rank > 0) {
                Request send = MPI.COMM_WORLD.Isend(data, 0, 1, MPI.INT, 0, 0);
                if (scene.equals("free")) send.Free();
                else if (!scene.equals("forget")) send.Wait();
            } else {
                MPI.COMM_WORLD.Recv(data, 0, 1, MPI.INT, MPI.ANY_SOURCE, 0);
                int first = data[0];
                MPI.COMM_WORLD.Recv(data, 0, 1, MPI.INT, scene.equals("race") ? 2 : MPI.ANY_SOURCE, 0);
                System.out.println(first + " " + data[0]);
            }
            if (scene.equals("exit") && rank == 1) System.exit(3);
            MPI.Finalize();
            if (!scene.equals("linger")) System.exit(0);
            new Thread(() -> {
                        LockSupport.parkNanos(300_000_000);
                        System.out.println("late " + rank);
                    })
                    .start();
        }
    }

    /** Stands for a test suite. Its last rank spins on a field that only a choice will set. */
    public static final class Suite {
        private static volatile boolean received;

        private Suite() {}

        public static void main(String[] args) {
            System.out.println(Rondo.threads(5).call(team -> {
                if (team.rank() == 1) team.send(Span.of(new int[0]), 0);
                if (team.rank() == 0) received = team.receive(Team.ANY_SOURCE).source() == 1;
                if (team.rank() == 0) System.out.println("run");
                while (team.rank() == 4 && !received) Thread.onSpinWait();
                return team.node().size();
            }));
            try (Workgroup group = Workgroup.open(1, 2, 64)) {
                group.load(core -> System.out.println("core"));
                group.start();
                group.await();
            }
        }
    }
}
