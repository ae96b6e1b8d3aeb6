package org.rondo.runtime;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.rondo.gate.Gate;
import org.rondo.matching.Progress;

/**
 * Polls for a rank whose program computes, so that its requests and the windows that it serves keep moving. It starts
 * with the first of these, and parks when there have been none for a while.
 *
 * <p>To come in costs the program's thread its bias of the gate. So it first <em>asks</em> for a poll, which any call
 * makes on its way out, and comes in itself only if none has.
 */
final class ProgressThread implements Runnable {
    /** A nap is this fraction of the time since a poll last found something, within the bounds below. */
    private static final int NAPS_PER_LULL = 8;

    private static final long SHORTEST_NAP_NANOS = 50_000;

    /** Rare enough to take less than 1% of a core from the program. */
    private static final long LONGEST_NAP_NANOS = 4_000_000;

    /** How long a call gets to answer. */
    private static final long ASKING_NANOS = 100_000;

    /** Long enough that a loop of short requests seldom pays for waking this thread. */
    private static final long LINGER_NANOS = 100_000_000;

    private final Run run;
    private final Gate gate;

    // Written inside the gate.
    private @Nullable Thread thread;
    private volatile boolean dormant = true;
    private volatile boolean summoned;
    private volatile boolean stopped;
    private volatile long neededAt;
    private volatile long foundAt;

    /** A call may miss it, which costs only time. Looking at a plain field costs a call nothing. */
    private boolean asking;

    ProgressThread(Run run, Gate gate) {
        this.run = run;
        this.gate = gate;
    }

    boolean is(Thread other) {
        return other.equals(thread);
    }

    boolean isAsking() {
        return asking;
    }

    /** There is new work. */
    void arm() {
        if (dormant) wake();
    }

    /** Parked threads need a poller. */
    void summon() {
        if (summoned || is(Thread.currentThread())) return;
        summoned = true;
        wake();
    }

    void stop() {
        stopped = true;
        asking = false;
        LockSupport.unpark(thread);
    }

    private void wake() {
        if (stopped) return;
        neededAt = foundAt = System.nanoTime();
        dormant = false;
        if (thread != null) {
            LockSupport.unpark(thread);
            return;
        }
        thread = new Thread(this, "rondo-progress");
        thread.setDaemon(true);
        thread.start();
    }

    /** A call answers. One poll is enough to show whether there is more to do. */
    void standIn() {
        asking = false;
        if (!noteWork()) return;
        arm();
        if (run.progress.poll()) foundAt = System.nanoTime();
    }

    private boolean noteWork() {
        boolean needed = run.hasBackgroundWork();
        if (needed) neededAt = System.nanoTime();
        else if (System.nanoTime() - neededAt > LINGER_NANOS) dormant = true;
        return needed;
    }

    @Override
    public void run() {
        Runnable visit = new Visit();
        while (!stopped) {
            if (!summoned && !isDue()) continue;
            if (summoned) gate.enter();
            else if (!gate.tryEnter()) continue;
            try (gate) {
                if (!run.tryServe(visit)) return;
            }
        }
    }

    /** Naps, and returns whether nobody else is polling. */
    private boolean isDue() {
        Thread.interrupted();
        if (dormant) {
            LockSupport.park(this);
            return false;
        }
        long lull = System.nanoTime() - foundAt;
        LockSupport.parkNanos(this, Math.clamp(lull / NAPS_PER_LULL, SHORTEST_NAP_NANOS, LONGEST_NAP_NANOS));
        if (!run.mayHaveBackgroundWork() && System.nanoTime() - neededAt <= LINGER_NANOS) return false;
        if (!asking && !summoned && !stopped) {
            asking = true;
            LockSupport.parkNanos(this, ASKING_NANOS);
        }
        return asking && (run.progress.waiters.isEmpty() || System.nanoTime() - neededAt > LINGER_NANOS);
    }

    private final class Visit implements Runnable {
        @Override
        public void run() {
            Progress progress = run.progress;
            while (summoned) {
                summoned = false;
                progress.waiters.pollForParked();
            }
            if (!progress.waiters.isEmpty()) {
                // They poll, and the end of their call will arm this thread again.
                asking = true;
                dormant = true;
            } else if (noteWork()) {
                while (!gate.isWanted() && progress.poll()) foundAt = System.nanoTime();
                if (progress.hasChoice()) progress.waiters.pollForParked();
            }
        }
    }
}
