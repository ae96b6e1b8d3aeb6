package org.rondo.trace;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Works out who held the job up. A rank knows for whom it waited, but in a pipeline or a tree that rank was often just
 * waiting for another. So a wait is passed along for as long as the next rank waited at least half as long.
 */
final class Blame {
    static final int NOBODY = -1;

    private final List<Track> tracks;
    private final int lastToFinish;
    private final int[] mostAwaited;
    private final long[] causedNanos;

    /** The tracks are in rank order. */
    Blame(List<Track> tracks) {
        this.tracks = tracks;
        this.lastToFinish = lastToFinish();
        this.mostAwaited =
                IntStream.range(0, tracks.size()).map(this::findMostAwaited).toArray();
        this.causedNanos = new long[tracks.size()];
        for (int rank = 0; rank < tracks.size(); rank++) {
            for (int peer = 0; peer < tracks.size(); peer++) {
                long nanos = waited(rank, peer);
                if (nanos > 0) causedNanos[cause(rank, peer, nanos)] += nanos;
            }
        }
    }

    /** The rank for which this one waited longest, or {@link #NOBODY}. */
    int mostAwaitedBy(int rank) {
        return mostAwaited[rank];
    }

    /** How long all other ranks together waited because of this one. */
    long causedNanos(int rank) {
        return causedNanos[rank];
    }

    /** The rank that caused the most waiting, or {@link #NOBODY}. */
    int culprit() {
        int culprit = 0;
        for (int rank = 1; rank < causedNanos.length; rank++) {
            if (causedNanos[rank] > causedNanos[culprit]) culprit = rank;
        }
        return causedNanos[culprit] > 0 ? culprit : NOBODY;
    }

    private int cause(int rank, int peer, long nanos) {
        BitSet passed = new BitSet();
        passed.set(rank);
        for (int cause = peer; ; cause = mostAwaited[cause]) {
            passed.set(cause);
            int next = mostAwaited[cause];
            if (next == NOBODY || passed.get(next) || waited(cause, next) < nanos / 2) return cause;
        }
    }

    private int findMostAwaited(int rank) {
        int most = rank;
        for (int peer = 0; peer < tracks.size(); peer++) {
            if (waited(rank, peer) > waited(rank, most)) most = peer;
        }
        return most == rank ? NOBODY : most;
    }

    private long waited(int rank, int peer) {
        Log log = tracks.get(rank).log();
        if (log == null || peer == rank) return 0;
        return log.waitedFor(peer) + (peer == lastToFinish ? endingNanos(rank) - endingNanos(peer) : 0);
    }

    /** The last to reach the end of the run spends the least time there. */
    private int lastToFinish() {
        int last = 0;
        for (int rank = 1; rank < tracks.size(); rank++) {
            if (endingNanos(rank) < endingNanos(last)) last = rank;
        }
        return last;
    }

    private long endingNanos(int rank) {
        Log log = tracks.get(rank).log();
        return log == null ? 0 : log.topics().nanos(Topics.of(Activity.END_OF_RUN));
    }
}
