package org.rondo.fault;

import org.jspecify.annotations.Nullable;

/** Heap that is kept back, so that a rank that fills the rest and keeps it full can still be reported. */
public final class Reserve {
    private static final int BYTES = 1 << 20;

    private static volatile byte @Nullable [] held;

    private Reserve() {}

    /** To be called before a program runs. */
    public static void hold() {
        if (held == null) held = new byte[BYTES];
    }

    /** To be called before anything is allocated for the report of {@code thrown}. */
    public static void releaseFor(Throwable thrown) {
        if (thrown instanceof OutOfMemoryError) held = null;
    }
}
