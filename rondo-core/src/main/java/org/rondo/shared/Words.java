package org.rondo.shared;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import org.rondo.memory.Memory;

/** Aligned words in shared memory, with the memory order in each method's name. */
public final class Words {
    /** Words with different writers are this far apart, because processors fetch cache lines in pairs. */
    public static final int APART = 128;

    private static final VarHandle INT = JAVA_INT.varHandle();
    private static final VarHandle LONG = JAVA_LONG.varHandle();

    private final MemorySegment segment;

    public Words(Memory memory) {
        this.segment = requireNonNull(memory.segment());
    }

    public int getInt(long offset) {
        return (int) INT.get(segment, offset);
    }

    public int getIntAcquire(long offset) {
        return (int) INT.getAcquire(segment, offset);
    }

    public void setInt(long offset, int value) {
        INT.set(segment, offset, value);
    }

    public void setIntRelease(long offset, int value) {
        INT.setRelease(segment, offset, value);
    }

    public int getAndSetInt(long offset, int value) {
        return (int) INT.getAndSet(segment, offset, value);
    }

    public int getAndAddInt(long offset, int delta) {
        return (int) INT.getAndAdd(segment, offset, delta);
    }

    public boolean compareAndSetInt(long offset, int expected, int value) {
        return (boolean) INT.compareAndSet(segment, offset, expected, value);
    }

    public long getLong(long offset) {
        return (long) LONG.get(segment, offset);
    }

    public long getLongAcquire(long offset) {
        return (long) LONG.getAcquire(segment, offset);
    }

    public void setLong(long offset, long value) {
        LONG.set(segment, offset, value);
    }

    public void setLongRelease(long offset, long value) {
        LONG.setRelease(segment, offset, value);
    }

    /** Writes a length and as much of the text as fits in {@code capacity} bytes. */
    void setText(long offset, int capacity, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        int length = Math.min(bytes.length, capacity - Integer.BYTES);
        MemorySegment.copy(bytes, 0, segment, JAVA_BYTE, offset + Integer.BYTES, length);
        setIntRelease(offset, length);
    }

    String getText(long offset) {
        return new String(
                segment.asSlice(offset + Integer.BYTES, getIntAcquire(offset)).toArray(JAVA_BYTE), UTF_8);
    }

    long nativeAddress(long offset) {
        return segment.address() + offset;
    }
}
