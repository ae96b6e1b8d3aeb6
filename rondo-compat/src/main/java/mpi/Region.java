package mpi;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;
import org.rondo.Span;
import org.rondo.bridge.Bridge.Typing;

/**
 * Some items in a program's buffer. The core sees adjacent numbers in place; scattered ones, booleans and objects are
 * packed on the way out and unpacked on the way in.
 */
final class Region {
    /** Making a span costs about as much as a small message, so the last few are kept. */
    private static final @Nullable Region[] recent = new Region[4];

    /** The cache keeps its buffers alive, so it takes only small ones. */
    private static final int MAX_CACHED_BYTES = 1 << 20;

    private static int oldest;

    final Datatype type;
    final int count;
    private final Storage storage;
    private final long origin;

    /** The packed size; for objects, their number. */
    final long bytes;

    private final @Nullable Span view;

    private Region(Storage storage, long origin, int count, Datatype type) {
        if (count < 0) throw MPIException.negative("count", count);
        this.storage = storage;
        this.origin = origin;
        this.count = count;
        this.type = type;
        this.bytes = count * type.map.size();
        if (bytes > 0) check();
        MemorySegment segment = storage.segment();
        this.view = bytes > 0 && segment != null && type.map.isDense(count)
                ? Span.of(segment.asSlice(low(), bytes), type.base.element)
                : null;
    }

    private void check() {
        if (storage.size() > 0 && !storage.holds(type.base)) {
            String remedy = storage.base() == Base.OBJECT ? ". Objects, and the rows of an array, are MPI.OBJECT." : "";
            throw new MPIException(MPI.ERR_TYPE, "Items of " + type + " cannot lie in " + storage + remedy);
        }
        if (low() < 0 || high() > storage.size()) {
            throw new MPIException(
                    MPI.ERR_BUFFER,
                    count + " items of " + type + " at offset " + origin / storage.base().width + " do not fit in "
                            + storage);
        }
    }

    static Region of(@Nullable Object buffer, int count, Datatype type) {
        return of(buffer, 0, count, type);
    }

    static Region of(@Nullable Object buffer, int offset, int count, Datatype type) {
        Datatype.checked(type);
        for (Region region : recent) {
            if (region != null && region.is(buffer, offset, count, type)) return region;
        }
        return remember(Storage.of(buffer), offset, count, type);
    }

    @SuppressWarnings("ReferenceEquality") // NIO buffers are equal when their contents are.
    private boolean is(@Nullable Object buffer, int offset, int items, Datatype itemType) {
        return storage.buffer() == buffer
                && count == items
                && type == itemType
                && origin == (long) offset * storage.base().width;
    }

    private static Region remember(Storage storage, int offset, int count, Datatype type) {
        Region region = new Region(storage, (long) offset * storage.base().width, count, type);
        if (region.view != null && storage.size() <= MAX_CACHED_BYTES) {
            recent[oldest] = region;
            oldest = (oldest + 1) % recent.length;
        }
        return region;
    }

    /** Up to so many items. MPJ Express lets a receive name more than its array holds, if the message fits. */
    static Region upTo(@Nullable Object buffer, int offset, int count, Datatype type) {
        if (Datatype.checked(type).isBasic()
                && buffer != null
                && buffer.getClass().isArray()) {
            int room = Array.getLength(buffer) - offset;
            if (room > 0 && room < count && Storage.of(buffer).base() == type.base)
                return of(buffer, offset, room, type);
        }
        return of(buffer, offset, count, type);
    }

    /** Items in a new array, which is of bytes, of the entries' own type, or of a class of objects. */
    static Region allocate(Class<?> component, int count, Datatype type) {
        int width = component == byte.class ? 1 : type.base.width;
        long origin = Math.max(0, -type.map.low(count));
        long end = origin + Math.max(type.map.high(count), count * type.map.extent());
        Object array = Array.newInstance(component, Math.toIntExact(Math.ceilDiv(end, width)));
        return new Region(Storage.of(array), origin, count, type);
    }

    /** As many items in a new array. */
    Region blank() {
        boolean typed = storage.buffer() instanceof Object[];
        return allocate(typed ? storage.buffer().getClass().componentType() : type.base.component, count, type);
    }

    /** Other items in the same buffer, so many items further on. */
    Region at(long displacement, int items) {
        return at(displacement * type.map.extent(), items, type);
    }

    Region at(long displacementBytes, int items, Datatype itemType) {
        return new Region(storage, origin + displacementBytes, items, Datatype.checked(itemType));
    }

    Object buffer() {
        return storage.buffer();
    }

    int offset() {
        return (int) (origin / storage.base().width);
    }

    private long low() {
        return origin + type.map.low(count);
    }

    private long high() {
        return origin + type.map.high(count);
    }

    boolean holdsObjects() {
        return type.base == Base.OBJECT;
    }

    boolean isView(Span span) {
        return span.equals(view);
    }

    @SuppressWarnings("ReferenceEquality") // NIO buffers are equal when their contents are.
    boolean sharesBufferWith(Region other) {
        return storage.buffer() == other.storage.buffer();
    }

    boolean overlaps(Region other) {
        return sharesBufferWith(other) && low() < other.high() && other.low() < high();
    }

    /** An empty message has no type, and packed data and structs have none that the core could name. */
    Typing sentAs() {
        if (bytes == 0 || (type.base.isRaw() && type.base != Base.BYTE)) return Typing.ANY;
        return holdsObjects() ? Typing.OBJECT : Typing.EXACT;
    }

    Typing receivedAs() {
        return type.base.isRaw() ? Typing.ANY : Typing.EXACT;
    }

    /** The packed data, in place if it can be. */
    Span read() {
        return view != null ? view : copy();
    }

    /** The packed data, in new memory. */
    Span copy() {
        if (holdsObjects()) return Span.of(Serialized.encode(objects())).as(type.base.element);
        Span packed = blankSpan();
        MemorySegment to = packed.segment();
        type.map.forEachRun(origin, bytes, (at, packedAt, length) -> storage.read(at, to, packedAt, length));
        return packed;
    }

    private Object[] objects() {
        Object[] objects = new Object[Math.toIntExact(bytes)];
        type.map.forEachRun(
                origin,
                bytes,
                (at, packedAt, length) ->
                        System.arraycopy(storage.buffer(), (int) at, objects, (int) packedAt, (int) length));
        return objects;
    }

    /** Where the core can put the packed data, which must then go to {@link #store}. Not for objects. */
    Span target() {
        return view != null ? view : blankSpan();
    }

    private Span blankSpan() {
        return Span.zeros(type.base.element, bytes / type.base.width);
    }

    void store(Span packed) {
        store(packed, packed.byteSize());
    }

    /** Unpacks the first bytes of a span. What does not fit is an error, and the rest is kept. */
    void store(Span packed, long length) {
        if (isView(packed)) return;
        MemorySegment from = packed.segment();
        if (holdsObjects()) {
            storeObjects(
                    Serialized.decode(from.asSlice(0, length), storage.buffer().getClass()));
            return;
        }
        type.map.forEachRun(
                origin, Math.min(length, bytes), (at, packedAt, run) -> storage.write(at, from, packedAt, run));
        if (length > bytes) throw truncated(length + " bytes");
    }

    private void storeObjects(Object[] objects) {
        if (bytes > 0) {
            Class<?> component = storage.buffer().getClass().componentType();
            for (Object object : objects) {
                if (object == null || component.isInstance(object)) continue;
                throw new MPIException(
                        MPI.ERR_TYPE, "A " + object.getClass().getTypeName() + " came, which cannot go in " + storage);
            }
        }
        type.map.forEachRun(
                origin,
                Math.min(objects.length, bytes),
                (at, packedAt, length) ->
                        System.arraycopy(objects, (int) packedAt, storage.buffer(), (int) at, (int) length));
        if (objects.length > bytes) throw truncated(objects.length + " objects");
    }

    private MPIException truncated(String came) {
        return new MPIException(
                MPI.ERR_TRUNCATE,
                "A message is longer than its receive: " + came + " came for " + count + " items of " + type);
    }
}
