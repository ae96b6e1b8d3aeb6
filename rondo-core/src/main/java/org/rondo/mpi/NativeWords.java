package org.rondo.mpi;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.rondo.memory.Memory;

/**
 * Words that this rank shares with the library, by their addresses, in memory that is never freed. Through a constant
 * segment an access is one instruction; through any other, its checks cost as much as the library's own work.
 */
final class NativeWords {
    @SuppressWarnings("restricted")
    private static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    /** It changes no address, but lets the compiler drop the bounds check. */
    private static final long MASK = Long.MAX_VALUE >> 1;

    private static final int CACHE_LINE_BYTES = 64;

    private NativeWords() {}

    /** The result's address is the native one. */
    static Memory allocate(long bytes) {
        MemorySegment segment = Arena.global().allocate(bytes, CACHE_LINE_BYTES);
        return Memory.shared(segment, segment.address());
    }

    static short getShort(long address) {
        return ALL.get(JAVA_SHORT_UNALIGNED, address & MASK);
    }

    static void setShort(long address, short value) {
        ALL.set(JAVA_SHORT_UNALIGNED, address & MASK, value);
    }

    static int getInt(long address) {
        return ALL.get(JAVA_INT_UNALIGNED, address & MASK);
    }

    static void setInt(long address, int value) {
        ALL.set(JAVA_INT_UNALIGNED, address & MASK, value);
    }

    static long getLong(long address) {
        return ALL.get(JAVA_LONG_UNALIGNED, address & MASK);
    }

    static void setLong(long address, long value) {
        ALL.set(JAVA_LONG_UNALIGNED, address & MASK, value);
    }
}
