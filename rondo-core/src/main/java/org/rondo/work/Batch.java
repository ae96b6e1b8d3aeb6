package org.rondo.work;

import java.util.Arrays;
import java.util.function.ToIntFunction;

/** Items that go to one place: those of an array from {@link #next} up to {@link #end}. */
final class Batch {
    Object[] items;
    int next;
    int end;

    Batch(Object[] items, int next, int end) {
        this.items = items;
        this.next = next;
        this.end = end;
    }

    /** Deals items into batches, in which they keep their order. A place must be a rank of a team of {@code count}. */
    @SuppressWarnings("unchecked")
    static <T> Batch[] deal(Object[] items, int count, ToIntFunction<? super T> place) {
        Batch[] batches = new Batch[count];
        int expected = items.length / count;
        for (int i = 0; i < count; i++)
            batches[i] = new Batch(new Object[expected + Math.min(expected / 8, items.length - expected)], 0, 0);
        for (int i = 0; i < items.length; i++) {
            int to = place.applyAsInt((T) items[i]);
            if (to < 0 || to >= count) throw noSuchRank(i, to, count);
            batches[to].add(items[i], items.length);
        }
        return batches;
    }

    private static IllegalArgumentException noSuchRank(int item, int to, int ranks) {
        return new IllegalArgumentException(
                "Item " + item + " is for rank " + to + ", but the team's ranks are 0 to " + (ranks - 1));
    }

    private void add(Object item, int most) {
        if (end == items.length) items = Arrays.copyOf(items, (int) Math.min(most, 2L * end + 1));
        items[end++] = item;
    }

    int size() {
        return end - next;
    }

    /** Takes all that are left. */
    void moveTo(Object[] target, int at) {
        System.arraycopy(items, next, target, at, size());
        next = end;
    }
}
