package org.rondo.benchmarks.matrix;

import com.sun.management.OperatingSystemMXBean;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import org.rondo.benchmarks.Figure;

/** Times Rondo and a peer in alternating rounds, so that a noisy moment hits both, and prints the two medians. */
final class Race {
    private static final long SPELL_NS = 100_000_000;
    private static final int MOST_SPELLS = 50;
    private static final long CALM_SPELL_BYTES = 16 << 20;
    private static final long MEASURE_NS = 150_000_000;
    private static final long ROUND_NS = 1_000_000;
    private static final int FEWEST_ROUNDS = 3;
    private static final ThreadMXBean THREADS = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    interface Work {
        void run() throws Throwable;
    }

    private Race() {}

    static void run(String name, Work rondo, String peerName, Work peer) throws Throwable {
        int calls = Math.clamp((long) (ROUND_NS / warmUp(rondo)), 1, 10_000);
        time(peer, calls);
        List<Double> ours = new ArrayList<>();
        List<Double> theirs = new ArrayList<>();
        for (long end = System.nanoTime() + MEASURE_NS; System.nanoTime() < end || ours.size() < FEWEST_ROUNDS; ) {
            ours.add(time(rondo, calls));
            theirs.add(time(peer, calls));
        }
        print(name, median(ours), peerName, median(theirs));
    }

    /** The median time of a long piece of work that has no peer. */
    static double alone(Work work) throws Throwable {
        warmUp(work);
        List<Double> times = new ArrayList<>();
        while (times.size() < 15) times.add(time(work, 1));
        return median(times);
    }

    /**
     * Runs until two spells in a row are calm, and returns the time of the fastest call. Idle JIT threads are not enough:
     * they also idle while a kernel counts its way to being compiled, and until then it allocates every vector.
     */
    private static double warmUp(Work work) throws Throwable {
        double fastest = Double.POSITIVE_INFINITY;
        for (int calm = 0, spells = 0; calm < 2 && spells < MOST_SPELLS; spells++) {
            long othersBefore = otherThreadsNs();
            long bytesBefore = THREADS.getCurrentThreadAllocatedBytes();
            for (long end = System.nanoTime() + SPELL_NS; System.nanoTime() < end; ) {
                fastest = Math.min(fastest, time(work, 1));
            }
            boolean compiling = otherThreadsNs() - othersBefore >= SPELL_NS / 8;
            boolean boxing = THREADS.getCurrentThreadAllocatedBytes() - bytesBefore >= CALM_SPELL_BYTES;
            calm = compiling || boxing ? 0 : calm + 1;
        }
        return fastest;
    }

    private static long otherThreadsNs() {
        return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getProcessCpuTime()
                - THREADS.getCurrentThreadCpuTime();
    }

    static void print(String name, double rondoNs, String peerName, double peerNs) {
        new Figure(name, "us", rondoNs / 1e3, peerName, peerNs / 1e3).print();
    }

    static double median(List<Double> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }

    private static double time(Work work, int calls) throws Throwable {
        long start = System.nanoTime();
        for (int call = 0; call < calls; call++) work.run();
        return (double) (System.nanoTime() - start) / calls;
    }
}
