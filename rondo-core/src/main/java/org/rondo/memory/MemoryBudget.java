package org.rondo.memory;

import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;

/** Refuses memory that the machine or container cannot give, before touching it would get a process killed. */
public final class MemoryBudget {
    /** Less is not worth the file reads, until it adds up. */
    public static final long CHECKED_BYTES = 32 << 20;

    /** Left for the JVMs and the rest of the machine. */
    private static final long RESERVE_BYTES = 128 << 20;

    /** By how much small allocations have grown since the last look at the limits. */
    private static final AtomicLong UNCHECKED = new AtomicLong();

    private MemoryBudget() {}

    /** Throws unless {@code needed} more bytes, of a request for {@code requested}, can be had now. */
    public static void check(long requested, long needed) {
        if (requested < CHECKED_BYTES && UNCHECKED.addAndGet(requested) < CHECKED_BYTES) return;
        long available = availableBytes();
        if (needed > available) {
            if (requested < CHECKED_BYTES) credit(requested);
            throw refusal(requested, "only " + Math.max(0, available) + " more are available");
        }
        UNCHECKED.set(0);
    }

    /** How much more can be had now. It may be negative. */
    public static long availableBytes() {
        return new MemoryLimits(Path.of("/")).availableBytes() - RESERVE_BYTES;
    }

    /** Notes that memory was given back. */
    public static void credit(long bytes) {
        if (UNCHECKED.addAndGet(-bytes) < 0) UNCHECKED.set(0);
    }

    public static IllegalStateException refusal(long requested, String reason) {
        return new IllegalStateException("Cannot allocate " + requested + " bytes of memory: " + reason
                + ". Allocate less, free other spans, run fewer ranks on this machine, or raise its memory limit.");
    }
}
