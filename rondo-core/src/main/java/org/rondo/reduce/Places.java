package org.rondo.reduce;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.rondo.memory.Memory;

/** The operands or the targets of a reduction: each is a place in some memory. */
final class Places {
    private @Nullable Memory[] memories = new Memory[4];
    private long[] offsets = new long[4];
    private int count;

    void add(Memory memory, long offset) {
        if (count == offsets.length) {
            memories = Arrays.copyOf(memories, 2 * count);
            offsets = Arrays.copyOf(offsets, 2 * count);
        }
        memories[count] = memory;
        offsets[count++] = offset;
    }

    int count() {
        return count;
    }

    Memory memory(int i) {
        return requireNonNull(memories[i]);
    }

    long offset(int i) {
        return offsets[i];
    }

    /** Where place {@code i} is in its array, in bytes, or -1 if a kernel with this carrier cannot work on that array. */
    long arrayOffset(int i, Carrier carrier) {
        return carrier.holds(memory(i).array()) ? memory(i).arrayOffset() + offsets[i] : -1;
    }

    Object array(int i) {
        return requireNonNull(memory(i).array());
    }

    MemorySegment segment(int i) {
        return requireNonNull(memory(i).segment());
    }

    boolean areNative() {
        for (int i = 0; i < count; i++) {
            MemorySegment segment = memory(i).segment();
            if (segment == null || !segment.isNative()) return false;
        }
        return true;
    }

    /** Copies a block of the result to the places from {@code first} on, {@code done} bytes into each. */
    void fill(int first, long done, Memory result, long offset, int bytes) {
        for (int i = first; i < count; i++) Memory.copy(result, offset, memory(i), offsets[i] + done, bytes);
    }

    void clear() {
        while (count > 0) memories[--count] = null;
    }
}
