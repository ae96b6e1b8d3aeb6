package org.rondo.opencl;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;
import org.rondo.Span;

/**
 * One allocation on the device, which a buffer and its views share, and the commands on it. Offsets are in bytes.
 * Callers have checked the arguments and hold the context's monitor.
 */
final class Storage implements Context.Resource {
    static final long CL_MEM_ALLOC_HOST_PTR = 1 << 4;
    private static final long CL_MEM_READ_WRITE = 1;
    private static final long CL_MEM_USE_HOST_PTR = 1 << 3;
    private static final long CL_MEM_SVM_FINE_GRAIN_BUFFER = 1 << 10;
    private static final long CL_BUFFER_CREATE_TYPE_REGION = 0x1220;

    /**
     * PoCL walks a list of all shared allocations to make or free one. Past this many, a small buffer is an ordinary
     * one, whose transfers are staged. Large buffers cannot be many enough to matter.
     */
    private static final int MAX_SHARED_BUFFERS = 1024;

    private static final long ALWAYS_SHARED_BYTES = 1 << 20;

    final Context context;
    final long byteSize;

    /** The {@code cl_mem}; null for an empty buffer, which OpenCL does not have. */
    final long handle;

    @Nullable
    Mapping mapping;

    private final CommandQueue queue;

    /** The bytes themselves, where the host may touch them while the queue is idle. */
    private final @Nullable MemorySegment shared;

    private boolean closed;

    Storage(Context context, long byteSize) {
        this.context = context;
        this.queue = context.queue;
        this.byteSize = byteSize;
        boolean worthSharing = byteSize >= ALWAYS_SHARED_BYTES || context.sharedBuffers < MAX_SHARED_BUFFERS;
        if (byteSize > 0 && context.hostOwnsBuffers && worthSharing) {
            shared = allocateShared();
            handle = wrap(shared);
            context.sharedBuffers++;
        } else {
            long flags = CL_MEM_READ_WRITE | (context.device.sharesHostMemory() ? CL_MEM_ALLOC_HOST_PTR : 0);
            shared = null;
            handle = byteSize == 0 ? Cl.NULL : Cl.clCreateBuffer.create(context.handle, flags, byteSize, Cl.NULL);
        }
        OpenTally.BUFFERS.add(1);
        if (context.device.hostBytes != null) context.device.hostBytes.add(byteSize);
    }

    private MemorySegment allocateShared() {
        long address =
                Cl.clSVMAlloc.call(context.handle, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, byteSize, 0);
        if (address == Cl.NULL) throw new OpenClException("clSVMAlloc found no room for " + byteSize + " bytes");
        return Words.memoryAt(address, byteSize);
    }

    private long wrap(MemorySegment memory) {
        try {
            long flags = CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR;
            return Cl.clCreateBuffer.create(context.handle, flags, byteSize, memory.address());
        } catch (OpenClException e) {
            Cl.clSVMFree.call(context.handle, memory.address());
            throw e;
        }
    }

    /** Why no command can use this now, if that is so. */
    @Nullable
    String obstacle() {
        return closed ? "is closed" : mapping != null ? "is mapped; close the mapping first" : null;
    }

    /** Zeroes a new allocation, which no command can be using. */
    void clear() {
        if (shared != null) shared.fill((byte) 0);
        else fill(0, byteSize, MemorySegment.ofArray(new byte[byteSize % Long.BYTES == 0 ? Long.BYTES : 1]));
    }

    /** Fills a new allocation, which no command can be using. */
    void initialise(Span source) {
        if (shared != null) Span.of(shared, source.type()).copyFrom(source);
        else write(0, source);
    }

    void write(long offset, Span source) {
        if (shared != null) idle(shared, offset, source).copyFrom(source);
        else if (source.count() > 0) context.staging().write(this, offset, source);
    }

    void read(long offset, Span destination) {
        if (shared != null) destination.copyFrom(idle(shared, offset, destination));
        else if (destination.count() > 0) context.staging().read(this, offset, destination);
        else queue.finish();
    }

    private Span idle(MemorySegment memory, long offset, Span shape) {
        queue.finish();
        return Span.of(memory.asSlice(offset, shape.byteSize()), shape.type());
    }

    Event startWrite(long offset, Span source) {
        if (source.count() == 0) return queue.nothing("An empty write");
        queue.makeRoom(source.byteSize());
        Parcel parcel = Parcel.copyOf(source);
        return startTransfer(Cl.clEnqueueWriteBuffer, offset, parcel.byteSize(), parcel.address, parcel);
    }

    Event startRead(long offset, Span destination) {
        if (destination.count() == 0) return queue.nothing("An empty read");
        queue.makeRoom(destination.byteSize());
        Parcel parcel = Parcel.boundFor(destination);
        return startTransfer(Cl.clEnqueueReadBuffer, offset, parcel.byteSize(), parcel.address, parcel);
    }

    Event startTransfer(Cl transfer, long offset, long bytes, long address, @Nullable Parcel parcel) {
        return queue.submit(
                transfer == Cl.clEnqueueReadBuffer ? "A read" : "A write",
                parcel,
                event ->
                        transfer.run(queue.handle, handle, Cl.NON_BLOCKING, offset, bytes, address, 0, Cl.NULL, event));
    }

    Event fill(long offset, long bytes, MemorySegment pattern) {
        if (bytes == 0) return queue.nothing("An empty fill");
        try (Arena arena = Arena.ofConfined()) {
            long size = pattern.byteSize();
            MemorySegment aligned = arena.allocate(size, size);
            MemorySegment.copy(pattern, JAVA_BYTE, 0, aligned, JAVA_BYTE, 0, size);
            long address = aligned.address();
            return queue.submit(
                    "A fill",
                    event -> Cl.clEnqueueFillBuffer.run(
                            queue.handle, handle, address, size, offset, bytes, 0, Cl.NULL, event));
        }
    }

    Event copyFrom(Storage source, long sourceOffset, long offset, long bytes) {
        if (bytes == 0) return queue.nothing("An empty copy");
        return queue.submit(
                "A copy",
                event -> Cl.clEnqueueCopyBuffer.run(
                        queue.handle, source.handle, handle, sourceOffset, offset, bytes, 0, Cl.NULL, event));
    }

    /** Makes a {@code cl_mem} for part of this one. The caller releases it. */
    long subBuffer(long offset, long bytes) {
        try (Arena arena = Arena.ofConfined()) {
            long region = arena.allocateFrom(JAVA_LONG, offset, bytes).address();
            return Cl.clCreateSubBuffer.create(handle, 0, CL_BUFFER_CREATE_TYPE_REGION, region);
        }
    }

    @Override
    public void recall() {
        if (mapping != null) mapping.close();
    }

    @Override
    public void release() {
        recall();
        closed = true;
        // The driver keeps a cl_mem alive for the commands that use it, but not the shared memory behind it.
        if (shared != null) queue.drain();
        if (handle != Cl.NULL) Cl.clReleaseMemObject.call(handle);
        if (shared != null) {
            Cl.clSVMFree.call(context.handle, shared.address());
            context.sharedBuffers--;
        }
        OpenTally.BUFFERS.remove(1);
        if (context.device.hostBytes != null) context.device.hostBytes.remove(byteSize);
    }
}
