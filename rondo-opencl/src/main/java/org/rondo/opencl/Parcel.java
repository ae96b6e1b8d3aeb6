package org.rondo.opencl;

import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;
import org.rondo.Span;

/**
 * The native copy of a span that an asynchronous transfer works on. The driver never sees the user's memory, which the
 * collector may move and an arena may free. It comes from malloc, because closing a shared arena stops every thread.
 */
final class Parcel {
    private static final MemorySegment MALLOC =
            Linker.nativeLinker().defaultLookup().findOrThrow("malloc");
    private static final MemorySegment FREE =
            Linker.nativeLinker().defaultLookup().findOrThrow("free");

    final long address;

    private final Span contents;
    private final @Nullable Span destination;

    private Parcel(Span shape, @Nullable Span destination) {
        this.address = Words.call(MALLOC, shape.byteSize());
        if (address == Cl.NULL) throw new OutOfMemoryError("No native memory to stage " + shape);
        this.contents = Span.of(Words.memoryAt(address, shape.byteSize()), shape.type());
        this.destination = destination;
    }

    static Parcel copyOf(Span source) {
        Parcel parcel = new Parcel(source, null);
        try {
            parcel.contents.copyFrom(source);
            return parcel;
        } catch (RuntimeException e) {
            parcel.free();
            throw e;
        }
    }

    static Parcel boundFor(Span destination) {
        // Copying one element onto itself shows now, rather than on delivery, that the span can be written.
        Span first = destination.slice(0, 1);
        Parcel trial = copyOf(first);
        try {
            first.copyFrom(trial.contents);
        } finally {
            trial.free();
        }
        return new Parcel(destination, destination);
    }

    long byteSize() {
        return contents.byteSize();
    }

    void deliver() {
        if (destination != null) destination.copyFrom(contents);
    }

    void free() {
        Words.call(FREE, address);
    }
}
