package org.rondo.opencl;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.rondo.Span;

/** Checks a launch's arguments, and hands them to the driver. Callers hold the context's monitor. */
final class Arguments {
    private static final int LARGEST_VECTOR_BYTES = 128;

    private record SubBuffer(Storage storage, long offset, long bytes, long handle) {}

    private final Context context;
    private final long kernel;
    private final List<Parameter> parameters;
    private final long ownLocalBytes;
    private final List<SubBuffer> subBuffers = new ArrayList<>();
    private MemorySegment value = scratch(LARGEST_VECTOR_BYTES);

    Arguments(Context context, long kernel, List<Parameter> parameters, long ownLocalBytes) {
        this.context = context;
        this.kernel = kernel;
        this.parameters = parameters;
        this.ownLocalBytes = ownLocalBytes;
    }

    private static MemorySegment scratch(long bytes) {
        return Arena.ofAuto().allocate(bytes, LARGEST_VECTOR_BYTES);
    }

    /** Takes one argument for each parameter. */
    void check(Object[] arguments) {
        long localBytesLeft = context.device.localMemoryBytes() - ownLocalBytes;
        for (int i = 0; i < arguments.length; i++) {
            Parameter parameter = parameters.get(i);
            parameter.check(arguments[i], context);
            if (arguments[i] instanceof DeviceBuffer buffer) checkAliases(arguments, i, buffer);
            if (arguments[i] instanceof LocalMemory local) {
                if (local.byteSize() > localBytesLeft) {
                    throw new IllegalArgumentException(parameter.blame(local + " exceeds the " + localBytesLeft
                            + " bytes of local memory that are left (CL_OUT_OF_RESOURCES)"));
                }
                localBytesLeft -= local.byteSize();
            }
        }
    }

    /** OpenCL leaves writes through overlapping sub-buffers undefined, although they work on a CPU. */
    private void checkAliases(Object[] arguments, int index, DeviceBuffer buffer) {
        for (int i = 0; i < index; i++) {
            if (arguments[i] instanceof DeviceBuffer other
                    && buffer.overlaps(other)
                    && (buffer.offset != other.offset || buffer.byteSize() != other.byteSize())
                    && !(parameters.get(i).readOnly && parameters.get(index).readOnly)) {
                throw new IllegalArgumentException(parameters
                        .get(index)
                        .blame(buffer + " partly overlaps the argument for " + parameters.get(i)
                                + ", which OpenCL allows only if both are const"));
            }
        }
    }

    /** Sets arguments that have been checked. Call {@link #releaseSlices} once the launch is in the queue. */
    void set(Object[] arguments) {
        for (int i = 0; i < arguments.length; i++) {
            Parameter parameter = parameters.get(i);
            int status = arguments[i] instanceof LocalMemory local
                    ? Cl.clSetKernelArg.status(kernel, i, local.byteSize(), Cl.NULL)
                    : Cl.clSetKernelArg.status(kernel, i, encode(arguments[i], parameter.type), value.address());
            if (status != StatusCodes.SUCCESS) {
                throw new OpenClException(parameter.blame("the driver refused it with " + StatusCodes.name(status)));
            }
        }
    }

    /** Puts an argument's bytes in {@link #value}, and returns their number. */
    private long encode(Object argument, CType type) {
        return switch (argument) {
            case DeviceBuffer buffer -> {
                value.set(JAVA_LONG, 0, handle(buffer));
                yield Long.BYTES;
            }
            case Span span -> {
                long bytes = Math.max(span.byteSize(), type.bytes());
                if (bytes > value.byteSize()) value = scratch(bytes);
                value.asSlice(0, bytes).fill((byte) 0);
                Span.of(value.asSlice(0, span.byteSize()), span.type()).copyFrom(span);
                yield bytes;
            }
            default -> {
                requireNonNull(type.scalar()).store(argument, value);
                yield type.bytes();
            }
        };
    }

    private long handle(DeviceBuffer buffer) {
        Storage storage = buffer.storage;
        long bytes = buffer.byteSize();
        if (bytes == 0) return Cl.NULL;
        if (bytes == storage.byteSize) return storage.handle;
        for (SubBuffer made : subBuffers) {
            if (made.storage.equals(storage) && made.offset == buffer.offset && made.bytes == bytes) return made.handle;
        }
        subBuffers.add(new SubBuffer(storage, buffer.offset, bytes, storage.subBuffer(buffer.offset, bytes)));
        return subBuffers.getLast().handle;
    }

    /** The driver keeps each sub-buffer until the launch that uses it has finished. */
    void releaseSlices() {
        while (!subBuffers.isEmpty()) Cl.clReleaseMemObject.call(subBuffers.removeLast().handle);
    }
}
