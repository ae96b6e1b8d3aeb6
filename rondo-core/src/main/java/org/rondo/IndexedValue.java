package org.rondo;

import org.jspecify.annotations.Nullable;

/** The result of {@link Team#minLoc} or {@link Team#maxLoc}: the winning value, and the index that came with it. */
public final class IndexedValue {
    private final double value;
    private final int index;

    IndexedValue(double value, int index) {
        this.value = value;
        this.index = index;
    }

    /** {@return the least or greatest value} */
    public double value() {
        return value;
    }

    /** {@return the smallest index that came with that value} */
    public int index() {
        return index;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof IndexedValue that && Double.compare(value, that.value) == 0 && index == that.index;
    }

    @Override
    public int hashCode() {
        return Double.hashCode(value) * 31 + index;
    }

    @Override
    public String toString() {
        return value + " at " + index;
    }
}
