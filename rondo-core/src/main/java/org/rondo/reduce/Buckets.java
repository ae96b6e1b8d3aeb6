package org.rondo.reduce;

/**
 * Adds doubles one at a time at little cost, whatever their range: each sign and exponent has a bucket that sums
 * significands, and only a full bucket goes into the {@link FixedPoint}. The buckets take 32 KiB, so the first values
 * go there directly.
 */
public final class Buckets {
    private static final int COUNT = 1 << 12;

    /** Adding this many values directly costs about as much as emptying the buckets. */
    private static final int DIRECT_VALUES = 1000;

    /** What turns a double's bits into its significand; for an infinity or a NaN, into something that overflows. */
    private static final long[] EXCESS = new long[COUNT];

    private static final long[] NONE = {};

    static {
        for (int bucket = 0; bucket < COUNT; bucket++) {
            long leading = switch (exponent(bucket)) {
                case 0 -> 0;
                case 0x7FF -> Long.MIN_VALUE;
                default -> 1L << 52;
            };
            EXCESS[bucket] = ((long) bucket << 52) - leading;
        }
    }

    private final FixedPoint total;

    /** Empty while values go in directly, so that the bounds check also picks the path. */
    private long[] sums = NONE;

    private long[] spare = NONE;
    private int directValues;

    Buckets(FixedPoint total) {
        this.total = total;
    }

    public void add(double value) {
        if (!tryAdd(sums, Double.doubleToRawLongBits(value))) addDirectly(value);
    }

    void add(double[] values, int from, int to) {
        int i = from;
        while (i < to) {
            long[] current = sums;
            while (i < to && tryAdd(current, Double.doubleToRawLongBits(values[i]))) i++;
            if (i < to) addDirectly(values[i++]);
        }
    }

    private static boolean tryAdd(long[] sums, long bits) {
        int bucket = (int) (bits >>> 52);
        if (bucket >= sums.length) return false;
        long sum = sums[bucket] + bits - EXCESS[bucket];
        if (sum < 0) return false;
        sums[bucket] = sum;
        return true;
    }

    private void addDirectly(double value) {
        total.add(value);
        if (sums.length > 0) {
            empty((int) (Double.doubleToRawLongBits(value) >>> 52));
        } else if (++directValues == DIRECT_VALUES) {
            if (spare.length == 0) spare = new long[COUNT];
            sums = spare;
        }
    }

    /** Moves everything into the total. */
    void empty() {
        for (int bucket = 0; bucket < sums.length; bucket++) {
            if (sums[bucket] != 0) empty(bucket);
        }
        sums = NONE;
        directValues = 0;
    }

    private void empty(int bucket) {
        total.add(bucket < COUNT / 2 ? sums[bucket] : -sums[bucket], Math.max(exponent(bucket), 1) - 1075);
        sums[bucket] = 0;
    }

    private static int exponent(int bucket) {
        return bucket & 0x7FF;
    }
}
