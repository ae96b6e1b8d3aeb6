package org.rondo.launch;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.Failure;
import org.rondo.runtime.Backend;
import org.rondo.runtime.Facade;
import org.rondo.runtime.Run;
import org.rondo.shm.ControlBlock;
import org.rondo.simulate.OutsideThreads;
import org.rondo.simulate.Schedule;
import org.rondo.simulate.Trail;
import org.rondo.supervise.JobThreads;
import org.rondo.supervise.RollCall;
import org.rondo.supervise.ThreadCensus;
import org.rondo.trace.Recorder;

/** Runs the ranks of one job as threads, and watches over them from the thread that started it. */
public final class ThreadJob {
    static final String INTERRUPTED = "The job was stopped: the thread that started it was interrupted.";
    /** How long interrupted ranks get to unwind before they are abandoned. */
    private static final Duration GRACE = Duration.ofSeconds(1);

    /** A daemon, so that a rank that ignores its interrupt cannot keep the JVM alive. */
    final class RankThread extends Thread {
        private final Backend backend;

        RankThread(int rank) {
            super(group, "rondo-rank-" + rank);
            this.backend = hosting.backendOf(rank);
            if (schedule != null) schedule.noteThread(this);
            backend.supervisor().follow(this);
            setDaemon(!(launched && Boolean.getBoolean(Settings.RANKS_RUN_MAIN)));
        }

        /** The rank, if this is the job that {@code Rondo.run} started; otherwise -1. */
        int launchedRank() {
            return launched ? backend.rank() : -1;
        }

        @Override
        public void run() {
            try {
                new Run(
                                backend,
                                strict,
                                recorders.isEmpty() ? null : recorders.get(backend.rank()),
                                facade,
                                schedule == null ? null : schedule.seat(backend.rank()))
                        .execute(program);
            } catch (Throwable thrown) {
                if (!backend.supervisor().hasFailed())
                    backend.supervisor().fail(Failure.thrown(backend.rank(), thrown));
            } finally {
                if (running.decrementAndGet() == 0) LockSupport.unpark(host);
                releaseMemory();
            }
        }
    }

    private final Thread host = Thread.currentThread();
    private final JobThreads group = new JobThreads();

    private final List<RankThread> threads = new ArrayList<>();
    private final AtomicInteger running;
    /** The host and the started ranks that are not over. The last closes the memory, so an abandoned rank is safe. */
    private final AtomicInteger memoryUsers = new AtomicInteger(1);

    private final Hosting hosting;
    private @Nullable Schedule schedule;
    private final Facade.Program program;
    private final Facade facade;
    private final boolean strict;
    private final List<Recorder> recorders;
    private final boolean launched;
    private final int ranks;

    /**
     * @param launched marks the job of {@code Rondo.run}, whose ranks are those of the launcher
     * @param hosts the ranks of each simulated host, if there are any
     * @param recorders one for each rank, or none
     */
    ThreadJob(
            int ranks,
            List<Integer> hosts,
            boolean launched,
            Facade.Program program,
            Facade facade,
            boolean strict,
            List<Recorder> recorders) {
        this.ranks = ranks;
        this.launched = launched;
        this.program = program;
        this.facade = facade;
        this.strict = strict;
        this.recorders = recorders;
        ThreadCensus census =
                launched && Settings.isOnThreads() ? ThreadCensus.ofJvm(group) : ThreadCensus.ofGuest(group);
        this.running = new AtomicInteger(ranks);
        this.hosting = hosts.size() > 1 ? new SimulatedHosts(hosts, ranks, census) : new OneHost(ranks, census);
    }

    /** Has the run's choices made from a seed, and noted in a trail. */
    void seed(long seed, Trail trail, Duration patience) {
        schedule = new Schedule(
                seed, ranks, trail, patience, new OutsideThreads(group::ofProgram, group::busySharedWorker));
    }

    /** Throws IllegalArgumentException, with advice, unless a job may have so many ranks. */
    public static void checkRanks(int ranks) {
        ControlBlock.checkRanks(ranks);
    }

    /** Returns null when all ranks have returned, or else the job's failure. The limit counts from {@code startNanos}. */
    @Nullable
    Failure run(@Nullable Duration limit, long startNanos) {
        try {
            for (int rank = 0; rank < ranks; rank++) threads.add(new RankThread(rank));
            start();
            while (running.get() > 0 && hosting.failure() == null) {
                watch(limit, startNanos);
                hosting.supervise();
            }
            hosting.supervise();
            Failure failure = hosting.failure();
            if (failure != null) {
                for (Thread thread : threads) thread.interrupt();
            }
            join();
            return failure;
        } finally {
            group.end();
            hosting.freeSpans();
            releaseMemory();
        }
    }

    private void releaseMemory() {
        if (memoryUsers.decrementAndGet() == 0) hosting.close();
    }

    private void start() {
        try {
            for (Thread thread : threads) {
                memoryUsers.incrementAndGet();
                thread.start();
            }
        } catch (OutOfMemoryError refused) {
            releaseMemory();
            String report = "The system refused to start " + ranks + " threads. Use fewer ranks, or raise ulimit -u.";
            fail(new Failure(Failure.Kind.OTHER, 0, 1, report, refused));
        }
    }

    /** Waits for a while, unless it finds a reason to end the job. */
    private void watch(@Nullable Duration limit, long startNanos) {
        if (host.isInterrupted()) {
            fail(Failure.of(Failure.Kind.OTHER, 0, INTERRUPTED));
            return;
        }
        long left =
                limit == null ? Long.MAX_VALUE : TimeUnit.NANOSECONDS.convert(limit) - (System.nanoTime() - startNanos);
        if (limit != null && left <= 0) {
            fail(new RollCall(
                            limit,
                            ranks,
                            rank -> threads.get(rank).backend.supervisor().locate())
                    .await());
            return;
        }
        LockSupport.parkNanos(group, Math.min(left, hosting.periodNanos()));
    }

    private void fail(Failure failure) {
        threads.getFirst().backend.supervisor().claim(failure);
    }

    private void join() {
        boolean interrupted = false;
        long start = System.nanoTime();
        for (int rank = 0; rank < ranks; ) {
            try {
                Thread thread = threads.get(rank);
                if (thread.isAlive()) thread.join(GRACE.minusNanos(System.nanoTime() - start));
                rank++;
            } catch (InterruptedException again) {
                interrupted = true;
            }
        }
        if (interrupted) host.interrupt();
    }
}
