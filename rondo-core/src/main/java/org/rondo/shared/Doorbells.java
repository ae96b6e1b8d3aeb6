package org.rondo.shared;

import java.util.concurrent.locks.LockSupport;
import org.rondo.watch.Naps;

/**
 * The handshake by which a rank sleeps and its peers wake it. The sleeper sets its bell, looks for work once more, and
 * sleeps; a peer publishes work and then rings the bell if it is set. The peer pays for no fence between the two, so its
 * store can still be on its way while both look. Sleeps are therefore short until the bell has been set for a
 * while. That goes by the clock, because a wake-up that was meant for an earlier sleep ends one at once.
 */
public final class Doorbells {
    private static final long SHORT_SLEEP_NANOS = 100_000;

    /** Also the pace of deadlock detection. */
    private static final long LONG_SLEEP_NANOS = 50_000_000;

    /** A rank that cannot be woken naps for this fraction of its wait so far, and so oversleeps by little. */
    private static final int NAPS_PER_WAIT = 32;

    private static final long MAX_NAP_NANOS = 10_000_000;

    private final Fabric fabric;
    private final Words words;
    private final int rank;
    private boolean justSet;
    private long setAtNanos;

    public Doorbells(Fabric fabric, int rank) {
        this.fabric = fabric;
        this.words = fabric.control().words();
        this.rank = rank;
    }

    /** To be called after publishing anything that the peer may wait for. */
    public void ring(int peer) {
        if (isSet(peer)) wake(peer);
    }

    public void ringAll() {
        for (int peer = 0; peer < fabric.control().ranks(); peer++) ring(peer);
    }

    boolean isSet(int peer) {
        return words.getIntAcquire(Control.doorbell(peer)) != 0;
    }

    private void wake(int peer) {
        if (words.getAndSetInt(Control.doorbell(peer), 0) != 0 && peer != rank) fabric.wake(peer);
    }

    /** Takes the next step towards sleep. The caller looks for work between calls. */
    public void sleep(long waitedNanos) {
        // A wake-up that this swallows has cleared the bell, so the next step is not a sleep.
        boolean interrupted = Naps.suspendInterrupt();
        if (!fabric.canBeWoken()) {
            LockSupport.parkNanos(Math.clamp(waitedNanos / NAPS_PER_WAIT, SHORT_SLEEP_NANOS, MAX_NAP_NANOS));
        } else if (words.getAndSetInt(Control.doorbell(rank), 1) == 0) {
            justSet = true;
            setAtNanos = System.nanoTime();
        } else {
            fabric.sleep(justSet ? SHORT_SLEEP_NANOS : LONG_SLEEP_NANOS);
            justSet = justSet && System.nanoTime() - setAtNanos < SHORT_SLEEP_NANOS;
        }
        if (interrupted) Thread.currentThread().interrupt();
    }
}
