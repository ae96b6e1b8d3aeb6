package org.rondo.shared;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rondo.watch.Failure;
import org.rondo.watch.Place;
import org.rondo.watch.Reports;

/**
 * Proves a deadlock, with no guess from time. A rank in a long wait counts its fruitless polls, and changes its stamp
 * before it counts again after any progress. Suppose that every rank makes a whole fruitless poll after a snapshot of
 * the stamps, and that no stamp changes. Then each has seen all that the others ever did, so none can be the first to go
 * on. A rank that computes, is stopped or is collecting garbage counts no polls, and so prevents the verdict.
 */
final class DeadlockDetector {
    /** The first poll that is counted after a snapshot may have begun before it. */
    private static final int CONFIRMING_POLLS = 2;

    private final Control control;
    private final long[] stamps;
    private final long[] polls;

    DeadlockDetector(Control control) {
        this.control = control;
        this.stamps = new long[control.ranks()];
        this.polls = new long[control.ranks()];
        snapshot();
    }

    @Nullable
    Failure look() {
        boolean confirmed = true;
        for (int rank = 0; rank < stamps.length; rank++) {
            confirmed &= stamps[rank] == Control.EXITED || control.polls(rank) >= polls[rank] + CONFIRMING_POLLS;
        }
        for (int rank = 0; rank < stamps.length; rank++) {
            if (control.stamp(rank) != stamps[rank]) {
                snapshot();
                return null;
            }
        }
        if (!confirmed) return null;
        List<Place> places = new ArrayList<>();
        for (int rank = 0; rank < stamps.length; rank++) places.add(control.waitOf(rank));
        return Reports.deadlock(places);
    }

    private void snapshot() {
        for (int rank = 0; rank < stamps.length; rank++) stamps[rank] = control.stamp(rank);
        for (int rank = 0; rank < stamps.length; rank++) polls[rank] = control.polls(rank);
    }
}
