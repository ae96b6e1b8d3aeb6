package org.rondo.gate;

import java.lang.foreign.Arena;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A reentrant, biased lock. An atomic instruction waits for all earlier stores, which would cost a small message more
 * than the rest of its path. So a thread that has had the gate to itself for a while passes with plain stores, until
 * another comes.
 *
 * <p>The owner of the bias stores its depth, and then loads the phase. A newcomer stores the phase, has the JVM stop
 * every thread once, and then loads that depth. That stop is the fence which the owner has left out: either the owner
 * sees the new phase, or the newcomer sees that the owner is inside. From then on, all use compare-and-set.
 */
public final class Gate implements Hold {
    /** So many atomic instructions cost about as much as revoking a bias. */
    private static final int ENTRIES_BEFORE_BIAS = 1024;

    private static final int YIELDS_BEFORE_NAP = 100;
    private static final long NAP_NANOS = 200_000;
    private static final long NOBODY = 0;

    // The phases, in their only order.
    private static final int UNBIASED = 0;
    private static final int BIASED = 1;
    private static final int REVOKING = 2;
    private static final int SHARED = 3;

    private volatile int phase;

    /** Set once, by that thread. */
    private @Nullable Thread owner;

    /** The owner's alone to write. */
    private int ownerDepth;

    /** The id of the thread that is inside without the bias. It writes the fields below. */
    private final AtomicLong holder = new AtomicLong(NOBODY);

    private int holderDepth;
    private long lastHolder;
    private int entriesInARow;

    /** Returns false if another thread is inside. Otherwise {@link #close} must follow. */
    public boolean tryEnter() {
        if (isOwner()) {
            // Storing constants, where it can, keeps one call from waiting for the last one's store.
            if (ownerDepth != 0) {
                ownerDepth++;
                return true;
            }
            ownerDepth = 1;
            if (phase == BIASED) return true;
            ownerDepth = 0;
        }
        return tryEnterAtomically();
    }

    /** Waits for as long as another thread is inside. An interrupt is kept for the program. */
    public Hold enter() {
        if (!tryEnter()) await();
        return this;
    }

    /** Leaves the gate. */
    @Override
    public void close() {
        if (isOwner() && ownerDepth > 0) {
            VarHandle.releaseFence();
            if (ownerDepth == 1) ownerDepth = 0;
            else ownerDepth--;
        } else if (--holderDepth == 0) {
            holder.setRelease(NOBODY);
        }
    }

    @SuppressWarnings("ReferenceEquality") // Threads are the same only by identity.
    private boolean isOwner() {
        return owner == Thread.currentThread();
    }

    private boolean tryEnterAtomically() {
        long self = Thread.currentThread().threadId();
        if (holder.get() == self) {
            holderDepth++;
            return true;
        }
        int seen = phase;
        if (seen != UNBIASED && seen != SHARED) seen = revoke();
        if (ownerDepth != 0 || !holder.compareAndSet(NOBODY, self)) return false;
        if (phase != seen) {
            // The last holder has taken the bias meanwhile.
            holder.setRelease(NOBODY);
            return tryEnterAtomically();
        }
        holderDepth = 1;
        if (seen == UNBIASED) countEntry(self);
        return true;
    }

    private void countEntry(long self) {
        entriesInARow = lastHolder == self ? entriesInARow + 1 : 1;
        lastHolder = self;
        if (entriesInARow < ENTRIES_BEFORE_BIAS) return;
        owner = Thread.currentThread();
        phase = BIASED;
    }

    private synchronized int revoke() {
        if (phase == SHARED) return SHARED;
        phase = REVOKING;
        // To close a shared arena, the JVM must shake hands with every thread.
        try (Arena arena = Arena.ofShared()) {
            var _ = arena.allocate(1);
        }
        phase = SHARED;
        return SHARED;
    }

    @SuppressWarnings("ThreadPriorityCheck") // The holder may need this very core.
    private void await() {
        boolean interrupted = false;
        for (int tries = 0; !tryEnterAtomically(); tries = Math.min(tries + 1, YIELDS_BEFORE_NAP)) {
            interrupted |= Thread.interrupted();
            if (tries < YIELDS_BEFORE_NAP) Thread.yield();
            else LockSupport.parkNanos(NAP_NANOS);
        }
        if (interrupted) Thread.currentThread().interrupt();
    }
}
