package org.rondo.opencl;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The work-items of a launch, in one to three dimensions. Immutable. Unless a group size or a number of groups is
 * given, the driver chooses.
 */
public final class Range {
    static final int MAX_DIMENSIONS = 3;

    final long[] items;
    final long[] offset;
    final long @Nullable [] groupSize;
    final long @Nullable [] groups;

    private Range(long[] items, long[] offset, long @Nullable [] groupSize, long @Nullable [] groups) {
        this.items = items;
        this.offset = offset;
        this.groupSize = groupSize;
        this.groups = groups;
    }

    /**
     * {@return a range whose ids start at zero}
     *
     * @param items the work-items in each of one to three dimensions; with a zero among them, a launch does nothing
     */
    public static Range of(long... items) {
        if (items.length < 1 || items.length > MAX_DIMENSIONS) {
            throw new IllegalArgumentException("A range has 1 to 3 dimensions, not " + items.length);
        }
        return new Range(checked("size", items, items.length, 0), new long[items.length], null, null);
    }

    /**
     * {@return this range in work-groups of a given size}
     *
     * @param size the work-items of a group in each dimension; a launch throws unless they divide the range
     */
    public Range groupSize(long... size) {
        return new Range(items, offset, checked("group size", size, items.length, 1), null);
    }

    /**
     * {@return this range in a given number of work-groups}
     *
     * @param count the groups in each dimension; a launch throws unless they divide the range
     */
    public Range groups(long... count) {
        return new Range(items, offset, null, checked("number of groups", count, items.length, 1));
    }

    /**
     * {@return this range with other ids for its work-items}
     *
     * @param firstId the least value of {@code get_global_id} in each dimension
     */
    public Range offset(long... firstId) {
        return new Range(items, checked("offset", firstId, items.length, 0), groupSize, groups);
    }

    private static long[] checked(String what, long[] given, int dimensions, long least) {
        long[] values = given.clone();
        if (values.length != dimensions) {
            throw new IllegalArgumentException(
                    "The " + what + " has " + values.length + " dimensions, but the range has " + dimensions);
        }
        for (long value : values) {
            if (value < least) {
                throw new IllegalArgumentException("A range's " + what + " must be at least " + least + ": " + value);
            }
        }
        return values;
    }

    boolean isEmpty() {
        for (long extent : items) if (extent == 0) return true;
        return false;
    }

    static String shape(long[] extents) {
        return Arrays.stream(extents).mapToObj(Long::toString).collect(joining(" x "));
    }

    @Override
    public String toString() {
        return shape(items) + " work-items"
                + (groupSize == null ? "" : " in groups of " + shape(groupSize))
                + (groups == null ? "" : " in " + shape(groups) + " groups")
                + (Arrays.stream(offset).allMatch(id -> id == 0) ? "" : " from " + Arrays.toString(offset));
    }
}
