package mpi;

import org.jspecify.annotations.Nullable;

/** A number of elements that may exceed an {@code int}. Safe for several threads. */
public final class Count implements Comparable<Count> {
    private volatile long count;

    /**
     * Makes a count.
     *
     * @param count the number
     */
    public Count(long count) {
        this.count = count;
    }

    /** {@return the number} */
    public long getCount() {
        return count;
    }

    /**
     * Changes the number.
     *
     * @param count the new number
     */
    public void setCount(long count) {
        this.count = count;
    }

    @Override
    public int compareTo(Count other) {
        return Long.compare(count, other.count);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Count that && count == that.count;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(count);
    }
}
