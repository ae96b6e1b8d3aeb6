package org.rondo.supervise;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.Failure;
import org.rondo.fault.Reports;
import org.rondo.fault.Wait;
import org.rondo.spi.Naps;

/** Turns the places of the ranks of a job that has run past its time limit into its failure. */
public final class RollCall {
    /** A rank that has not answered by then cannot. */
    private static final long PATIENCE_NANOS = 800_000_000;

    private static final Wait SILENT =
            Wait.of(Wait.Kind.OTHER, "does not answer: starting, stopped, collecting or cut off");

    private final long start = System.nanoTime();
    private final Duration limit;
    private final IntFunction<@Nullable Wait> answers;
    private final List<Wait> waits = new ArrayList<>();
    private final int ranks;

    /** The ranks have just been asked, and {@code answers} gives null for those that have not yet said. */
    public RollCall(Duration limit, int ranks, IntFunction<@Nullable Wait> answers) {
        this.limit = limit;
        this.ranks = ranks;
        this.answers = answers;
    }

    /** Null while answers may still come. */
    @Nullable
    Failure tryEnd() {
        while (waits.size() < ranks) {
            Wait answer = answers.apply(waits.size());
            if (answer == null && System.nanoTime() - start < PATIENCE_NANOS) return null;
            waits.add(answer == null ? SILENT : answer);
        }
        return Reports.timeLimit(limit, waits);
    }

    public Failure await() {
        for (; ; Naps.take(Naps.LONGEST_NANOS)) {
            Failure timeout = tryEnd();
            if (timeout != null) return timeout;
        }
    }
}
