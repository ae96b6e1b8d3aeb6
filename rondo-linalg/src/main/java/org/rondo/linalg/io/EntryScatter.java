package org.rondo.linalg.io;

import static java.util.Objects.requireNonNull;
import static org.rondo.linalg.io.Lockstep.ROOT;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rondo.Partition;
import org.rondo.Span;
import org.rondo.Team;

/**
 * A file that the root reads, as one rank sees it: the whole shape, but only the entries of its own rows, in the file's
 * order. The root deals the entries out in batches as it reads. Every method but the accessors is collective.
 */
final class EntryScatter implements EntrySource {
    /** An entry is two words: its row and column, and the bits of its value. */
    private static final int BATCH_WORDS = 1 << 16;

    private final Team team;
    private final Shape shape;
    private final Partition rows;
    private final long[] pending = new long[BATCH_WORDS];
    private final long[] byOwner = new long[BATCH_WORDS];
    private final long[] received = new long[BATCH_WORDS];
    private @Nullable EntrySource file;
    private int pendingWords;

    EntryScatter(Team team, Supplier<EntrySource> opener) {
        this.team = team;
        int[] words = new int[3];
        Lockstep.agree(team, () -> {
            if (team.rank() != ROOT) return;
            file = opener.get();
            words[0] = file.shape().rows();
            words[1] = file.shape().columns();
            words[2] = file.shape().sparse() ? 1 : 0;
        });
        team.broadcast(Span.of(words), ROOT);
        shape = new Shape(words[0], words[1], words[2] == 1);
        rows = Partition.even(shape.rows(), team.size());
    }

    @Override
    public Shape shape() {
        return shape;
    }

    int firstRow() {
        return (int) rows.start(team.rank());
    }

    int rowCount() {
        return (int) rows.count(team.rank());
    }

    @Override
    public void streamTo(Sink sink) {
        Lockstep.lead(team, () -> readAndDeal(sink), _ -> deal(sink));
    }

    private void readAndDeal(Sink sink) {
        long ownRows = rows.count(ROOT);
        requireNonNull(file).streamTo((row, column, value) -> {
            if (row < ownRows) {
                sink.accept(row, column, value);
                return;
            }
            pending[pendingWords++] = ((long) row << Integer.SIZE) | column;
            pending[pendingWords++] = Double.doubleToRawLongBits(value);
            if (pendingWords == BATCH_WORDS) announceAndDeal(sink);
        });
        announceAndDeal(sink);
    }

    private void announceAndDeal(Sink sink) {
        Lockstep.announce(team);
        deal(sink);
    }

    /** Off the root, nothing is pending. */
    private void deal(Sink sink) {
        long[] counts = new long[team.size()];
        for (int at = 0; at < pendingWords; at += 2) counts[rows.owner(rowOf(pending[at]))] += 2;
        team.broadcast(Span.of(counts), ROOT);
        Partition words = Partition.of(counts);
        sortByOwner(words);
        int mine = (int) words.count(team.rank());
        team.scatter(Span.of(byOwner).slice(0, words.total()), Span.of(received).slice(0, mine), ROOT, words);
        for (int at = 0; at < mine; at += 2) {
            sink.accept(rowOf(received[at]), (int) received[at], Double.longBitsToDouble(received[at + 1]));
        }
        pendingWords = 0;
    }

    private void sortByOwner(Partition words) {
        int[] next = new int[team.size()];
        for (int rank = 0; rank < next.length; rank++) next[rank] = (int) words.start(rank);
        for (int at = 0; at < pendingWords; at += 2) {
            int owner = rows.owner(rowOf(pending[at]));
            byOwner[next[owner]++] = pending[at];
            byOwner[next[owner]++] = pending[at + 1];
        }
    }

    private static int rowOf(long position) {
        return (int) (position >>> Integer.SIZE);
    }
}
