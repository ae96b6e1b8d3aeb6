package org.rondo.benchmarks.compat;

import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.rondo.Op;
import org.rondo.Team;

/** Times loops that take turns, batch by batch, on all ranks of a team. A loop is given its number of repeats. */
record Race(Team team) {
    private static final int BATCHES = 21;
    private static final double BATCH_NANOS = 4e6;

    /** Warming up ends once neither rank's compiler has finished any work for so long. */
    private static final double SETTLED_NANOS = 3e8;

    private static final double MAX_WARM_UP_NANOS = 2e9;

    /** Returns each loop's microseconds for one repeat. {@code reset} comes before every batch, and {@code check} after. */
    double[] run(List<IntConsumer> loops, Runnable reset, Runnable check) {
        int repeats = warmUp(loops);
        double[][] micros = new double[loops.size()][BATCHES];
        for (int batch = 0; batch < BATCHES; batch++) {
            for (int loop = 0; loop < micros.length; loop++) {
                reset.run();
                micros[loop][batch] = nanos(loops.get(loop), repeats) / repeats / 1e3;
                check.run();
            }
        }
        return Arrays.stream(micros).mapToDouble(Race::median).toArray();
    }

    /** Returns the repeats that make a batch. */
    private int warmUp(List<IntConsumer> loops) {
        int repeats = 1;
        long compiled = -1;
        for (double spent = 0, settled = 0; settled < SETTLED_NANOS && spent < MAX_WARM_UP_NANOS; ) {
            double nanos = 0;
            for (IntConsumer loop : loops) nanos += nanos(loop, repeats);
            nanos = team.allReduce(nanos, Op.MAX);
            long now = team.allReduce(ManagementFactory.getCompilationMXBean().getTotalCompilationTime(), Op.SUM);
            spent += nanos;
            settled = now == compiled ? settled + nanos : 0;
            compiled = now;
            repeats = Math.clamp((long) (repeats * loops.size() * BATCH_NANOS / nanos), 1, 2 * repeats);
        }
        return repeats;
    }

    private double nanos(IntConsumer loop, int repeats) {
        team.barrier();
        long start = System.nanoTime();
        loop.accept(repeats);
        return (double) (System.nanoTime() - start);
    }

    private static double median(double[] figures) {
        return Arrays.stream(figures).sorted().toArray()[figures.length / 2];
    }
}
