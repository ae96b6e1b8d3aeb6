package org.rondo.supervise;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.CallSite;

/**
 * Finds out whether a thread of this JVM that does not wait in Rondo may yet act for a job. Its ranks share one.
 *
 * <p>One thread of each rank is excused: the last that has published a wait, for the rank's own polls show whether it
 * still waits. If all others are blocked after a rank's wait was published, they stay so until a rank goes on.
 *
 * <p>A job that is a guest, as in a test, is among threads that never rest and never call. So of the threads that are
 * older than the job, only those count that have called, or that have since taken up a task of a pool.
 */
public final class ThreadCensus {
    private static final long PERIOD_NANOS = 50_000_000;
    private static final int TASK_FRAMES = 7;

    /** A thread that has been woken still looks blocked until it runs. So all must look so for this long, throughout. */
    private static final long SETTLING_NANOS = 1_000_000_000;

    /** An idle pool shows its queue. But a count takes time, in which a task can pass from a timer to a worker unseen. */
    private static final long IDLE_SETTLING_NANOS = 200_000_000;

    /** A longer gap between two counts shows nothing about the time in between. */
    private static final long LONGEST_GAP_NANOS = 400_000_000;

    /**
     * @param active a thread that may act, if there is one
     * @param settled whether it is sure that there is none
     */
    record Finding(@Nullable Thread active, boolean settled) {}

    private final @Nullable JobThreads group;

    /** Threads with lesser ids are older than a guest job. */
    private final long firstId;

    /** The older threads that were at work of their own, or had it scheduled, as the job began; each with that task. */
    private final Map<Thread, List<StackTraceElement>> busyBefore = new WeakHashMap<>();

    private final Set<Thread> olderCallers = weakSet();
    private final Map<Supervisor, Thread> excused = new HashMap<>();

    // The last count.
    private long countedAt = System.nanoTime() - LONGEST_GAP_NANOS;
    private @Nullable Thread active;
    private long settlingNanos;
    private long quietSince;

    private ThreadCensus(@Nullable JobThreads group, long firstId) {

        this.group = group;
        this.firstId = firstId;
    }

    /** For a job that has the JVM to itself.  */
    public static ThreadCensus ofJvm(@Nullable JobThreads group) {
        return new ThreadCensus(group, 0);
    }

    /** For a job that begins now, in a JVM that has other work. */
    public static ThreadCensus ofGuest(@Nullable JobThreads group) {
        ThreadCensus census = new ThreadCensus(group, new Thread("rondo-unstarted").threadId());
        for (Thread thread : platformThreads()) {
            if (thread.equals(Thread.currentThread())
                    || thread instanceof ForkJoinWorkerThread
                    || ThreadState.isService(thread)) continue;
            Thread.State state = thread.getState();
            if (state != Thread.State.RUNNABLE && state != Thread.State.TIMED_WAITING) continue;
            StackTraceElement[] stack = thread.getStackTrace();
            if (!ThreadState.isTimer(stack) && ThreadState.of(thread, stack) == ThreadState.ACTIVE)
                census.busyBefore.put(thread, taskOf(stack));
        }
        return census;
    }

    /** The outermost frames, which reach into the task that a pool's thread runs. */
    private static List<StackTraceElement> taskOf(StackTraceElement[] stack) {
        return Arrays.asList(stack).subList(Math.max(0, stack.length - TASK_FRAMES), stack.length);
    }

    private static Set<Thread> weakSet() {
        return Collections.newSetFromMap(new WeakHashMap<>());
    }

    static List<Thread> platformThreads() {
        ThreadGroup top = Thread.currentThread().getThreadGroup();
        while (top.getParent() != null) top = top.getParent();
        return threadsIn(top);
    }

    static List<Thread> threadsIn(ThreadGroup group) {
        for (int room = group.activeCount() + 1; ; room *= 2) {
            Thread[] threads = new Thread[room];
            int count = group.enumerate(threads);
            if (count < room) return Arrays.asList(threads).subList(0, count);
        }
    }

    synchronized void excuse(Supervisor rank, Thread thread) {
        excused.put(rank, thread);
    }

    public void noteCaller(Thread thread) {
        if (thread.threadId() >= firstId) return;
        synchronized (this) {
            olderCallers.add(thread);
        }
    }

    /** A thread has just made a call, so the time of quiet begins anew. */
    synchronized void noteActivity() {
        quietSince = System.nanoTime();
    }

    /** What is known, from counts after {@code since}. */
    synchronized Finding take(long since) {
        long now = System.nanoTime();
        if (countedAt - since < 0 || now - countedAt >= PERIOD_NANOS) {
            if (active != null || now - countedAt >= LONGEST_GAP_NANOS) quietSince = now;
            countedAt = now;
            count();
        }
        long quietNanos = Math.min(countedAt - quietSince, countedAt - since);
        return new Finding(active, active == null && quietNanos >= settlingNanos);
    }

    private void count() {
        Set<Thread> passedOver = new HashSet<>(excused.values());
        Thread last = active;
        settlingNanos = 0;
        if (last != null && last.isAlive() && !passedOver.contains(last) && isActive(last)) return;
        active = null;
        for (Thread thread : platformThreads()) {
            if (passedOver.contains(thread) || !isActive(thread)) continue;
            active = thread;
            return;
        }
    }

    private boolean isActive(Thread thread) {
        boolean called = olderCallers.contains(thread);
        if (!called && (ThreadState.isService(thread) || isOfOtherJob(thread))) {
            return false;
        }
        // The thread that waits for a job is spoken for by that job's ranks.
        if (LockSupport.getBlocker(thread) instanceof JobThreads || (group != null && group.isWatchedBy(thread)))
            return false;
        StackTraceElement[] stack = thread.getStackTrace();
        ThreadState state = ThreadState.of(thread, stack);
        if (firstId > 0 && !called && !descendsFromRanks(thread)) {
            boolean older = thread.threadId() < firstId;
            if (ThreadState.isTestRunner(stack) || (older && !hasNewTask(thread, stack))) return false;
        }
        if (state == ThreadState.BLOCKED) settlingNanos = SETTLING_NANOS;
        if (state == ThreadState.IDLE) settlingNanos = Math.max(settlingNanos, IDLE_SETTLING_NANOS);
        return state == ThreadState.ACTIVE;
    }

    private boolean hasNewTask(Thread older, StackTraceElement[] stack) {
        return ThreadState.servesOthers(older, stack) && !taskOf(stack).equals(busyBefore.get(older));
    }

    private boolean descendsFromRanks(Thread thread) {
        return group != null && group.parentOf(thread.getThreadGroup());
    }

    private boolean isOfOtherJob(Thread thread) {
        if (firstId == 0 || descendsFromRanks(thread)) return false;
        return thread.getThreadGroup() instanceof JobThreads other && !other.hasEnded();
    }

    /** A line for a report. */
    static String describe(Thread active) {
        if (ThreadState.isCarrier(active)) return "a virtual thread  does not wait in Rondo";
        if (ThreadState.isTimer(active.getStackTrace())) return "a virtual thread or a delayed task  is due later";
        return (CallSite.name(active) + "  does not wait in Rondo  "
                        + CallSite.of(active).site())
                .stripTrailing();
    }
}
