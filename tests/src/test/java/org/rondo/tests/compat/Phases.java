package org.rondo.tests.compat;

import java.nio.IntBuffer;
import mpi.MPI;
import mpi.Win;

/** A program that joins and leaves its job three times, and keeps a buffer throughout. */
public final class Phases {
    private Phases() {}

    public static void main(String[] args) {
        IntBuffer total = null;
        Runnable stale = null;
        for (int phase = 1; phase <= 3; phase++) {
            if (!MPI.Initialized()) MPI.Init(args);
            if (total == null) total = MPI.newIntBuffer(1).put(0, -1);
            if (stale != null) Fixture.fails(MPI.ERR_WIN, stale);
            Win left = WindowFixture.over(total);
            left.fence(0);
            stale = () -> WindowFixture.put(left, 0, 0, 9);
            Win win = WindowFixture.over(total);
            win.fence(0);
            win.accumulate(WindowFixture.buffer(1), 1, MPI.INT, 0, 0, 1, MPI.INT, MPI.SUM);
            win.free();
            MPI.Finalize();
            Fixture.fails(MPI.ERR_WIN, stale);
            if (MPI.COMM_WORLD.Rank() == 0) System.out.println(phase + " " + total.get(0));
        }
    }
}
