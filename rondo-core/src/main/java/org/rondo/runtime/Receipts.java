package org.rondo.runtime;

import java.util.Arrays;
import org.rondo.matching.Envelope;

/** Hands out the same {@link Receipt} for like messages, so that a receive in a loop allocates nothing. */
final class Receipts {
    private static final int SLOT_BITS = 8;

    /** Two slots serve each hash, so that two kinds of message that collide do not evict each other for ever. */
    private final Receipt[] cache = new Receipt[2 << SLOT_BITS];

    Receipts() {
        Arrays.fill(cache, Receipt.NONE);
    }

    Receipt of(int source, Envelope message) {
        return of(source, message.tag, message.type, message.bytes);
    }

    Receipt of(int source, int tag, int type, long bytes) {
        int hash = ((source * 127 + tag) * 127 + (int) bytes + type) * 0x9E3779B1;
        int slot = 2 * (hash >>> (Integer.SIZE - SLOT_BITS));
        Receipt newer = cache[slot];
        return newer.is(source, tag, type, bytes) ? newer : olderOrNew(slot, source, tag, type, bytes);
    }

    private Receipt olderOrNew(int slot, int source, int tag, int type, long bytes) {
        if (cache[slot + 1].is(source, tag, type, bytes)) return cache[slot + 1];
        cache[slot + 1] = cache[slot];
        cache[slot] = new Receipt(source, tag, type, bytes);
        return cache[slot];
    }
}
