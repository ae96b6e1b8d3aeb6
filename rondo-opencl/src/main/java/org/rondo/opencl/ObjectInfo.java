package org.rondo.opencl;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** The properties of one OpenCL object, read through its {@code clGet...Info} function. */
final class ObjectInfo {
    private final Cl function;
    private final long[] subject;

    /** The subject is the arguments that come before the property's code. */
    ObjectInfo(Cl function, long... subject) {
        this.function = function;
        this.subject = subject;
    }

    /** Reads an unsigned integer of 32 or 64 bits. */
    long number(int property) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment value = read(property, arena);
            return value.byteSize() == Integer.BYTES
                    ? Integer.toUnsignedLong(value.get(JAVA_INT, 0))
                    : value.get(JAVA_LONG, 0);
        }
    }

    /** Reads a property that older versions of OpenCL lack, or newer ones have dropped. */
    long numberOrZero(int property) {
        return query(property, 0, Cl.NULL, Cl.NULL) == StatusCodes.SUCCESS ? number(property) : 0;
    }

    long[] sizes(int property) {
        try (Arena arena = Arena.ofConfined()) {
            return read(property, arena).toArray(JAVA_LONG);
        }
    }

    String text(int property) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment value = read(property, arena);
            return value.byteSize() == 0 ? "" : value.getString(0).strip();
        }
    }

    private MemorySegment read(int property, Arena arena) {
        MemorySegment size = arena.allocate(JAVA_LONG);
        function.check(query(property, 0, Cl.NULL, size.address()));
        MemorySegment value = arena.allocate(size.get(JAVA_LONG, 0), Long.BYTES);
        if (value.byteSize() > 0) function.check(query(property, value.byteSize(), value.address(), Cl.NULL));
        return value;
    }

    private int query(long... request) {
        long[] arguments = Arrays.copyOf(subject, subject.length + request.length);
        System.arraycopy(request, 0, arguments, subject.length, request.length);
        return function.status(arguments);
    }
}
