package org.rondo.mesh;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rondo.Grid;
import org.rondo.RankFailedException;
import org.rondo.Rondo;
import org.rondo.RondoException;
import org.rondo.Team;
import org.rondo.TimeLimitException;
import org.rondo.bridge.Bridge;
import org.rondo.fault.CallSite;
import org.rondo.fault.Reports;
import org.rondo.fault.Wait;

/** One run of a workgroup: a job of threads, which a thread of its own supervises so that the host can go on. */
final class Launch {
    private final MeshMemory memory;
    private final @Nullable CoreProgram[] programs;
    private final AtomicReferenceArray<@Nullable Thread> threads;
    private final Thread supervisor =
            Thread.ofPlatform().name("rondo-workgroup").daemon().unstarted(this::supervise);

    private volatile boolean over;
    private volatile @Nullable Throwable failure;

    Launch(MeshMemory memory, @Nullable CoreProgram[] programs) {
        this.memory = memory;
        this.programs = programs.clone();
        this.threads = new AtomicReferenceArray<>(programs.length);
    }

    void start() {
        supervisor.start();
    }

    private void supervise() {
        try {
            Bridge.neverSimulated(Rondo.threads(programs.length)).run(this::runCore);
        } catch (Throwable thrown) {
            failure = thrown;
        } finally {
            over = true;
        }
    }

    private void runCore(Team team) throws Exception {
        threads.set(team.rank(), Thread.currentThread());
        Grid grid = team.grid(memory.rows, memory.columns);
        CoreProgram program = programs[team.rank()];
        team.barrier();
        if (program != null) program.run(new Core(memory, this, grid));
    }

    /** Throws once the run is over for a core. One that polls memory would otherwise never notice its interrupt. */
    void checkRunning(int rank) {
        if (over || Thread.currentThread().isInterrupted()) {
            throw new IllegalStateException("The run of " + memory.nameOf(rank) + " has ended, or it was interrupted");
        }
    }

    boolean isOver() {
        return over;
    }

    /** Waits for the cores, and throws what made them fail. Past a limit, it stops them. */
    void await(@Nullable Duration limit) {
        try {
            if (limit == null) {
                supervisor.join();
            } else if (!supervisor.join(limit)) {
                List<Wait> places = IntStream.range(0, programs.length)
                        .mapToObj(this::locate)
                        .toList();
                if (stop())
                    throw new TimeLimitException(
                            Reports.timeLimit(limit, places).message());
            }
        } catch (InterruptedException interrupt) {
            stop();
            Thread.currentThread().interrupt();
        }
        rethrow();
    }

    private Wait locate(int rank) {
        Thread thread = threads.get(rank);
        return thread == null ? Wait.of(Wait.Kind.OTHER, "starting") : CallSite.of(thread);
    }

    /** Ends the run, and returns whether that is what ended it, and not the cores' own success or failure. */
    boolean stop() {
        supervisor.interrupt();
        boolean interrupted = false;
        while (supervisor.isAlive()) {
            try {
                supervisor.join();
            } catch (InterruptedException again) {
                interrupted = true;
            }
        }
        if (interrupted) Thread.currentThread().interrupt();
        Throwable thrown = failure;
        return thrown != null && thrown.getClass() == RondoException.class && thrown.getCause() == null;
    }

    void rethrow() {
        switch (failure) {
            case null -> {}
            case RankFailedException failed ->
                throw new RankFailedException(
                        "The program of " + memory.nameOf(failed.rank()) + " failed. " + failed.getMessage(),
                        failed.rank(),
                        failed.status(),
                        failed.getCause());
            case RuntimeException other -> throw other;
            case Throwable other -> throw new RondoException("The workgroup could not run", other);
        }
    }

    /** Throws if a core of this run, which has ended, ignored its interrupt and so may still write to memory. */
    void checkStopped() {
        for (int rank = 0; rank < programs.length; rank++) {
            Thread thread = threads.get(rank);
            if (thread != null && thread.isAlive()) {
                throw new IllegalStateException(
                        "The last program of " + memory.nameOf(rank) + " ignored its interrupt" + " and still runs"
                                + CallSite.at(locate(rank).site()) + ". Close this workgroup and open another.");
            }
        }
    }
}
