package org.rondo.tests.compat;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import mpi.Intracomm;
import mpi.MPI;

/** A program with the habits of real ones, which the standard does not promise to support. */
public final class Habits {
    private Habits() {}

    public static void main(String[] args) throws InterruptedException {
        boolean before = MPI.Initialized();
        String[] rest = MPI.initThread(MPI.THREAD_FUNNELED, 0, args);
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.Rank();
        int other = 1 - rank;

        // Both send first, as much as MPJ Express buffers.
        int count = 30_000;
        int[] data = Fixture.partOf(rank, count);
        world.Send(data, 0, count, MPI.INT, other, 0);
        world.Recv(data, 0, count, MPI.INT, other, 0);
        Fixture.equal(data, Fixture.partOf(other, count));

        // Nobody waits for these sends, and the first one's array is used again at once.
        int many = 1_000_000;
        int[] large = Fixture.partOf(rank, many);
        if (rank == 0) {
            world.Isend(large, 0, many, MPI.INT, 1, 1);
            Arrays.fill(large, 0);
            world.iSend(IntBuffer.wrap(data), count, MPI.INT, 1, 2);
        } else {
            Thread.sleep(100);
            world.Recv(large, 0, many, MPI.INT, 0, 1);
            Fixture.equal(large, Fixture.partOf(0, many));
            world.recv(data, count, MPI.INT, 0, 2);
            Fixture.equal(data, Fixture.partOf(1, count));
        }
        MPI.Finalize();

        // One rank's exit does not cut the other short.
        if (rank == 1) Thread.sleep(200);
        System.out.println(world.Rank() + " " + List.of(args) + List.of(rest) + " " + before + " " + MPI.isFinalized());
        System.exit(0);
    }
}
