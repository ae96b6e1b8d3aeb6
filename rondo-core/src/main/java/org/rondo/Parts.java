package org.rondo;

import org.rondo.runtime.PartCalls;

/**
 * What an uneven collective brought: every rank's part, joined in rank order. It is garbage-collected, and immutable but
 * for the elements of its span.
 */
public final class Parts {
    private final Span data;
    private final Partition partition;

    Parts(PartCalls.Joined joined) {
        this.data = new Span(joined.whole().memory(), DataType.of(joined.whole().type()));
        this.partition = new Partition(joined.bounds());
    }

    /** {@return all the parts} */
    public Span data() {
        return data;
    }

    /** {@return which elements of {@link #data} came from which rank} */
    public Partition partition() {
        return partition;
    }

    /**
     * {@return a view of one rank's part}
     *
     * @param rank the rank that sent it
     */
    public Span from(int rank) {
        return data.slice(partition.start(rank), partition.count(rank));
    }

    @Override
    public String toString() {
        return "Parts[" + data + ", " + partition + "]";
    }
}
