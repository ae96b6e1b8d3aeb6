package org.rondo.work;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.rondo.Op;
import org.rondo.Partition;
import org.rondo.Parts;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.codec.Format;
import org.rondo.codec.Input;
import org.rondo.codec.Output;

/**
 * Finds where to cut each rank's sorted items so that all ranks get equal shares, by a quickselect of all cuts at once.
 * Equal items are ordered by rank and place, so no two tie. It takes about 2 ln(items) rounds of small collectives.
 *
 * <p>Cut k is before rank k's share. On this rank it lies between {@code low[k]} and {@code high[k]}.
 */
final class Splitters {
    private final Team team;
    private final Object[] items;
    private final Comparator<Object> order;
    private final Format format;
    private final int ranks;
    private final long[] low;
    private final long[] high;

    // The sums of those over all ranks.
    private final long[] allLow;
    private final long[] allHigh;

    /** Every rank draws the same numbers. */
    private final SplittableRandom random = new SplittableRandom(0);

    Splitters(Team team, Object[] sorted, Comparator<Object> order, Format format) {
        this.team = team;
        this.items = sorted;
        this.order = order;
        this.format = format;
        ranks = team.size();
        low = new long[ranks];
        high = new long[ranks];
        allLow = new long[ranks];
        allHigh = new long[ranks];
    }

    /** Collective. Returns the items for each rank. */
    Batch[] find() {
        long total = team.allReduce((long) items.length, Op.SUM);
        Partition shares = Partition.even(total, ranks);
        Arrays.fill(high, items.length);
        Arrays.fill(allHigh, total);
        for (List<Integer> open = settle(shares); !open.isEmpty(); open = settle(shares)) narrow(open, shares);

        Batch[] batches = new Batch[ranks];
        for (int to = 0; to < ranks; to++)
            batches[to] = new Batch(items, (int) low[to], to + 1 < ranks ? (int) low[to + 1] : items.length);
        Steps.onAll(team, () -> {
            for (Batch batch : batches) {
                if (batch.size() < 0) throw new IllegalArgumentException("The comparator contradicts itself");
            }
        });
        return batches;
    }

    /** Returns the cuts that are not yet found. The others are in {@link #low}. */
    private List<Integer> settle(Partition shares) {
        List<Integer> open = new ArrayList<>();
        for (int cut = 0; cut < ranks; cut++) {
            if (allHigh[cut] == shares.start(cut)) low[cut] = high[cut];
            else if (allLow[cut] != shares.start(cut)) open.add(cut);
        }
        return open;
    }

    /** Counts the items before one candidate for each cut, and keeps the side on which the cut is. */
    private void narrow(List<Integer> open, Partition shares) {
        long[] places = drawPivots(open);
        int[] owners = new int[ranks];
        for (int cut : open) owners[cut] = places[cut] < 0 ? 0 : team.rank();
        team.allReduce(Span.of(owners), Span.of(owners), Op.MAX);

        Output out = new Output(1024);
        Steps.onAll(team, () -> {
            for (int cut : open) {
                if (places[cut] >= 0) format.write(out, items[(int) places[cut]]);
            }
        });
        Parts pivots = team.allGather(Span.of(out.array()).slice(0, out.size()));
        long[] before = new long[ranks];
        Steps.onAll(team, () -> {
            Input[] sources = new Input[ranks];
            for (int cut : open) {
                int owner = owners[cut];
                if (sources[owner] == null) {
                    byte[] bytes = pivots.from(owner).toByteArray();
                    sources[owner] = new Input(bytes, bytes.length);
                }
                Object pivot = format.read(sources[owner]);
                before[cut] = owner == team.rank() ? places[cut] : countBefore(cut, pivot, team.rank() < owner);
            }
        });

        long[] allBefore = new long[ranks];
        team.allReduce(Span.of(before), Span.of(allBefore), Op.SUM);
        for (int cut : open) {
            if (allBefore[cut] < shares.start(cut)) {
                low[cut] = before[cut] + (owners[cut] == team.rank() ? 1 : 0);
                allLow[cut] = allBefore[cut] + 1;
            } else {
                high[cut] = before[cut];
                allHigh[cut] = allBefore[cut];
            }
        }
    }

    /** Picks one of all ranks' candidates for each cut. Returns its place, or -1 where another rank has it. */
    private long[] drawPivots(List<Integer> open) {
        long[] candidates = new long[ranks];
        for (int cut : open) candidates[cut] = high[cut] - low[cut];
        long[] through = new long[ranks];
        team.scan(Span.of(candidates), Span.of(through), Op.SUM);
        long[] places = new long[ranks];
        for (int cut : open) {
            long drawn = random.nextLong(allHigh[cut] - allLow[cut]) - (through[cut] - candidates[cut]);
            places[cut] = drawn >= 0 && drawn < candidates[cut] ? low[cut] + drawn : -1;
        }
        return places;
    }

    @SuppressWarnings("NullAway") // Only an order that takes nulls has got this far with any.
    private long countBefore(int cut, @Nullable Object pivot, boolean equalsComeFirst) {
        long first = low[cut];
        for (long end = high[cut]; first < end; ) {
            long middle = (first + end) >>> 1;
            int sign = order.compare(items[(int) middle], pivot);
            if (sign < 0 || (sign == 0 && equalsComeFirst)) first = middle + 1;
            else end = middle;
        }
        return first;
    }
}
