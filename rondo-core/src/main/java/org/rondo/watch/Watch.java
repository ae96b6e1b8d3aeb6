package org.rondo.watch;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rondo.RondoException;

/** One rank's link to the health of its job. */
public interface Watch {
    /** Throws the job's failure, if it has one. Every call makes this check, so it must be cheap. */
    void check();

    /** Fails the job, unless it has failed already, and returns the first failure for the caller to throw. */
    RondoException fail(Failure failure);

    /** Whether this machine has more ranks than cores, so that spinning only delays a peer. */
    boolean isCrowded();

    /**
     * Sleeps until something may have arrived. The caller has just found nothing to do, and looks again afterwards.
     *
     * @param place is asked only once the wait is long
     * @param naps how often it has slept since it last made progress
     */
    void sleep(Supplier<Place> place, int naps, long waitedNanos);

    /** Offers this rank's place to a peer that is about to see the same mismatch, and briefly waits for its. */
    @Nullable
    Place exchangePlaces(int peer, Place own);
}
