package org.rondo.runtime;

import java.util.function.IntPredicate;

/** Cuts a row of weights into consecutive parts, so that the heaviest is as light as it can be. */
public final class WeightedBounds {
    /** The weight before each index, then the total. */
    private final double[] before;

    private final int count;
    private final int parts;

    private WeightedBounds(double[] before, int parts) {
        this.before = before;
        this.count = before.length - 1;
        this.parts = parts;
    }

    /** Where each part starts, then the number of weights. If all are 0, each counts the same. */
    public static long[] of(double[] weights, int parts) {
        double[] before = new double[weights.length + 1];
        for (int i = 0; i < weights.length; i++) {
            if (!Double.isFinite(weights[i]) || weights[i] < 0)
                throw new IllegalArgumentException(
                        "Weight " + i + " must be finite and not negative, not " + weights[i]);
            before[i + 1] = before[i] + weights[i];
        }
        double total = before[weights.length];
        if (Double.isInfinite(total))
            throw new IllegalArgumentException("The weights add up to more than a double holds");
        for (int i = 0; total == 0 && i < before.length; i++) before[i] = i;
        WeightedBounds row = new WeightedBounds(before, parts);
        return row.cut(row.leastLimit());
    }

    /** Doubles that are not negative are in the order of their bits, so this bisection is exact. */
    private double leastLimit() {
        long low = 0;
        long high = Double.doubleToLongBits(before[count]);
        while (low < high) {
            long middle = (low + high) >>> 1;
            if (earliestStarts(Double.longBitsToDouble(middle))[0] == 0) high = middle;
            else low = middle + 1;
        }
        return Double.longBitsToDouble(low);
    }

    /** Where each part starts if it and all later ones take as much as the limit allows. */
    private int[] earliestStarts(double limit) {
        int[] starts = new int[parts + 1];
        starts[parts] = count;
        for (int part = parts - 1; part >= 0; part--) {
            int end = starts[part + 1];
            starts[part] = first(0, end, start -> before[end] - before[start] <= limit);
        }
        return starts;
    }

    /** Within the limit, each part takes an equal share of what is left. */
    private long[] cut(double limit) {
        int[] earliest = earliestStarts(limit);
        long[] bounds = new long[parts + 1];
        for (int part = 0; part < parts; part++) {
            int start = (int) bounds[part];
            double aim = before[start] + (before[count] - before[start]) / (parts - part);
            int fair = first(start, count, end -> before[end] >= aim);
            if (fair > start + 1 && aim - before[fair - 1] < before[fair] - aim) fair--;
            int latest = first(start, count, end -> before[end + 1] - before[start] > limit);
            bounds[part + 1] = Math.clamp(fair, earliest[part + 1], latest);
        }
        return bounds;
    }

    /** The first index below {@code to} from which on the test holds, or else {@code to}. */
    private static int first(int from, int to, IntPredicate holds) {
        int low = from;
        for (int high = to; low < high; ) {
            int middle = (low + high) >>> 1;
            if (holds.test(middle)) high = middle;
            else low = middle + 1;
        }
        return low;
    }
}
