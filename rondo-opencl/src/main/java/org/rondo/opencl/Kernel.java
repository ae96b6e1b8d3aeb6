package org.rondo.opencl;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.stream.Collectors.joining;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function that a device runs once for each work-item of a range. It keeps no arguments between launches. Safe for
 * several threads.
 */
public final class Kernel {
    final long handle;

    private final Program program;
    private final Context context;
    private final String name;
    private final String title;
    private final List<Parameter> parameters;
    private final LaunchLimits limits;
    private final Arguments binder;

    /** The offset, size and group size of the launch in hand. */
    private final MemorySegment shape = Arena.ofAuto().allocate(JAVA_LONG, 3 * Range.MAX_DIMENSIONS);

    Kernel(Program program, Context context, long handle, String name, List<Parameter> parameters) {
        this.program = program;
        this.context = context;
        this.handle = handle;
        this.name = name;
        this.title = "Kernel " + name;
        this.parameters = parameters;
        this.limits = new LaunchLimits(context.device, handle);
        this.binder = new Arguments(context, handle, parameters, limits.ownLocalBytes);
        if (limits.ownLocalBytes > context.device.localMemoryBytes()) {
            throw new OpenClException(title + " declares " + limits.ownLocalBytes + " bytes of local memory, but "
                    + context.device.name() + " has " + context.device.localMemoryBytes() + " (CL_OUT_OF_RESOURCES)");
        }
    }

    /** {@return the kernel's name in the source} */
    public String name() {
        return name;
    }

    /** {@return the most work-items that a group of this kernel can have} */
    public long maxGroupSize() {
        return limits.maxGroupSize;
    }

    /**
     * Starts the kernel after the context's earlier commands, without waiting for the device.
     *
     * @param range the work-items
     * @param arguments one for each parameter: a Java number for a scalar, a {@link org.rondo.Span} for a vector or a
     *     struct, a {@link DeviceBuffer} for a global or constant pointer, and {@link LocalMemory} for a local one.
     *     Numbers and spans are copied before this returns
     * @return the event of the launch
     * @throws IllegalArgumentException if the range or an argument does not suit the kernel; nothing is started
     * @throws IllegalStateException if the program or a buffer is closed, or a buffer is mapped
     * @throws OpenClException if the driver refuses the launch, or an earlier command has failed
     */
    public Event launch(Range range, Object... arguments) {
        synchronized (context) {
            program.checkOpen();
            checkCount(arguments.length);
            binder.check(arguments);
            if (range.isEmpty()) return context.queue.nothing(title);
            long[] groupSize = limits.groupSize(range);
            String problem = limits.refusal(range, groupSize);
            if (problem != null) throw new IllegalArgumentException(title + " cannot run " + range + ": " + problem);
            try {
                binder.set(arguments);
                return context.queue.submit(title, event -> enqueue(range, groupSize, event));
            } finally {
                binder.releaseSlices();
            }
        }
    }

    private void checkCount(int given) {
        if (given == parameters.size()) return;
        throw new IllegalArgumentException("Kernel " + this + " takes " + parameters.size() + " arguments, but got "
                + given + (given < parameters.size() ? ": none for " + parameters.get(given) : "")
                + " (CL_INVALID_KERNEL_ARGS)");
    }

    private void enqueue(Range range, long @Nullable [] groupSize, long event) {
        int status = Cl.clEnqueueNDRangeKernel.status(
                context.queue.handle,
                handle,
                range.items.length,
                put(0, range.offset),
                put(1, range.items),
                groupSize == null ? Cl.NULL : put(2, groupSize),
                0,
                Cl.NULL,
                event);
        if (status != StatusCodes.SUCCESS) {
            throw new OpenClException(title + " cannot run " + range + ": " + StatusCodes.name(status));
        }
    }

    private long put(int row, long[] extents) {
        long offset = (long) row * Range.MAX_DIMENSIONS * Long.BYTES;
        MemorySegment.copy(extents, 0, shape, JAVA_LONG, offset, extents.length);
        return shape.address() + offset;
    }

    /** {@return the kernel's signature} */
    @Override
    public String toString() {
        return parameters.stream().map(Parameter::toString).collect(joining(", ", name + "(", ")"));
    }
}
