package org.rondo.window;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;
import org.rondo.memory.Memory;
import org.rondo.memory.Words;
import org.rondo.reduce.Element;

/**
 * The layout of one rank's part of a window: the user's lock, the lock of accumulations, the number of ranks that have
 * closed the window, a count of signals for each rank, which only that rank writes, and then the elements, unless those are
 * the program's own memory.
 */
public final class Region {
    private static final VarHandle INT = JAVA_INT.varHandle();
    private static final VarHandle LONG = JAVA_LONG.varHandle();

    private static final long LOCK = 0;
    private static final long ACCUMULATION_LOCK = Words.APART;
    private static final long DEPARTURES = 2 * Words.APART;
    private static final long SIGNALS = 3 * Words.APART;

    final Memory data;
    final int width;
    final TicketLock lock;
    final TicketLock accumulationLock;
    private final MemorySegment header;

    /** Null unless they are one stretch of native memory. */
    private final @Nullable MemorySegment elements;

    /** {@code outside} holds the elements, if they do not follow the header. */
    Region(Memory whole, int ranks, Element type, @Nullable Memory outside) {
        this.data = outside != null ? outside : whole.slice(headerBytes(ranks), whole.size() - headerBytes(ranks));
        this.width = type.bytes();
        this.header = requireNonNull(whole.segment());
        MemorySegment contiguous = data.segment();
        this.elements = contiguous != null && contiguous.isNative() ? contiguous : null;
        this.lock = new TicketLock(header.asSlice(LOCK));
        this.accumulationLock = new TicketLock(header.asSlice(ACCUMULATION_LOCK));
    }

    static long headerBytes(int ranks) {
        return SIGNALS + Math.ceilDiv((long) ranks * Long.BYTES, Words.APART) * Words.APART;
    }

    /** Whether the processor can update such elements atomically. */
    public static boolean hasAtomics(Element type) {
        return type == Element.LONG || type == Element.INT || type == Element.ULONG || type == Element.UINT;
    }

    /** Whether it can do so at this place. All ranks find the same, since they map whole pages. */
    boolean hasAtomicsAt(long offset, Element type) {
        return hasAtomics(type) && elements != null && ((elements.address() + offset) & (type.bytes() - 1)) == 0;
    }

    /** Returns the old value, sign-extended. */
    long fetchAndAdd(long offset, int bytes, long delta) {
        return bytes == Long.BYTES
                ? (long) LONG.getAndAdd(elements, offset, delta)
                : (int) INT.getAndAdd(elements, offset, (int) delta);
    }

    /** Returns the old value, sign-extended. */
    long compareAndExchange(long offset, int bytes, long expected, long value) {
        return bytes == Long.BYTES
                ? (long) LONG.compareAndExchange(elements, offset, expected, value)
                : (int) INT.compareAndExchange(elements, offset, (int) expected, (int) value);
    }

    /** Whoever sees the new count also sees all that was written before it. */
    void signal(int from) {
        LONG.setRelease(header, SIGNALS + (long) from * Long.BYTES, signals(from) + 1);
    }

    long signals(int from) {
        return (long) LONG.getAcquire(header, SIGNALS + (long) from * Long.BYTES);
    }

    /** A rank will not touch this region again. */
    void depart() {
        long _ = (long) LONG.getAndAdd(header, DEPARTURES, 1L);
    }

    long departures() {
        return (long) LONG.getAcquire(header, DEPARTURES);
    }
}
