package org.rondo.work;

import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;

/**
 * A stable sort of one rank's items. The last merges of a plain sort miss the cache at every object. So this first deals
 * the items, in one pass, into ranges whose objects fit there, and sorts each range alone.
 */
final class LocalSort {
    private static final int ITEMS_PER_RANGE = 4096;

    /** The splitters must stay in the cache too. */
    private static final int MOST_RANGES = 1024;

    private static final int FEWEST_RANGES = 32;
    private static final int SAMPLES_PER_RANGE = 8;

    private LocalSort() {}

    static void sort(Object[] items, Comparator<Object> order) {
        int ranges = Math.min(MOST_RANGES, Integer.highestOneBit(items.length / ITEMS_PER_RANGE));
        if (ranges < FEWEST_RANGES) {
            Arrays.sort(items, order);
            return;
        }
        Object[] samples = new Object[ranges * SAMPLES_PER_RANGE];
        SplittableRandom random = new SplittableRandom(0);
        for (int i = 0; i < samples.length; i++) samples[i] = items[random.nextInt(items.length)];
        Arrays.sort(samples, order);
        Object[] splitters = new Object[ranges];
        for (int range = 1; range < ranges; range++) splitters[range] = samples[range * SAMPLES_PER_RANGE];

        int at = 0;
        for (Batch range : Batch.deal(items, ranges, item -> rangeOf(item, splitters, order))) {
            Arrays.sort(range.items, 0, range.end, order);
            range.moveTo(items, at);
            at += range.end;
        }
    }

    /** A binary search with no branch that depends on the item. */
    @SuppressWarnings("CompareToZero") // The shift takes only the sign.
    private static int rangeOf(Object item, Object[] splitters, Comparator<Object> order) {
        int range = 0;
        for (int step = splitters.length / 2; step > 0; step /= 2)
            range += step & (order.compare(splitters[range + step], item) >> 31);
        return range;
    }
}
