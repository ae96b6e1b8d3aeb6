package org.rondo.collective;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.rondo.spi.SharedMemory;

/**
 * The flags of the teams that one rank has made in a run, until their flags are given back. A team that the program
 * has dropped counts as closed once the collector has found that out.
 */
final class TeamFlags {
    /** A large heap is seldom collected, so this many flags, about 140 MB, get a warning. */
    private static final int MANY = 1 << 14;

    private record Entry(FlagRounds rounds, WeakReference<Collectives> user) {
        boolean tryRelease() {
            if (user.refersTo(null)) rounds.depart();
            return rounds.releaseIfDeserted();
        }
    }

    private final int rank;
    private final List<Entry> entries = new ArrayList<>();
    private int sweepAt;
    private boolean warned;

    TeamFlags(int rank) {
        this.rank = rank;
    }

    void add(FlagRounds rounds, Collectives user) {
        entries.add(new Entry(rounds, new WeakReference<>(user)));
    }

    /** Sweeps so seldom that it adds a constant to the making of a team. */
    void sweepIfDue() {
        if (entries.size() < sweepAt) return;
        boolean _ = sweep();
        if (warned || entries.size() < MANY) return;
        warned = true;
        System.err.println("Warning: rank " + rank + " holds " + entries.size() + " teams, which take "
                + (((long) entries.size() * SharedMemory.FLAG_BYTES) >> 20)
                + " MiB outside the heap. Close each team, grid, window,"
                + " and distributed vector or matrix when it is no longer needed.");
    }

    /** Returns whether it gave any flags back. */
    boolean sweep() {
        boolean released = entries.removeIf(Entry::tryRelease);
        sweepAt = 2 * entries.size();
        return released;
    }

    /** To be called once every rank has ended the run. */
    void release() {
        for (Entry entry : entries) entry.rounds.release();
        entries.clear();
    }
}
