package org.rondo;

import org.jspecify.annotations.Nullable;

/** What a message was. For a send, the source is the sender itself; a collective has no source, tag or count. */
public final class Status {
    static final Status NONE = new Status(Team.NO_RANK, Team.ANY_TAG, DataType.UBYTE, 0, false);
    static final Status CANCELLED = new Status(Team.NO_RANK, Team.ANY_TAG, DataType.UBYTE, 0, true);

    private final int source;
    private final int tag;
    private final DataType type;
    private final long count;
    private final boolean cancelled;

    Status(int source, int tag, DataType type, long count, boolean cancelled) {
        this.source = source;
        this.tag = tag;
        this.type = type;
        this.count = count;
        this.cancelled = cancelled;
    }

    /** {@return the rank that sent the message, or {@link Team#NO_RANK} if there was none} */
    public int source() {
        return source;
    }

    /** {@return the message's tag, or {@link Team#ANY_TAG} if there was no message} */
    public int tag() {
        return tag;
    }

    /** {@return the type of the message's elements; {@link DataType#UBYTE} for an object or no message} */
    public DataType type() {
        return type;
    }

    /** {@return the number of elements in the message} */
    public long count() {
        return count;
    }

    /** {@return whether the request was cancelled, so that no message moved} */
    public boolean isCancelled() {
        return cancelled;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Status that
                && cancelled == that.cancelled
                && source == that.source
                && tag == that.tag
                && count == that.count
                && type.equals(that.type);
    }

    @Override
    public int hashCode() {
        return (source * 31 + tag) * 31 + Long.hashCode(count);
    }

    @Override
    public String toString() {
        if (source == Team.NO_RANK) return cancelled ? "Status[cancelled]" : "Status[no message]";
        return "Status[source " + source + ", tag " + tag + ", " + count + " " + type + "]";
    }
}
