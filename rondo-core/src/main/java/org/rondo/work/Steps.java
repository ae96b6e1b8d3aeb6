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
    static @Nullable RuntimeException attempt(Runnable work) {
        try {
            work.run();
            return null;
        } catch (RuntimeException e) {
            return e;
        } catch (StackOverflowError e) {
            return new IllegalArgumentException("An item is nested too deeply, or contains itself", e);
        }
    }

    /** Collective. Returns if no rank has a failure. */
    static void throwOnAll(Team team, @Nullable RuntimeException own) {
        Complaint first = Complaint.first(team, own == null ? null : own.toString());
        if (own != null) throw own;
        if (first != null) throw new IllegalArgumentException("On rank " + first.rank() + ": " + first.text());
    }
}
