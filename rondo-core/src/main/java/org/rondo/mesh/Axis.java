package org.rondo.mesh;

import java.util.ArrayList;
import java.util.List;
import org.rondo.Partition;

/**
 * How one axis of a {@link HaloArray} is dealt out to blocks, of which this rank's is from {@code start} to {@code end}. A local index counts
 * from a block's first ghost cell.
 */
record Axis(Partition blocks, int halo, boolean periodic, int start, int end) {
    /** What a 2-D array has between its two axes, so that all arrays have three. */
    static final Axis FLAT = new Axis(Partition.of(1), 0, 0, false);

    /** Consecutive cells that one block holds at {@code target} and another owns at {@code source}. */
    record Piece(int target, int source, int length, boolean ghost) {}

    int extent() {
        return (int) blocks.total();
    }

    Axis(Partition blocks, int own, int halo, boolean periodic) {
        this(blocks, halo, periodic, (int) blocks.start(own), (int) blocks.end(own));
    }

    int firstHeld() {
        return start - halo;
    }

    int count() {
        return end() - start();
    }

    /** The cells that this rank holds, ghosts included. */
    int held() {
        return count() + 2 * halo;
    }

    /** The cells that the largest block holds. */
    long mostHeld() {
        return blocks.count(0) + 2L * halo;
    }

    /** What block {@code holder} holds of block {@code owner}. A wide halo may wrap round the axis several times. */
    List<Piece> pieces(int holder, int owner) {
        List<Piece> pieces = new ArrayList<>();
        int count = (int) blocks.count(holder);
        if (holder == owner && count > 0) pieces.add(new Piece(halo, halo, count, false));
        addGhosts(pieces, 0, blocks.start(holder) - halo, owner);
        addGhosts(pieces, halo + count, blocks.end(holder), owner);
        return pieces;
    }

    /** Adds the owner's share of the halo that starts at the local index {@code target}, or globally at {@code first}. */
    private void addGhosts(List<Piece> pieces, int target, long first, int owner) {
        long extent = blocks.total();
        long lastLap = periodic ? Math.floorDiv(first + halo - 1, extent) : 0;
        for (long lap = periodic ? Math.floorDiv(first, extent) : 0; lap <= lastLap; lap++) {
            long start = blocks.start(owner) + lap * extent;
            long from = Math.max(first, start);
            long to = Math.min(first + halo, start + blocks.count(owner));
            if (from < to) {
                pieces.add(
                        new Piece((int) (target + from - first), (int) (halo + from - start), (int) (to - from), true));
            }
        }
    }
}
