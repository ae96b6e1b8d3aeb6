package org.rondo.benchmarks.work;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/** Uses processor time. A task that watched the clock instead would hide what other threads take from it. */
final class Burner {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private Burner() {}

    /** Returns what it has used, which is at least so much. */
    static long burn(long nanos) {
        long start = THREADS.getCurrentThreadCpuTime();
        long used;
        do used = THREADS.getCurrentThreadCpuTime() - start;
        while (used < nanos);
        return used;
    }
}
