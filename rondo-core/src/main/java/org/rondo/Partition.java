package org.rondo;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rondo.runtime.Bounds;
import org.rondo.runtime.WeightedBounds;

/** Says which rank owns which indexes: consecutive parts, in rank order, some of which may be empty. Immutable. */
public final class Partition {
    /** Where each part starts, then the total. */
    final long[] bounds;

    Partition(long[] bounds) {
        this.bounds = bounds;
    }

    /**
     * {@return parts of nearly equal size} The first {@code total % ranks} are one longer.
     *
     * @param total the number of indexes
     * @param ranks the number of parts
     */
    public static Partition even(long total, int ranks) {
        if (total < 0) throw new IllegalArgumentException("The total is negative: " + total);
        if (ranks < 1) throw new IllegalArgumentException("A partition needs at least one rank, not " + ranks);
        long[] bounds = new long[ranks + 1];
        for (int rank = 1; rank <= ranks; rank++) bounds[rank] = total / ranks * rank + Math.min(rank, total % ranks);
        return new Partition(bounds);
    }

    /**
     * {@return parts of the given sizes}
     *
     * @param counts the number of indexes of each rank
     */
    public static Partition of(long... counts) {
        if (counts.length == 0) throw new IllegalArgumentException("A partition needs at least one rank");
        long[] bounds = new long[counts.length + 1];
        for (int rank = 0; rank < counts.length; rank++) {
            if (counts[rank] < 0) {
                throw new IllegalArgumentException("The count of rank " + rank + " is negative: " + counts[rank]);
            }
            bounds[rank + 1] = bounds[rank] + counts[rank];
            if (bounds[rank + 1] < 0) throw new IllegalArgumentException("The counts add up to more than a long holds");
        }
        return new Partition(bounds);
    }

    /**
     * {@return parts of nearly equal weight} No other consecutive parts have a lighter heaviest one.
     *
     * @param weights the cost of each index, finite and not negative
     * @param ranks the number of parts
     */
    public static Partition weighted(double[] weights, int ranks) {
        if (ranks < 1) throw new IllegalArgumentException("A partition needs at least one rank, not " + ranks);
        return new Partition(WeightedBounds.of(weights, ranks));
    }

    /** {@return the number of parts} */
    public int ranks() {
        return bounds.length - 1;
    }

    /**
     * {@return a rank's first index}
     *
     * @param rank the owner
     */
    public long start(int rank) {
        return bounds[Objects.checkIndex(rank, ranks())];
    }

    /**
     * {@return the index after a rank's last}
     *
     * @param rank the owner
     */
    public long end(int rank) {
        return bounds[Objects.checkIndex(rank, ranks()) + 1];
    }

    /**
     * {@return how many indexes a rank owns}
     *
     * @param rank the owner
     */
    public long count(int rank) {
        return end(rank) - start(rank);
    }

    /** {@return the number of indexes} */
    public long total() {
        return bounds[ranks()];
    }

    /**
     * {@return the rank that owns an index}
     *
     * @param index from 0 to {@code total() - 1}
     */
    public int owner(long index) {
        Objects.checkIndex(index, total());
        int low = 0;
        for (int high = ranks(); high - low > 1; ) {
            int middle = (low + high) >>> 1;
            if (bounds[middle] <= index) low = middle;
            else high = middle;
        }
        return low;
    }

    /**
     * {@return this partition of rows as a partition of their elements}
     *
     * @param width the elements in a row
     */
    public Partition times(long width) {
        if (width < 0) throw new IllegalArgumentException("The width is negative: " + width);
        if (width > 0 && total() > Long.MAX_VALUE / width) {
            throw new IllegalArgumentException(total() + " rows of " + width + " are more than a long holds");
        }
        long[] scaled = bounds.clone();
        for (int i = 0; i < scaled.length; i++) scaled[i] *= width;
        return new Partition(scaled);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Partition that && Arrays.equals(bounds, that.bounds);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bounds);
    }

    @Override
    public String toString() {
        return Bounds.describe(bounds);
    }
}
