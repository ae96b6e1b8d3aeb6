package org.rondo.work;

import org.jspecify.annotations.Nullable;
import org.rondo.Team;
import org.rondo.bridge.Complaint;

/** Keeps a team together where the program's functions may throw on one rank alone. */
final class Steps {
    private Steps() {}

    /** Collective. */
    static void onAll(Team team, Runnable work) {
        throwOnAll(team, attempt(work));
    }

    /** Returns what the work threw, for {@link #throwOnAll}. */
    static @Nullable Throwable attempt(Runnable work) {
        try {
            work.run();
            return null;
        } catch (RuntimeException | Error e) {
            return e;
        }
    }

    /** Collective. Returns if no rank has a failure. */
    static void throwOnAll(Team team, @Nullable Throwable own) {
        Complaint first = Complaint.first(team, own == null ? null : own.toString());
        if (own instanceof Error error) throw error;
        if (own != null) throw (RuntimeException) own;
        if (first != null) throw new IllegalArgumentException("On rank " + first.rank() + ": " + first.text());
    }
}
