package org.rondo.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * Aligned words in shared memory, with the memory order in each method's name. Neither offsets nor the memory's
 * lifetime need be checked here: the caller answers for both.
 */
public final class Words {
    /** Words with different writers are this far apart, because processors fetch cache lines in pairs. */
    public static final int APART = 128;

    private static final long ADDRESS_MASK = Long.MAX_VALUE >> 1;
    private static final VarHandle INT = JAVA_INT.varHandle();
    private static final VarHandle LONG = JAVA_LONG.varHandle();

    /**
     * All of memory, where the JVM allows that, as it does under the launcher. Through a constant segment an access is
     * one instruction; through any other, its checks cost more than the rest of a small message.
     */
    private static final @Nullable MemorySegment ADDRESS_SPACE = addressSpace();

    private final MemorySegment segment;
    private final long address;

    public Words(Memory memory) {
        this.segment = requireNonNull(memory.segment());
        this.address = segment.address();
    }

    @SuppressWarnings("restricted")
    private static @Nullable MemorySegment addressSpace() {
        return Words.class.getModule().isNativeAccessEnabled() ? MemorySegment.NULL.reinterpret(Long.MAX_VALUE) : null;
    }

    private MemorySegment space() {
        return ADDRESS_SPACE != null ? ADDRESS_SPACE : segment;
    }

    private long at(long offset) {
        // The mask changes no address, but lets the compiler drop the bounds check.
        return ADDRESS_SPACE != null ? (address + offset) & ADDRESS_MASK : offset;
    }

    public int getInt(long offset) {
        return (int) INT.get(space(), at(offset));
    }

    public int getIntAcquire(long offset) {
        return (int) INT.getAcquire(space(), at(offset));
    }

    public void setInt(long offset, int value) {
        INT.set(space(), at(offset), value);
    }

    public void setIntRelease(long offset, int value) {
        INT.setRelease(space(), at(offset), value);
    }

    public int getAndSetInt(long offset, int value) {
        return (int) INT.getAndSet(space(), at(offset), value);
    }

    public int getAndAddInt(long offset, int delta) {
        return (int) INT.getAndAdd(space(), at(offset), delta);
    }

    public boolean compareAndSetInt(long offset, int expected, int value) {
        return (boolean) INT.compareAndSet(space(), at(offset), expected, value);
    }

    public long getLong(long offset) {
        return (long) LONG.get(space(), at(offset));
    }

    public long getLongAcquire(long offset) {
        return (long) LONG.getAcquire(space(), at(offset));
    }

    public void setLong(long offset, long value) {
        LONG.set(space(), at(offset), value);
    }

    public void setLongRelease(long offset, long value) {
        LONG.setRelease(space(), at(offset), value);
    }

    /** Writes the bytes, and then their length with release order. */
    public void setBytes(long offset, byte[] bytes) {
        MemorySegment.copy(bytes, 0, segment, JAVA_BYTE, offset + Integer.BYTES, bytes.length);
        setIntRelease(offset, bytes.length);
    }

    public byte[] getBytes(long offset) {
        return segment.asSlice(offset + Integer.BYTES, getIntAcquire(offset)).toArray(JAVA_BYTE);
    }

    public long nativeAddress(long offset) {
        return address + offset;
    }
}
