package org.rondo.runtime;

import java.util.StringJoiner;

/** Arithmetic on the bounds of a partition: where each rank's part starts, and then the total. */
public final class Bounds {
    private Bounds() {}

    static long[] of(long[] counts) {
        long[] bounds = new long[counts.length + 1];
        for (int rank = 0; rank < counts.length; rank++) bounds[rank + 1] = Math.addExact(bounds[rank], counts[rank]);
        return bounds;
    }

    static long[] equal(long count, int ranks) {
        long[] bounds = new long[ranks + 1];
        for (int rank = 1; rank <= ranks; rank++) bounds[rank] = rank * count;
        return bounds;
    }

    static long[] times(long[] bounds, long width) {
        long[] scaled = bounds.clone();
        for (int i = 0; i < scaled.length; i++) scaled[i] *= width;
        return scaled;
    }

    static long count(long[] bounds, int rank) {
        return bounds[rank + 1] - bounds[rank];
    }

    static long total(long[] bounds) {
        return bounds[bounds.length - 1];
    }

    public static String describe(long[] bounds) {
        StringJoiner counts = new StringJoiner(", ", "Partition[", "]");
        for (int rank = 0; rank < bounds.length - 1; rank++) counts.add(Long.toString(count(bounds, rank)));
        return counts.toString();
    }
}
