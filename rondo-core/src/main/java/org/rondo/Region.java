package org.rondo;

import org.jspecify.annotations.Nullable;
import org.rondo.trace.Recorder;

/** A named stretch of one rank's time, for try-with-resources; see {@link Team#region}. */
public final class Region implements AutoCloseable {
    private static final Region UNRECORDED = new Region(null, 0);

    private final @Nullable Recorder recorder;
    private final long number;

    private Region(@Nullable Recorder recorder, long number) {
        this.recorder = recorder;
        this.number = number;
    }

    static Region open(@Nullable Recorder recorder, String name) {
        return recorder == null ? UNRECORDED : new Region(recorder, recorder.openRegion(name));
    }

    /** Ends this region, and any that are still open inside it. It is local and idempotent, and never waits. */
    @Override
    public void close() {
        if (recorder != null) recorder.closeRegion(number);
    }
}
