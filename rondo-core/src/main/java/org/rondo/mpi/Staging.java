package org.rondo.mpi;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rondo.memory.Memory;
import org.rondo.nativelib.HugePages;

/** A pool of native buffers, for data that the collector may move or its owner may free. Sizes are powers of two. */
final class Staging {
    private static final int SMALLEST_BYTES = 4096;

    /** How much is kept idle, and also how much may be lent for messages that nobody has asked for yet. */
    private static final long BUDGET_BYTES = 16 << 20;

    /** The first buffers, which are all that most programs need, are cut from a block of huge pages. */
    private static final long BLOCK_BYTES = 4 << 20;

    /** Its memory's address is the native one. Those from the block have no arena, and are never freed. */
    record Buffer(@Nullable Arena arena, Memory memory) {}

    private final List<ArrayDeque<Buffer>> idleByExponent = new ArrayList<>();
    private @Nullable MemorySegment restOfBlock;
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
        if (restOfBlock == null) restOfBlock = HugePages.allocate(Arena.global(), BLOCK_BYTES, SMALLEST_BYTES);
        if (size <= restOfBlock.byteSize()) {
            MemorySegment cut = restOfBlock.asSlice(0, size);
            restOfBlock = restOfBlock.asSlice(size);
            return new Buffer(null, Memory.shared(cut, cut.address()));
        }
        Arena arena = Arena.ofShared();
        var segment = arena.allocate(size, SMALLEST_BYTES);
        return new Buffer(arena, Memory.shared(segment, segment.address()));
    }

    void give(Buffer buffer) {
        long size = buffer.memory.size();
        lentBytes -= size;
        if (buffer.arena != null && idleBytes + size > BUDGET_BYTES) {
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
