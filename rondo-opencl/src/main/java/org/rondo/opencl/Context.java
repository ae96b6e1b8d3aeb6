package org.rondo.opencl;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.LinkedHashSet;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/**
 * A {@code cl_context} and all that lives in it. Its monitor guards that state, and every use of a handle, so that a
 * close in another thread can never free memory under a call.
 */
final class Context {
    private static final long CL_CONTEXT_PLATFORM = 0x1084;

    /** Something that the driver holds for us. */
    interface Resource {
        void release();
    }

    final Device device;
    final long handle;
    final CommandQueue queue;

    /** Whether buffers are fine-grained shared memory, which the host reads and writes with no command. */
    final boolean hostOwnsBuffers;

    /** The options that every build here needs. */
    final String buildOptions;

    private final SequencedSet<Resource> resources = new LinkedHashSet<>();
    private @Nullable Staging staging;
    private volatile boolean closed;

    Context(Device device, boolean hostOwnsBuffers) {
        this.device = device;
        this.hostOwnsBuffers = hostOwnsBuffers;
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment properties = arena.allocateFrom(JAVA_LONG, CL_CONTEXT_PLATFORM, device.platformId, 0);
            MemorySegment devices = arena.allocateFrom(JAVA_LONG, device.id);
            handle = Cl.clCreateContext.create(properties.address(), 1, devices.address(), Cl.NULL, Cl.NULL);
        }
        try {
            queue = new CommandQueue(this);
        } catch (OpenClException e) {
            Cl.clReleaseContext.call(handle);
            throw e;
        }
        buildOptions = "-cl-kernel-arg-info"
                + (PoclLane.isNeededOn(device) ? " " + own(new PoclLane()).option() : "");
    }

    void checkOpen() {
        if (closed) throw new IllegalStateException("The OpenCL context on " + device.name() + " is closed");
    }

    <R extends Resource> R own(R resource) {
        resources.add(resource);
        return resource;
    }

    /** Releases a resource, unless that has been done. */
    synchronized void release(Resource resource) {
        if (!resources.contains(resource)) return;
        resource.release();
        resources.remove(resource);
    }

    int resourceCount() {
        return resources.size();
    }

    Staging staging() {
        if (staging == null) staging = own(new Staging(this));
        return staging;
    }

    synchronized void close() {
        if (closed) return;
        queue.drain();
        while (!resources.isEmpty()) release(resources.getLast());
        queue.release();
        closed = true;
        Cl.clReleaseContext.call(handle);
    }
}
