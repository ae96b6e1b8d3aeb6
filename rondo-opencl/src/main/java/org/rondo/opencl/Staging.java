package org.rondo.opencl;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;
import org.rondo.DataType;
import org.rondo.Span;

/**
 * Moves spans to and from memory that the host cannot touch, through two chunks of pinned memory: the device works on
 * one while the host copies the other. Callers hold the context's monitor.
 */
final class Staging implements Context.Resource {
    /** Large enough to hide a command's latency, small enough to stay in cache between the two copies. */
    static final long CHUNK_BYTES = 2 << 20;

    private final CommandQueue queue;
    private final long buffer;
    private final MemorySegment memory;
    private final @Nullable Event[] lastUse = new Event[2];

    Staging(Context context) {
        queue = context.queue;
        buffer = Cl.clCreateBuffer.create(context.handle, Storage.CL_MEM_ALLOC_HOST_PTR, 2 * CHUNK_BYTES, Cl.NULL);
        try {
            memory = Mapping.map(queue, buffer, 0, 2 * CHUNK_BYTES);
        } catch (RuntimeException e) {
            Cl.clReleaseMemObject.call(buffer);
            throw e;
        }
    }

    /** Returns once the source is reusable; the last chunks may still be on their way. */
    void write(Storage storage, long offset, Span source) {
        Span bytes = source.as(DataType.BYTE);
        for (long at = 0; at < bytes.count(); at += CHUNK_BYTES) {
            awaitChunk(at);
            Span chunk = chunk(at, bytes);
            chunk.copyFrom(bytes.slice(at, chunk.count()));
            start(Cl.clEnqueueWriteBuffer, storage, offset, at, chunk);
        }
    }

    void read(Storage storage, long offset, Span destination) {
        Span bytes = destination.as(DataType.BYTE);
        start(Cl.clEnqueueReadBuffer, storage, offset, 0, chunk(0, bytes));
        for (long at = 0; at < bytes.count(); at += CHUNK_BYTES) {
            long next = at + CHUNK_BYTES;
            if (next < bytes.count()) start(Cl.clEnqueueReadBuffer, storage, offset, next, chunk(next, bytes));
            awaitChunk(at);
            Span chunk = chunk(at, bytes);
            bytes.slice(at, chunk.count()).copyFrom(chunk);
        }
    }

    private void start(Cl transfer, Storage storage, long offset, long at, Span chunk) {
        long address = chunk.segment().address();
        lastUse[slot(at)] = storage.startTransfer(transfer, offset + at, chunk.count(), address, null);
    }

    private void awaitChunk(long at) {
        Event event = lastUse[slot(at)];
        if (event != null) queue.await(event);
    }

    /** The pinned memory for the part of a span that starts at this byte. */
    private Span chunk(long at, Span bytes) {
        long length = Math.min(CHUNK_BYTES, bytes.count() - at);
        return Span.of(memory.asSlice(slot(at) * CHUNK_BYTES, length), DataType.BYTE);
    }

    private static int slot(long at) {
        return (int) (at / CHUNK_BYTES % 2);
    }

    @Override
    public void release() {
        Mapping.unmap(queue, buffer, memory);
        Cl.clReleaseMemObject.call(buffer);
    }
}
