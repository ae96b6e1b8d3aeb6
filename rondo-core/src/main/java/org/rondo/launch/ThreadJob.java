package org.rondo.launch;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rondo.backend.Backend;
import org.rondo.shared.Control;
import org.rondo.shared.LocalBackend;
import org.rondo.shared.ThreadMemory;
import org.rondo.watch.Failure;
import org.rondo.watch.Place;
import org.rondo.watch.Reports;

/** Runs the ranks of one job as threads, and watches over them from the thread that started it. */
public final class ThreadJob {
    /** How long interrupted ranks get to unwind before they are abandoned. */
    private static final Duration GRACE = Duration.ofSeconds(1);

    /** A daemon, so that a rank that ignores its interrupt cannot keep the JVM alive. */
    final class RankThread extends Thread {
        private final LocalBackend backend;

        RankThread(int rank) {
            super("rondo-rank-" + rank);
            this.backend = new LocalBackend(memory.fabric(rank), rank);
            setDaemon(true);
        }

        /** The rank, if this is the job that {@code Rondo.run} started; otherwise -1. */
        int launchedRank() {
            return launched ? backend.rank() : -1;
        }

        @Override
        public void run() {
            try {
                body.accept(backend);
            } catch (Throwable thrown) {
                if (memory.failure() == null) backend.watch().fail(Failure.thrown(backend.rank(), thrown));
            } finally {
                if (running.decrementAndGet() == 0) LockSupport.unpark(host);
                releaseMemory();
            }
        }
    }

    private final Thread host = Thread.currentThread();
    private final List<RankThread> threads = new ArrayList<>();
    private final AtomicInteger running;
    /** The host and the started ranks that are not over. The last closes the memory, so an abandoned rank is safe. */
    private final AtomicInteger memoryUsers = new AtomicInteger(1);

    private final ThreadMemory memory;
    private final Consumer<Backend> body;
    private final boolean launched;
    private final int ranks;

    /** {@code launched} marks the job of {@code Rondo.run}, whose ranks are those of the launcher. */
    public ThreadJob(int ranks, boolean launched, Consumer<Backend> body) {
        Control.checkMemory(ranks);
        this.ranks = ranks;
        this.launched = launched;
        this.body = body;
        this.running = new AtomicInteger(ranks);
        this.memory = new ThreadMemory(ranks, true);
    }

    /** Returns when all ranks have, or throws the job's failure. The limit counts from {@code startNanos}. */
    public void run(@Nullable Duration limit, long startNanos) {
        try {
            for (int rank = 0; rank < ranks; rank++) threads.add(new RankThread(rank));
            start();
            while (running.get() > 0 && memory.failure() == null) supervise(limit, startNanos);
            Failure failure = memory.failure();
            if (failure != null) {
                for (Thread thread : threads) thread.interrupt();
            }
            join();
            if (failure != null) throw failure.toException();
        } finally {
            memory.freeSpans();
            releaseMemory();
        }
    }

    private void releaseMemory() {
        if (memoryUsers.decrementAndGet() == 0) memory.close();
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

    private void supervise(@Nullable Duration limit, long startNanos) {
        if (host.isInterrupted()) {
            fail(Failure.of(Failure.Kind.OTHER, 0, "The job was stopped: the thread that started it was interrupted."));
        } else if (limit == null) {
            LockSupport.park(this);
        } else {
            Duration left = limit.minusNanos(System.nanoTime() - startNanos);
            if (left.isPositive()) LockSupport.parkNanos(this, TimeUnit.NANOSECONDS.convert(left));
            else fail(Reports.timeLimit(limit, places()));
        }
    }

    private List<Place> places() {
        return threads.stream()
                .map(thread -> thread.backend.watch().locate(thread))
                .toList();
    }

    private void fail(Failure failure) {
        threads.getFirst().backend.watch().fail(failure);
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
