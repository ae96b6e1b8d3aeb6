package org.rondo.linalg.kernel;

import java.util.concurrent.locks.LockSupport;

/**
 * Decides when one kernel moves from plain loops to the Vector API, which is very slow until it has been compiled, and
 * costly to compile. Once the plain loops have done enough work to repay that, a thread runs the SIMD kernel on data of
 * its own until it has become the faster one. Both give the same bits, so the moment of the change cannot be seen.
 */
abstract class Tier {
    /** With the value {@code eager}, kernels use the Vector API from their first call. */
    private static final String PROPERTY = "rondo.simd";

    private static final boolean EAGER = isEager();

    /** What a call counts beside its elements. */
    private static final int WORK_PER_CALL = 32;

    private static final long ROUND_NANOS = 2_000_000;

    /** By then the compiler has been asked, and needs the core more than the trials do. */
    private static final int BUSY_ROUNDS = 100;

    private static final long PAUSE_NANOS = 20_000_000;
    private static final int MOST_ROUNDS = 1000;

    /** Small data on which both forms of a kernel can run again and again. */
    interface Trial {
        void run(boolean simd);
    }

    private volatile boolean ready = EAGER && Machine.loadSimd();

    /** Threads may lose each other's updates, which only delays the change. */
    private long work;

    private boolean started;

    private static boolean isEager() {
        String value = System.getProperty(PROPERTY, "auto");
        if (!value.equals("auto") && !value.equals("eager")) {
            System.err.println(
                    "Warning: -D" + PROPERTY + " must be auto or eager, not '" + value + "'. It is ignored.");
        }
        return value.equals("eager");
    }

    /** Counts a call of about so many multiplications, and returns whether the SIMD kernel is to make it. */
    final boolean isReady(long operations) {
        if (ready) return true;
        if (work < Tuning.WORK_BEFORE_SIMD && (work += operations + WORK_PER_CALL) >= Tuning.WORK_BEFORE_SIMD) start();
        return false;
    }

    /** It is called once, and only when the Vector API has been loaded. */
    abstract Trial newTrial();

    private synchronized void start() {
        if (started) return;
        started = true;
        if (!Machine.SIMD) {
            boolean _ = Machine.loadSimd();
            return;
        }
        Thread.ofPlatform()
                .daemon()
                .name("rondo-simd-warm-up")
                .inheritInheritableThreadLocals(false)
                .start(this::warmUp);
    }

    private void warmUp() {
        if (!Machine.loadSimd()) return;
        Trial trial = newTrial();
        long plainNanos = Long.MAX_VALUE;
        for (int round = 0; round < MOST_ROUNDS && !ready; round++) {
            if (round > BUSY_ROUNDS) LockSupport.parkNanos(PAUSE_NANOS);
            plainNanos = Math.min(plainNanos, fastest(trial, false, ROUND_NANOS / 8));
            // Uncompiled, it takes ten times as long at least.
            ready = fastest(trial, true, ROUND_NANOS) < plainNanos + plainNanos / 4;
        }
    }

    private static long fastest(Trial trial, boolean simd, long nanos) {
        long fastest = Long.MAX_VALUE;
        for (long before = System.nanoTime(), start = before; before - start < nanos; ) {
            trial.run(simd);
            long after = System.nanoTime();
            fastest = Math.min(fastest, after - before);
            before = after;
        }
        return fastest;
    }
}
