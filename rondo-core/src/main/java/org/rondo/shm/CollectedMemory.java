package org.rondo.shm;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.rondo.memory.Memory;

/**
 * A part of a rank's heap in the {@link HostFile}, for buffers that a program never frees and may later make a window of.
 * Nothing here makes the garbage collector run, so the part is small, and the caller needs another source beside it.
 */
final class CollectedMemory implements LongFunction<@Nullable MemorySegment> {
    /** A program that makes a buffer for each message should not pay for the books. Past this, only large ones are taken. */
    private static final int MAX_BUFFERS = 4096;

    private static final long LARGE_BYTES = 4096;

    private final MemorySegment file;
    private final long start;
    private final long bytes;
    private final Zeroing zeroing;
    private final Heap heap;
    private int buffers;

    /** Free memory is kept zeroed. Any thread may call it. */
    interface Zeroing {
        void zero(long start, long bytes);
    }

    CollectedMemory(MemorySegment file, long start, long bytes, Zeroing zeroing) {
        this.file = file;
        this.start = start;
        this.bytes = bytes;
        this.zeroing = zeroing;
        this.heap = new Heap(start, bytes);
    }

    @Override
    @SuppressWarnings("restricted")
    public @Nullable MemorySegment apply(long size) {
        long at = take(size);
        if (at == Heap.FULL) return null;
        return file.asSlice(at, size).reinterpret(Arena.ofAuto(), _ -> {
            zeroing.zero(at, size);
            give(at, size);
        });
    }

    private synchronized long take(long size) {
        if (buffers >= MAX_BUFFERS && size < LARGE_BYTES) return Heap.FULL;
        long at = heap.take(MappedMemory.padded(size), MappedMemory.alignment(size));
        if (at != Heap.FULL) buffers++;
        return at;
    }

    private synchronized void give(long at, long size) {
        heap.give(at, MappedMemory.padded(size));
        buffers--;
    }

    long addressOf(Memory memory) {
        MemorySegment segment = memory.segment();
        if (segment == null || !segment.isNative()) return Memory.PRIVATE;
        long address = segment.address() - file.address();
        return address >= start && address <= start + bytes - memory.size() ? address : Memory.PRIVATE;
    }
}
