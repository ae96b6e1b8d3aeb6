package org.rondo.fault;

import org.jspecify.annotations.Nullable;

/** Something that a rank can wait for. It is asked to describe itself only once the wait is long. */
public interface Awaited {
    long FOR_EVER = Long.MAX_VALUE;

    /** All but the user's line, which is on the stack. */
    Wait describe();

    /** The rank of the job that the wait is for just now; negative if that is not known. */
    default int awaitedRank() {
        return -1;
    }

    /** How much longer the rank will wait. A wait that ends by itself is never part of a deadlock. */
    default long nanosLeft() {
        return FOR_EVER;
    }

    /** The library call of which it is a step. */
    default @Nullable LibraryCall library() {
        return null;
    }

    /** Names what differs between this collective call and another rank's. */
    default String difference(Wait other) {
        return "operation";
    }

    /** Whether each pair of ranks in this collective call agrees on a size of its own. */
    default boolean hasOwnSizes() {
        return false;
    }
}
