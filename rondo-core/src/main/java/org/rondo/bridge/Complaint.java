package org.rondo.bridge;

import org.jspecify.annotations.Nullable;
import org.rondo.Codec;
import org.rondo.Op;
import org.rondo.Team;

/** A fault that one rank has found, made known to all so that none goes on alone. */
public record Complaint(int rank, String text) {
    /** Collective. Returns that of the lowest rank that has one. */
    public static @Nullable Complaint first(Team team, @Nullable String own) {
        int first = team.allReduce(own == null ? team.size() : team.rank(), Op.MIN);
        if (first == team.size()) return null;
        // The text may quote a string that UTF-8 cannot hold.
        char[] text = team.broadcastObject(own == null ? null : own.toCharArray(), Codec.of(char[].class), first);
        return new Complaint(first, new String(text));
    }
}
