package org.rondo.benchmarks;

import java.lang.management.ManagementFactory;
import org.rondo.Op;
import org.rondo.Team;

/** Waits for the JIT, which takes cores from the ranks. */
public final class WarmUp {
    /** JVMs that share cores take so much longer over one compilation. */
    private static final long SPELL_NANOS_PER_RANK = 250_000_000;

    private static final long LONGEST_SPELL_NANOS = 4_000_000_000L;
    private static final long SETTLED_MILLIS_PER_RANK = 12;

    private WarmUp() {}

    /** Collective. Repeats the work until a spell has passed in which no rank's JVM has compiled much. */
    public static void untilCompiled(Team team, Runnable work) {
        var compiler = ManagementFactory.getCompilationMXBean();
        long spellNanos = Math.min(SPELL_NANOS_PER_RANK * team.size(), LONGEST_SPELL_NANOS);
        long compiledMillis;
        do {
            long before = compiler.getTotalCompilationTime();
            long start = System.nanoTime();
            while (team.allReduce(System.nanoTime() - start, Op.MIN) < spellNanos) work.run();
            compiledMillis = team.allReduce(compiler.getTotalCompilationTime() - before, Op.MAX);
        } while (compiledMillis > SETTLED_MILLIS_PER_RANK * team.size());
    }
}
