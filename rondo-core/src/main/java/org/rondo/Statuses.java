package org.rondo;

import java.util.Arrays;
import org.rondo.matching.Envelope;
import org.rondo.reduce.Element;

/** Hands out the same immutable {@link Status} for like messages, so that a receive in a loop allocates nothing. */
final class Statuses {
    private static final int SLOT_BITS = 8;

    private record Entry(int source, int tag, int type, long bytes, Status status) {
        static final Entry NONE = new Entry(Team.NO_RANK, 0, 0, 0, Status.NONE);

        boolean is(int otherSource, int otherTag, int otherType, long otherBytes) {
            return source == otherSource && tag == otherTag && type == otherType && bytes == otherBytes;
        }
    }

    /** Two slots serve each hash, so that two kinds of message that collide do not evict each other for ever. */
    private final Entry[] cache = new Entry[2 << SLOT_BITS];

    Statuses() {
        Arrays.fill(cache, Entry.NONE);
    }

    Status of(int source, Envelope message) {
        return of(source, message.tag, message.type, message.bytes);
    }

    Status of(int source, int tag, int type, long bytes) {
        int hash = ((source * 127 + tag) * 127 + (int) bytes + type) * 0x9E3779B1;
        int slot = 2 * (hash >>> (Integer.SIZE - SLOT_BITS));
        Entry newer = cache[slot];
        return newer.is(source, tag, type, bytes) ? newer.status : olderOrNew(slot, source, tag, type, bytes);
    }

    private Status olderOrNew(int slot, int source, int tag, int type, long bytes) {
        if (cache[slot + 1].is(source, tag, type, bytes)) return cache[slot + 1].status;
        DataType dataType = type >= Envelope.OBJECT ? DataType.UBYTE : DataType.of(Element.ofCode(type));
        Status status = new Status(source, tag, dataType, bytes / dataType.byteSize(), false);
        cache[slot + 1] = cache[slot];
        cache[slot] = new Entry(source, tag, type, bytes, status);
        return status;
    }
}
