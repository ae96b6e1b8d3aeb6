package org.rondo.simulate;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rondo.gate.Gate;

/** Tells whether a thread of a job that does not wait in Rondo can go on by itself. One thread at a time uses it. */
public final class OutsideThreads {
    /** A thread that has been woken still looks blocked until it runs. */
    private static final long SETTLING_NANOS = 20_000_000;

    private final Supplier<List<Thread>> started;
    private final Supplier<@Nullable Thread> busyWorker;
    private final Set<Thread> known = new HashSet<>();
    private final Set<Thread> waiting = new HashSet<>();
    private final Map<Thread, Long> blockedSince = new HashMap<>();

    /** Those that are known and do not wait in Rondo, so that a look at a large job is short. */
    private final Set<Thread> outside = new HashSet<>();

    /**
     * @param started gives the ranks' platform threads, and those that they have started
     * @param busyWorker gives a thread of the JVM's shared pools that is at work, if there is one
     */
    public OutsideThreads(Supplier<List<Thread>> started, Supplier<@Nullable Thread> busyWorker) {
        this.busyWorker = busyWorker;
        this.started = started;
    }

    void add(Thread thread) {
        if (known.add(thread) && !waiting.contains(thread)) outside.add(thread);
    }

    void beginWait(Thread thread) {
        waiting.add(thread);
        outside.remove(thread);
        blockedSince.remove(thread);
    }

    void endWait(Thread thread) {
        waiting.remove(thread);
        if (known.contains(thread)) outside.add(thread);
    }

    /** A thread that computes or sleeps, if there is one. */
    @Nullable
    Thread findRunning() {
        Thread running = findKnown();
        if (running != null) return running;
        for (Thread thread : started.get()) add(thread);
        running = findKnown();
        if (running != null || outside.isEmpty()) return running;
        // One that is blocked may wait for that work, and go on as it ends.
        running = busyWorker.get();
        // Where virtual threads make calls, though, the work is usually theirs.
        if (running != null && known.stream().noneMatch(Thread::isVirtual)) blockedSince.clear();
        return running;
    }

    private @Nullable Thread findKnown() {
        Thread unsettled = null;
        long now = System.nanoTime();
        for (var threads = outside.iterator(); threads.hasNext(); ) {
            Thread thread = threads.next();
            if (thread.getState() == Thread.State.TERMINATED) {
                threads.remove();
                known.remove(thread);
                // Another may have waited for its end.
                blockedSince.clear();
                return thread;
            }
            if (!waitsForAnother(thread) || (!blockedSince.containsKey(thread) && isAtGate(thread))) {
                blockedSince.remove(thread);
                return thread;
            }
            if (now - blockedSince.computeIfAbsent(thread, _ -> now) < SETTLING_NANOS) unsettled = thread;
        }
        return unsettled;
    }

    /** A sleep has no blocker, and a wait for a latch or a queue has. */
    private static boolean waitsForAnother(Thread thread) {
        return switch (thread.getState()) {
            case WAITING, BLOCKED -> true;
            case TIMED_WAITING -> LockSupport.getBlocker(thread) != null;
            default -> false;
        };
    }

    /** It may wait there for the progress thread, which is not watched. */
    private static boolean isAtGate(Thread thread) {
        return Arrays.stream(thread.getStackTrace())
                .anyMatch(frame -> frame.getClassName().equals(Gate.class.getName()));
    }
}
