package org.rondo.simd;

import java.lang.foreign.MemorySegment;

/** A service that adds native memory with SIMD instructions. C2 does that for plain loops only if they are on arrays. */
public interface SegmentAdder {
    /** Whether {@link #add} is fast in this JVM. If not, it must not be called. */
    boolean isUsable();

    /**
     * Writes the element-wise sum to two places, which may be the same, or be those of an operand. Each segment is
     * followed by an offset in it.
     *
     * @param type {@code int}, {@code long}, {@code float} or {@code double}
     */
    void add(
            Class<?> type,
            MemorySegment left,
            long leftAt,
            MemorySegment right,
            long rightAt,
            MemorySegment first,
            long firstAt,
            MemorySegment second,
            long secondAt,
            int bytes);
}
