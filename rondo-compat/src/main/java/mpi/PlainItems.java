package mpi;

import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;
import org.rondo.DataType;
import org.rondo.Span;

/** Adjacent numbers at the start of an NIO buffer: a {@link Region} without the costs that a small put would notice. */
record PlainItems(Buffer buffer, int count, Datatype type, Span span, long bytes) {
    /** Null unless the items are such, and fit. */
    static @Nullable PlainItems of(@Nullable Buffer buffer, int count, @Nullable Datatype type) {
        if (buffer == null || count <= 0 || type == null || !type.isBasic() || type.element == null) return null;
        MemorySegment all = Storage.segmentOf(buffer);
        long bytes = (long) count * type.base.width;
        if (bytes > all.byteSize()) return null;
        return new PlainItems(buffer, count, type, Span.of(all.asSlice(0, bytes), DataType.BYTE), bytes);
    }

    @SuppressWarnings("ReferenceEquality") // NIO buffers are equal when their contents are.
    boolean are(Buffer other, int items, Datatype itemType) {
        return buffer == other && matches(items, itemType);
    }

    @SuppressWarnings("ReferenceEquality") // Any other type takes the general way.
    boolean matches(int items, Datatype itemType) {
        return count == items && type == itemType;
    }
}
