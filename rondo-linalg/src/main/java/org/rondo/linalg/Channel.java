package org.rondo.linalg;

import org.rondo.Op;
import org.rondo.Partition;
import org.rondo.Span;
import org.rondo.Team;

/** A distributed object's hold on a duplicate team. Objects made from it share the team, and the last to close frees it. */
final class Channel {
    final int rank;
    final int size;

    private final Shared shared;
    private boolean closed;

    private static final class Shared {
        final Team team;
        int holders;

        Shared(Team team) {
            this.team = team;
        }
    }

    private Channel(Shared shared) {
        this.shared = shared;
        this.rank = shared.team.rank();
        this.size = shared.team.size();
        shared.holders++;
    }

    /** Collective. Checks that all ranks mean the same shape, since each works out the others' shares from its own. */
    static Channel open(Team team, int rows, int columns) {
        checkShape(rows, columns);
        Channel channel = new Channel(new Shared(team.duplicate()));
        int[] largest = {rows, columns, -rows, -columns};
        Span span = Span.of(largest);
        channel.team().allReduce(span, span, Op.MAX);
        if (largest[0] != -largest[2] || largest[1] != -largest[3]) {
            channel.close();
            throw new IllegalArgumentException("The ranks disagree on the shape: from " + -largest[2] + " to "
                    + largest[0] + " rows, and from " + -largest[3] + " to " + largest[1] + " columns");
        }
        return channel;
    }

    static void checkShape(int rows, int columns) {
        if (rows < 0 || columns < 0)
            throw new IllegalArgumentException("A size is negative: " + Math.min(rows, columns));
    }

    Channel share() {
        checkOpen();
        return new Channel(shared);
    }

    Team team() {
        checkOpen();
        return shared.team;
    }

    private void checkOpen() {
        if (closed) throw new IllegalStateException("This distributed vector or matrix has been closed");
    }

    Partition partition(int total) {
        return Partition.even(total, size);
    }

    /** Operands must be open, and spread over the same ranks in the same order. */
    void checkAlike(Channel other) {
        checkOpen();
        other.checkOpen();
        if (rank != other.rank || size != other.size) {
            throw new IllegalArgumentException("The operands belong to different teams: this is rank " + rank + " of "
                    + size + " in one, and rank " + other.rank + " of " + other.size + " in the other");
        }
    }

    void close() {
        if (closed) return;
        closed = true;
        if (--shared.holders == 0) shared.team.close();
    }
}
