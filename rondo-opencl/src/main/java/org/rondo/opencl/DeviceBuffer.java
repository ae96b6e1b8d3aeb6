package org.rondo.opencl;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.rondo.DataType;
import org.rondo.Span;

/**
 * Typed elements in a device's memory, or a view of some of them. Indexes and counts are in elements.
 *
 * <p>Each call takes effect after the context's earlier commands. A span may have any shape, but needs the buffer's
 * count and, signedness aside, its type; otherwise the call throws {@link IllegalArgumentException}. Using a buffer
 * that is closed or mapped throws {@link IllegalStateException}, and a failure of the device throws {@link
 * OpenClException}. Safe for several threads.
 */
public final class DeviceBuffer implements AutoCloseable {
    private static final int MAX_PATTERN_BYTES = 128;

    final Storage storage;
    final long offset;

    private final DataType type;
    private final long count;
    private final boolean view;

    DeviceBuffer(Storage storage, DataType type) {
        this(storage, 0, type, storage.byteSize / type.byteSize(), false);
    }

    private DeviceBuffer(Storage storage, long offset, DataType type, long count, boolean view) {
        this.storage = storage;
        this.offset = offset;
        this.type = type;
        this.count = count;
        this.view = view;
    }

    /** {@return the type of the elements} */
    public DataType type() {
        return type;
    }

    /** {@return the number of elements} */
    public long count() {
        return count;
    }

    /** {@return the bytes that the elements take} */
    public long byteSize() {
        return count * type.byteSize();
    }

    /**
     * {@return a view of consecutive elements} To be a kernel's argument it must start on a boundary that the device
     * sets, commonly 128 bytes; for anything else it may start anywhere.
     *
     * @param from the first element
     * @param count the number of elements
     * @throws IndexOutOfBoundsException if they are not all in this buffer
     */
    public DeviceBuffer slice(long from, long count) {
        Objects.checkFromIndexSize(from, count, this.count);
        return new DeviceBuffer(storage, offset + from * type.byteSize(), type, count, true);
    }

    /**
     * {@return a view of the same bytes as another type}
     *
     * @param type a type whose size divides this buffer's bytes
     */
    public DeviceBuffer as(DataType type) {
        if (byteSize() % type.byteSize() != 0) {
            throw new IllegalArgumentException(this + " is not a whole number of " + type + " elements");
        }
        return new DeviceBuffer(storage, offset, type, byteSize() / type.byteSize(), true);
    }

    /**
     * Sets the elements. Blocks until the span may be changed again, which can mean waiting for earlier commands.
     *
     * @param source the new elements
     */
    public void write(Span source) {
        synchronized (storage.context) {
            checkTransfer(source.type(), source.count());
            storage.write(offset, source);
        }
    }

    /**
     * Blocks until earlier commands have finished, and copies the elements out.
     *
     * @param into where they go
     */
    public void read(Span into) {
        synchronized (storage.context) {
            checkTransfer(into.type(), into.count());
            storage.read(offset, into);
        }
    }

    /**
     * Starts to set the elements, without waiting for the device.
     *
     * @param source the new elements; they are copied before this returns, so the span may be changed at once
     * @return the event of the transfer
     */
    public Event startWrite(Span source) {
        synchronized (storage.context) {
            checkTransfer(source.type(), source.count());
            return storage.startWrite(offset, source);
        }
    }

    /**
     * Starts to copy the elements out, without waiting for the device.
     *
     * @param into where they go; leave it alone until this event, or a later one of the context, has been awaited
     * @return the event of the transfer
     */
    public Event startRead(Span into) {
        synchronized (storage.context) {
            checkTransfer(into.type(), into.count());
            return storage.startRead(offset, into);
        }
    }

    /**
     * Starts to set every element to one value, without waiting for the device.
     *
     * @param value a {@code Float} or {@code Double} for a buffer of that type, or an integer that fits the type
     * @return the event of the fill
     */
    public Event fill(Number value) {
        Scalar scalar = Scalar.of(type);
        if (scalar == null) throw new IllegalArgumentException("Fill " + this + " with a span of one element");
        String problem = scalar.refusal(value);
        if (problem != null) throw new IllegalArgumentException("Cannot fill " + this + ": " + problem);
        MemorySegment pattern = MemorySegment.ofArray(new byte[type.byteSize()]);
        scalar.store(value, pattern);
        return fill(Span.of(pattern, type));
    }

    /**
     * Starts to repeat a pattern, such as a {@code float4}, through the buffer, without waiting for the device.
     *
     * @param pattern 1, 2, 4, ... or 128 bytes of this buffer's type; its size must divide the buffer's, and a slice's
     *     offset
     * @return the event of the fill
     */
    public Event fill(Span pattern) {
        long bytes = pattern.byteSize();
        if (!Scalar.interchangeable(pattern.type(), type)
                || Long.bitCount(bytes) != 1
                || bytes > MAX_PATTERN_BYTES
                || byteSize() % bytes != 0
                || offset % bytes != 0) {
            throw new IllegalArgumentException("Cannot fill " + this + " with " + pattern + ": a pattern is 1, 2, 4,"
                    + " ... or 128 bytes of the buffer's type, and must divide its size and offset (CL_INVALID_VALUE)");
        }
        MemorySegment flat = MemorySegment.ofArray(new byte[(int) bytes]);
        Span.of(flat, pattern.type()).copyFrom(pattern);
        synchronized (storage.context) {
            checkUsable();
            return storage.fill(offset, byteSize(), flat);
        }
    }

    /**
     * Starts to copy another buffer into this one on the device, without waiting for it.
     *
     * @param source a buffer of the same context, type and count, which does not overlap this one
     * @return the event of the copy
     */
    public Event copyFrom(DeviceBuffer source) {
        if (!source.storage.context.equals(storage.context)) {
            throw new IllegalArgumentException(source + " belongs to another context (CL_INVALID_CONTEXT)");
        }
        synchronized (storage.context) {
            checkTransfer(source.type, source.count);
            source.checkUsable();
            if (overlaps(source)) {
                throw new IllegalArgumentException(source + " overlaps " + this + " (CL_MEM_COPY_OVERLAP)");
            }
            return storage.copyFrom(source.storage, source.offset, offset, byteSize());
        }
    }

    /**
     * Blocks until earlier commands have finished, and lends the elements to the host as a span. If the device
     * {@linkplain Device#sharesHostMemory shares the host's memory} nothing is copied; otherwise the driver copies them
     * out now and back on closing.
     *
     * @return the mapping, to be closed before the buffer, or any view of it, is used again
     */
    public Mapping map() {
        synchronized (storage.context) {
            checkUsable();
            storage.mapping = new Mapping(storage, offset, byteSize(), type);
            return storage.mapping;
        }
    }

    /**
     * Frees the memory, for this buffer's views too. Commands that have been started still finish, and this may block
     * until they do. Closing twice, or closing a view, does nothing.
     */
    @Override
    public void close() {
        if (!view) storage.context.release(storage);
    }

    boolean overlaps(DeviceBuffer other) {
        return storage.equals(other.storage)
                && Math.max(offset, other.offset) < Math.min(offset + byteSize(), other.offset + other.byteSize());
    }

    private void checkTransfer(DataType otherType, long otherCount) {
        checkUsable();
        if (!Scalar.interchangeable(otherType, type) || otherCount != count) {
            throw new IllegalArgumentException("Cannot copy between " + otherType + "[" + otherCount + "] and " + this
                    + (otherCount == count ? ": use as(type) to reinterpret one" : ": slice the longer one"));
        }
    }

    private void checkUsable() {
        storage.context.checkOpen();
        String obstacle = storage.obstacle();
        if (obstacle != null) throw new IllegalStateException(this + " " + obstacle);
    }

    @Override
    public String toString() {
        return "buffer " + type + "[" + count + "]" + (offset == 0 ? "" : " at byte " + offset);
    }
}
