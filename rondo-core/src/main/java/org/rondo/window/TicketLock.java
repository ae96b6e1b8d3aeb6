package org.rondo.window;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;

/**
 * A readers-writer lock in shared memory that serves ranks in the order in which they ask, so that none starves. Two
 * words count requests and releases, of writers in the low half and of readers in the high half. A carry between the
 * halves happens in both words alike, and so does no harm. Nothing here waits.
 */
public final class TicketLock {
    static final int NOBODY = -1;

    private static final VarHandle LONG = JAVA_LONG.varHandle();
    private static final long REQUESTS = 0;
    private static final long RELEASES = 8;

    /** One more than the rank that holds the lock alone, or 0. It is only for reports. */
    private static final long HOLDER = 16;

    private final MemorySegment words;

    public TicketLock(MemorySegment words) {
        this.words = words;
    }

    /** Joins the queue, and returns the ticket. */
    public long request(boolean shared) {
        return (long) LONG.getAndAdd(words, REQUESTS, unit(shared));
    }

    /** Gives {@code rank} the lock if all earlier writers, and for a writer also all earlier readers, have left. */
    public boolean tryEnter(long ticket, boolean shared, int rank) {
        long releases = (long) LONG.getAcquire(words, RELEASES);
        if (shared) return (int) releases == (int) ticket;
        if (releases != ticket) return false;
        LONG.setOpaque(words, HOLDER, rank + 1L);
        return true;
    }

    /** Takes the lock alone if nobody holds or wants it, and otherwise leaves no trace. */
    public boolean tryLock() {
        long releases = (long) LONG.getAcquire(words, RELEASES);
        return (boolean) LONG.compareAndSet(words, REQUESTS, releases, releases + unit(false));
    }

    /** Returns whether others hold or want the lock. */
    public boolean release(boolean shared) {
        if (!shared) LONG.setOpaque(words, HOLDER, 0L);
        long releases = (long) LONG.getAndAdd(words, RELEASES, unit(shared)) + unit(shared);
        return releases != (long) LONG.getVolatile(words, REQUESTS);
    }

    /** The rank that holds the lock alone, or {@link #NOBODY}. */
    int holder() {
        return (int) (long) LONG.getOpaque(words, HOLDER) - 1;
    }

    private static long unit(boolean shared) {
        return shared ? 1L << Integer.SIZE : 1;
    }
}
