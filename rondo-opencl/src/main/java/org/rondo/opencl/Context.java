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

        /** Takes back what it has lent to the host. That is refused while a native call is using it. */
        default void recall() {}
    }

    final Device device;
    final long handle;
    final CommandQueue queue;

    /** Whether buffers can be fine-grained shared memory, which the host reads and writes with no command. */
    final boolean hostOwnsBuffers;

    /** The options that every build here needs. */
    final String buildOptions;

    /** How many buffers are fine-grained shared memory now. */
    int sharedBuffers;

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
        OpenTally.CONTEXTS.add(1);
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
        // First, so that a refusal leaves the context whole.
        resources.forEach(Resource::recall);
        while (!resources.isEmpty()) release(resources.getLast());
        queue.release();
        closed = true;
        OpenTally.CONTEXTS.remove(1);
        Cl.clReleaseContext.call(handle);
    }
}
