package org.rondo.spi;

import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Short sleeps, for waits that nobody can end by waking. An interrupt is kept for the program, and cuts none short. */
public final class Naps {
    /** Rare enough to leave the core all but idle. */
    public static final long LONGEST_NANOS = 1_000_000;

    private Naps() {}

    public static void take(long nanos) {
        boolean interrupted = suspendInterrupt();
        LockSupport.parkNanos(nanos);
        if (interrupted) Thread.currentThread().interrupt();
    }

    /** Returns whether the condition came true in time. */
    public static boolean until(BooleanSupplier condition, long patienceNanos) {
        for (long start = System.nanoTime(); !condition.getAsBoolean(); take(LONGEST_NANOS)) {
            if (System.nanoTime() - start > patienceNanos) return false;
        }
        return true;
    }

    /** Lets this thread park, and returns whether it must interrupt itself afterwards. It may swallow an unpark. */
    public static boolean suspendInterrupt() {
        if (!Thread.interrupted()) return false;
        // An interrupt also leaves a permit, which would end the next park at once.
        LockSupport.parkNanos(1);
        return true;
    }
}
