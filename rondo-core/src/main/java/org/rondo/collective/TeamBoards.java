package org.rondo.collective;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.rondo.shared.Flags;

/**
 * The boards of the teams that one rank has made in a run, until their flags are given back. A team that the program
 * has dropped counts as closed once the collector has found that out.
 */
final class TeamBoards {
    /** A large heap is seldom collected, so this many flags, about 140 MB, get a warning. */
    private static final int MANY = 1 << 14;

    private record Entry(Board board, WeakReference<Collectives> user) {
        boolean tryRelease() {
            if (user.refersTo(null)) board.depart();
            return board.releaseIfDeserted();
        }
    }

    private final int rank;
    private final List<Entry> entries = new ArrayList<>();
    private int sweepAt;
    private boolean warned;

    TeamBoards(int rank) {
        this.rank = rank;
    }

    void add(Board board, Collectives user) {
        entries.add(new Entry(board, new WeakReference<>(user)));
    }

    /** Sweeps so seldom that it adds a constant to the making of a team. */
    void sweepIfDue() {
        if (entries.size() < sweepAt) return;
        boolean _ = sweep();
        if (warned || entries.size() < MANY) return;
        warned = true;
        System.err.println("Warning: rank " + rank + " holds " + entries.size() + " teams, which take "
                + (((long) entries.size() * Flags.BYTES) >> 20)
                + " MiB outside the heap. Close each team, grid, window,"
                + " and distributed vector or matrix when it is no longer needed.");
    }

    /** Returns whether it gave any flags back. */
    boolean sweep() {
        boolean released = entries.removeIf(Entry::tryRelease);
        sweepAt = 2 * entries.size();
        return released;
    }

    void postNoCall() {
        for (Entry entry : entries) entry.board.postNoCall();
    }

    /** To be called once every rank has ended the run. */
    void release() {
        for (Entry entry : entries) entry.board.release();
        entries.clear();
    }
}
