package org.rondo.cluster;

import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** MPI has no way to wake a sleeping thread, so every wait here is a series of short naps. */
final class Naps {
    /** Rare enough to leave the core all but idle. */
    static final long LONGEST_NANOS = 1_000_000;

    private Naps() {}

    /** An interrupt is kept for the program, and does not cut naps short. */
    static void take(long nanos) {
        boolean interrupted = Thread.interrupted();
        LockSupport.parkNanos(nanos);
        if (interrupted) Thread.currentThread().interrupt();
    }

    /** Returns whether the condition came true in time. */
    static boolean until(BooleanSupplier condition, long patienceNanos) {
        for (long start = System.nanoTime(); !condition.getAsBoolean(); take(LONGEST_NANOS)) {
            if (System.nanoTime() - start > patienceNanos) return false;
        }
        return true;
    }
}
