package org.rondo.tests.compat;

import static org.rondo.tests.compat.Fixture.WORLD;
import static org.rondo.tests.compat.Fixture.check;
import static org.rondo.tests.compat.Fixture.equal;
import static org.rondo.tests.compat.Fixture.fails;

import mpi.MPI;

/** What a rank can ask about itself. */
final class EnvironmentChecks {
    private EnvironmentChecks() {}

    public static void threads() throws InterruptedException {
        equal(MPI.queryThread(), MPI.THREAD_MULTIPLE);
        check(MPI.isThreadMain() && MPI.isMainThread());
        int[] mainThreads = {1};
        Thread other = new Thread(
                () -> WORLD.Allreduce(new int[] {MPI.isThreadMain() ? 1 : 0}, 0, mainThreads, 0, 1, MPI.INT, MPI.SUM));
        other.start();
        other.join();
        equal(mainThreads, 0);
    }

    public static void clock(boolean mpj) throws InterruptedException {
        double start = mpj ? MPI.Wtime() : MPI.wtime();
        Thread.sleep(5);
        double seconds = (mpj ? MPI.Wtime() : MPI.wtime()) - start;
        check(seconds > 0.004 && seconds < 4);
        equal(mpj ? MPI.Wtick() : MPI.wtick(), 1e-9);
    }

    public static void theJobIsDescribed() {
        equal(MPI.INFO_ENV.get("maxprocs"), Integer.toString(WORLD.getSize()));
        equal(MPI.INFO_ENV.get("host"), MPI.getProcessorName());
        equal(MPI.INFO_ENV.get("wdir"), System.getProperty("user.dir"));
        equal(MPI.INFO_ENV.get("arch"), System.getProperty("os.arch"));
        equal(MPI.INFO_ENV.get("command"), "java");
    }

    public static void names() {
        check(MPI.isInitialized() && MPI.Initialized() && !MPI.isFinalized());
        fails(MPI.ERR_OTHER, () -> MPI.Init(new String[0]));
        check(!MPI.getProcessorName().isBlank());
        equal(MPI.Get_processor_name(), MPI.getProcessorName());
        equal(
                new Object[] {
                    MPI.getLibVersion(),
                    MPI.getVersion().getVersion(),
                    MPI.getVersion().getSubVersion()
                },
                new Object[] {"Rondo", 3, 1});
        MPI.pControl(1, null);
    }
}
