package org.rondo.supervise;

import java.util.ArrayList;
import java.util.List;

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

    boolean isWatchedBy(Thread thread) {
        return thread.threadId() == hostId;
    }

    boolean hasEnded() {
        return ended;
    }
}
