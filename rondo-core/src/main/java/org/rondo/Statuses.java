package org.rondo;

import org.jspecify.annotations.Nullable;
import org.rondo.matching.Envelope;
import org.rondo.reduce.Element;

/** Hands out the same immutable {@link Status} for like messages, so that a receive in a loop allocates nothing. */
final class Statuses {
    private static final int SLOT_BITS = 8;

    /** Two slots serve each hash, so that two kinds of message that collide do not evict each other for ever. */
    private final @Nullable Status[] cache = new Status[2 << SLOT_BITS];

    Status of(int source, Envelope message) {
        DataType type = message.type >= Envelope.OBJECT ? DataType.UBYTE : DataType.of(Element.ofCode(message.type));
        long count = message.bytes >> Integer.numberOfTrailingZeros(type.byteSize());
        int hash = ((source * 127 + message.tag) * 127 + (int) count) * 0x9E3779B1;
        int slot = 2 * (hash >>> (Integer.SIZE - SLOT_BITS));
        Status newer = cache[slot];
        if (newer != null && newer.is(source, message.tag, type, count)) return newer;
        Status older = cache[slot + 1];
        if (older != null && older.is(source, message.tag, type, count)) return older;
        Status status = new Status(source, message.tag, type, count, false);
        cache[slot + 1] = newer;
        cache[slot] = status;
        return status;
    }
}
