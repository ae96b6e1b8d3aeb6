package org.rondo.supervise;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The ranks of a job on threads, and the threads that descend from them. The thread that started it parks on this. */
public final class JobThreads extends ThreadGroup {
    private final long hostId = Thread.currentThread().threadId();
    private volatile boolean ended;

    public JobThreads() {
        super("rondo-job");
    }

    /** Threads that outlive the job, as those of a pool may, can then serve any other. */
    public void end() {
        ended = true;
    }

    /** The platform threads among them that are alive, and may run code of the program's. */
    public List<Thread> ofProgram() {
        List<Thread> threads = new ArrayList<>(ThreadCensus.threadsIn(this));
        threads.removeIf(ThreadState::isService);
        return threads;
    }

    /** A thread that is at work for the common pool or for virtual threads, whoever's that work is. */
    public @Nullable Thread busySharedWorker() {
        for (Thread thread : ThreadCensus.platformThreads()) {
            if (thread instanceof ForkJoinWorkerThread worker
                    && (worker.getPool().equals(ForkJoinPool.commonPool()) || ThreadState.isCarrier(worker))
                    && !isWatchedBy(worker)
                    && !(LockSupport.getBlocker(worker) instanceof JobThreads)
                    && ThreadState.of(worker, worker.getStackTrace()) == ThreadState.ACTIVE) return worker;
        }
        return null;
    }

    boolean isWatchedBy(Thread thread) {
        return thread.threadId() == hostId;
    }

    boolean hasEnded() {
        return ended;
    }
}
