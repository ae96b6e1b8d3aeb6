package org.rondo.opencl;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.rondo.DataType;
import org.rondo.Span;

/**
 * A buffer that the host has borrowed, from {@link DeviceBuffer#map}. The device cannot use the buffer until this is
 * closed. Any thread may use or close it; threads that share its span must guard that themselves.
 */
public final class Mapping implements AutoCloseable {
    private static final long BLOCKING = 1;
    private static final long CL_MAP_READ_AND_WRITE = 1 | 2;

    private final Storage storage;
    private final MemorySegment memory;
    private final Arena lifetime = Arena.ofShared();
    private final Span span;

    @SuppressWarnings("restricted")
    Mapping(Storage storage, long offset, long bytes, DataType type) {
        this.storage = storage;
        memory = bytes == 0 ? MemorySegment.NULL : map(storage.context.queue, storage.handle, offset, bytes);
        span = Span.of(memory.reinterpret(lifetime, null), type);
    }

    static MemorySegment map(CommandQueue queue, long buffer, long offset, long bytes) {
        queue.finish();
        long address = Cl.clEnqueueMapBuffer.create(
                queue.handle, buffer, BLOCKING, CL_MAP_READ_AND_WRITE, offset, bytes, 0, Cl.NULL, Cl.NULL);
        return Words.memoryAt(address, bytes);
    }

    static void unmap(CommandQueue queue, long buffer, MemorySegment memory) {
        queue.cleanUp(
                "Unmapping a buffer",
                event -> Cl.clEnqueueUnmapMemObject.run(queue.handle, buffer, memory.address(), 0, Cl.NULL, event));
    }

    /**
     * {@return the buffer's elements, to read, write or pass to a team} Once the mapping, its buffer or its context is
     * closed, using the span throws {@link IllegalStateException}.
     */
    public Span span() {
        return span;
    }

    /** Gives the buffer back to the device, with what the host wrote. Closing twice is harmless. */
    @Override
    public void close() {
        synchronized (storage.context) {
            if (!lifetime.scope().isAlive()) return;
            lifetime.close();
            storage.mapping = null;
            if (memory.byteSize() > 0) unmap(storage.context.queue, storage.handle, memory);
        }
    }
}
