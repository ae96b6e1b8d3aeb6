package org.rondo.work;

import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.rondo.DataType;
import org.rondo.Partition;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.codec.Format;
import org.rondo.codec.Input;
import org.rondo.codec.Output;

/** One all-to-all of objects, in rounds whose buffers do not grow with the number of objects. */
final class Exchange {
    /** What a rank sends, and receives, in a round. It stays in the second-level cache. */
    private static final int ROUND_BYTES = 512 << 10;

    /** In a large team, the size of a message matters more than that of the round. */
    private static final int LEAST_PART_BYTES = 4 << 10;

    /** Each peer gets at least one object in a round, unless they are so large that the round has this much already. */
    private static final int MOST_ROUND_BYTES = 64 << 20;

    private static final int MOST_ITEMS = Integer.MAX_VALUE - 8;

    // What a rank tells all others in each round. The greatest counts.
    private static final long LAST = 0;
    private static final long MORE = 1;
    private static final long FAILED = 2;

    private final Team team;
    private final Format format;
    private final int ranks;
    private final Output out = new Output(1024);
    private Span inbox = Span.of(new byte[0]);
    private byte[] part = {};

    Exchange(Team team, Format format) {
        this.team = team;
        this.format = format;
        this.ranks = team.size();
    }

    /** Returns the items for this rank, by source and then in order. */
    <T> Object[] route(Object[] items, ToIntFunction<? super T> rank) {
        Batch[][] dealt = new Batch[1][];
        Steps.onAll(team, () -> dealt[0] = Batch.deal(items, ranks, rank));
        return move(dealt[0]);
    }

    /** The same for a batch for each rank. */
    Object[] move(Batch[] batches) {
        int[] sent = new int[ranks];
        for (int to = 0; to < ranks; to++) sent[to] = batches[to].size();
        int[] received = new int[ranks];
        team.allToAll(Span.of(sent), Span.of(received));

        int[] nextIn = new int[ranks];
        long total = 0;
        for (int from = 0; from < ranks; total += received[from++]) nextIn[from] = (int) total;
        boolean fits = total <= MOST_ITEMS;
        Steps.throwOnAll(
                team,
                fits
                        ? null
                        : new IllegalArgumentException("A rank would get " + total + " items, more than a list holds"));
        Object[] result = new Object[(int) total];

        if (format.isImmutable()) {
            int own = team.rank();
            batches[own].moveTo(result, nextIn[own]);
            sent[own] = received[own] = 0;
        }
        runRounds(batches, quotas(sent, received), result, nextIn);
        return result;
    }

    /** The bytes for each rank in a round, such that neither its sender nor its receiver has much more than a round's. */
    private int[] quotas(int[] sent, int[] received) {
        int[] sources = new int[ranks];
        team.allGather(Span.of(new int[] {peersIn(received)}), Span.of(sources));
        int destinations = peersIn(sent);
        int[] quotas = new int[ranks];
        for (int to = 0; to < ranks; to++)
            quotas[to] = Math.max(LEAST_PART_BYTES, ROUND_BYTES / Math.max(destinations, sources[to]));
        return quotas;
    }

    private static int peersIn(int[] counts) {
        int peers = 0;
        for (int count : counts) peers += count > 0 ? 1 : 0;
        return Math.max(1, peers);
    }

    private void runRounds(Batch[] batches, int[] quotas, Object[] result, int[] nextIn) {
        Throwable failure = null;
        for (long state = MORE; state == MORE; ) {
            long[] sizes = new long[ranks];
            if (failure == null) failure = Steps.attempt(() -> pack(batches, quotas, sizes));
            long own = failure != null ? FAILED : isAnyLeft(batches) ? MORE : LAST;
            long[] incoming = new long[ranks];
            state = announce(own, sizes, incoming);
            if (state == FAILED) break;
            Partition parts = Partition.of(incoming);
            if (inbox.count() < parts.total()) inbox = Span.zeros(DataType.BYTE, parts.total() + parts.total() / 16);
            team.allToAll(
                    Span.of(out.array()).slice(0, out.size()),
                    Partition.of(sizes),
                    inbox.slice(0, parts.total()),
                    parts);
            failure = Steps.attempt(() -> unpack(parts, result, nextIn));
        }
        Steps.throwOnAll(team, failure);
    }

    /** Tells each rank its size, and returns the greatest state. */
    private long announce(long state, long[] sizes, long[] incoming) {
        long[] told = new long[2 * ranks];
        for (int to = 0; to < ranks; to++) {
            told[2 * to] = sizes[to];
            told[2 * to + 1] = state;
        }
        long[] heard = new long[2 * ranks];
        team.allToAll(Span.of(told), Span.of(heard));
        long greatest = LAST;
        for (int from = 0; from < ranks; from++) {
            incoming[from] = heard[2 * from];
            greatest = Math.max(greatest, heard[2 * from + 1]);
        }
        return greatest;
    }

    private static boolean isAnyLeft(Batch[] batches) {
        for (Batch batch : batches) {
            if (batch.size() > 0) return true;
        }
        return false;
    }

    private void pack(Batch[] batches, int[] quotas, long[] sizes) {
        out.clear();
        for (int to = 0; to < ranks && out.size() < MOST_ROUND_BYTES; to++) {
            long start = out.size();
            Batch batch = batches[to];
            while (batch.next < batch.end && out.size() - start < quotas[to])
                format.write(out, batch.items[batch.next++]);
            sizes[to] = out.size() - start;
        }
    }

    private void unpack(Partition parts, @Nullable Object[] result, int[] next) {
        for (int from = 0; from < ranks; from++) {
            int size = (int) parts.count(from);
            if (size == 0) continue;
            if (part.length < size) part = new byte[size];
            Span.of(part).slice(0, size).copyFrom(inbox.slice(parts.start(from), size));
            next[from] = unpackPart(new Input(part, size), result, next[from]);
        }
    }

    private int unpackPart(Input in, @Nullable Object[] result, int first) {
        int next = first;
        while (in.hasMore()) result[next++] = format.read(in);
        return next;
    }
}
