package org.rondo;

import org.jspecify.annotations.Nullable;
import org.rondo.runtime.Receipt;

/** What a message was. For a send, the source is the sender itself; a collective has no source, tag or count. */
public final class Status {

    private final int source;
    private final int tag;
    private final DataType type;
    private final long count;
    private final boolean cancelled;

    private Status(Receipt receipt) {
        this.source = receipt.source;
        this.tag = receipt.tag;
        this.type = DataType.of(receipt.element());
        this.count = receipt.bytes / type.byteSize();
        this.cancelled = receipt.equals(Receipt.CANCELLED);
    }

    static Status of(Receipt receipt) {
        if (receipt.view instanceof Status known) return known;
        Status status = new Status(receipt);
        receipt.view = status;
        return status;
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
