package org.rondo.cluster;

import java.lang.foreign.Arena;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.rondo.memory.Memory;

/** A pool of native buffers, for data that the collector may move or its owner may free. Sizes are powers of two. */
final class Staging {
    private static final int SMALLEST_BYTES = 4096;

    /** How much is kept idle, and also how much may be lent for messages that nobody has asked for yet. */
    private static final long BUDGET_BYTES = 16 << 20;

    /** Its memory's address is the native one. */
    record Buffer(Arena arena, Memory memory) {}

    private final List<ArrayDeque<Buffer>> idleByExponent = new ArrayList<>();
    private long idleBytes;
    private long lentBytes;

    @SuppressWarnings("MustBeClosedChecker") // The buffer owns its arena.
    Buffer take(int bytes) {
        long size = Long.highestOneBit(2L * Math.max(bytes, SMALLEST_BYTES) - 1);
        lentBytes += size;
        Buffer buffer = idle(size).pollLast();
        if (buffer != null) {
            idleBytes -= size;
            return buffer;
        }
        Arena arena = Arena.ofShared();
        var segment = arena.allocate(size, SMALLEST_BYTES);
        return new Buffer(arena, Memory.shared(segment, segment.address()));
    }

    void give(Buffer buffer) {
        long size = buffer.memory.size();
        lentBytes -= size;
        if (idleBytes + size > BUDGET_BYTES) {
            buffer.arena.close();
        } else {
            idleBytes += size;
            idle(size).add(buffer);
        }
    }

    boolean isScarce() {
        return lentBytes > BUDGET_BYTES;
    }

    private ArrayDeque<Buffer> idle(long size) {
        int exponent = Long.numberOfTrailingZeros(size);
        while (idleByExponent.size() <= exponent) idleByExponent.add(new ArrayDeque<>());
        return idleByExponent.get(exponent);
    }
}
