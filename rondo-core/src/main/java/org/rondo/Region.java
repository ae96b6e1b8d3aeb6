package org.rondo;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.rondo.trace.Recorder;

/**
 * A named stretch of one rank's time, for try-with-resources; see {@link Team#region}.
 *
 * <p>Any thread may close it. While another thread of the rank is inside a call, that leaves it open, to end with the
 * region around it.
 */
public final class Region implements AutoCloseable {
    private static final Region UNRECORDED = new Region(null, 0);

    private final @Nullable Run run;
    private final long number;

    private Region(@Nullable Run run, long number) {
        this.run = run;
        this.number = number;
    }

    static Region open(Run run, String name) {
        return run.recorder == null ? UNRECORDED : new Region(run, run.recorder.openRegion(name));
    }

    /** Ends this region, and any that are still open inside it. It is local and idempotent, and never waits. */
    @Override
    public void close() {
        if (run == null) return;
        Recorder recorder = requireNonNull(run.recorder);
        boolean _ = run.tryClose(() -> recorder.closeRegion(number));
    }
}
