package org.rondo.linalg.kernel;

import java.util.Arrays;

/** A growing list of ints. Set-up code runs once, and a stream would cost it more to link and compile than to run. */
public final class IntList {
    private int[] values = new int[16];
    private int size;

    public void add(int value) {
        if (size == values.length) values = Arrays.copyOf(values, (int) Math.min(2L * size, Integer.MAX_VALUE - 8));
        values[size++] = value;
    }

    public int[] toArray() {
        return Arrays.copyOf(values, size);
    }

    /** Each value once, in ascending order. */
    public int[] toSortedSet() {
        int[] all = toArray();
        Arrays.sort(all);
        int distinct = 0;
        for (int value : all) {
            if (distinct == 0 || all[distinct - 1] != value) all[distinct++] = value;
        }
        return Arrays.copyOf(all, distinct);
    }
}
