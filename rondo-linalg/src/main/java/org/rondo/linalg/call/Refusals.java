package org.rondo.linalg.call;

import org.jspecify.annotations.Nullable;
import org.rondo.Team;
import org.rondo.bridge.Complaint;

/** Makes a fault that one rank finds in its share of the input the fault of all, so that none goes on alone. */
public final class Refusals {
    private Refusals() {}

    /** Collective. Throws on every rank what the lowest one with a complaint has to say. */
    public static void agree(Team team, @Nullable String complaint) {
        Complaint first = Complaint.first(team, complaint);
        if (first != null) throw new IllegalArgumentException(first.text());
    }
}
