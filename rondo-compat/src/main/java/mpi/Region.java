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
    /**
     * The offset in Open MPI's calls, which have none. They take a buffer for raw memory: its elements may have any type,
     * and items may lie before the start of a slice.
     */
    static final int RAW = Integer.MIN_VALUE;

    /** Making a span costs about as much as a small message, so the last few are kept. */
    private static final int CACHED = 4;

    /** Threads need no lock for it: a region is immutable, and a lost entry is only a miss. */
    private static final @Nullable Region[] recent = new Region[CACHED];

    /** The cache keeps its buffers alive, so it takes only small ones. */
    private static final int MAX_CACHED_BYTES = 1 << 20;

    private static int oldest;

    final Datatype type;
    final int count;
    private final Storage storage;
    private final long origin;
    private final Object space;

    /** The packed size; for objects, their number. */
    final long bytes;

    /** An empty message has no type, and packed data and structs have none that the core could name. */
    final Typing sentAs;

    final Typing receivedAs;

    /** Null unless the core can use the items where they are. */
    final @Nullable Span view;

    // Copies of what the cache compares, which save it some loads.
    private final Object buffer;
    private final int offset;

    private Region(Storage given, long start, int count, Datatype type, boolean raw) {
        if (count < 0) throw MPIException.negative("count", count);
        Storage storage = raw && count > 0 && start + type.map.low(count) < 0 ? given.whole() : given;

        this.storage = storage;
        this.origin = start + given.address() - storage.address();
        this.space = storage.space();
        this.count = count;
        this.type = type;
        this.bytes = count * type.map.size();
        this.buffer = storage.buffer();
        this.offset = raw ? RAW : offset();
        this.receivedAs = type.base.isRaw() ? Typing.ANY : Typing.EXACT;
        this.sentAs = bytes == 0 || (type.base.isRaw() && type.base != Base.BYTE)
                ? Typing.ANY
                : holdsObjects() ? Typing.OBJECT : Typing.EXACT;
        if (bytes > 0) check();
        MemorySegment segment = storage.segment();
        this.view = bytes > 0 && segment != null && type.map.isDense(count)
                ? Span.of(segment.asSlice(low(), bytes), type.base.element)
                : null;
    }

    private void check() {
        if (storage.size() > 0 && !storage.holds(type.base, offset == RAW)) {
            String remedy = storage.base() == Base.OBJECT ? ". Objects, and the rows of an array, are MPI.OBJECT." : "";
            throw new MPIException(MPI.ERR_TYPE, "Items of " + type + " cannot lie in " + storage + remedy);
        }
        if (low() < 0 || high() > storage.size()) {
            throw new MPIException(
                    MPI.ERR_BUFFER,
                    count + " items of " + type + " at offset " + offset() + " do not fit in " + storage);
        }
    }

    static Region of(@Nullable Object buffer, int count, Datatype type) {
        return of(buffer, RAW, count, type);
    }

    static Region of(@Nullable Object buffer, int offset, int count, Datatype type) {
        Region known = recall(buffer, offset, count, type);
        return known != null ? known : remember(Storage.of(buffer), offset, count, type);
    }

    private static @Nullable Region recall(@Nullable Object buffer, int offset, int count, Datatype type) {
        Datatype.checked(type);
        for (int i = 0; i < CACHED; i++) {
            Region region = recent[i];
            if (region != null && region.is(buffer, offset, count, type)) return region;
        }
        return null;
    }

    @SuppressWarnings("ReferenceEquality") // NIO buffers are equal when their contents are.
    private boolean is(@Nullable Object buffer, int offset, int items, Datatype itemType) {
        return this.buffer == buffer && count == items && type == itemType && this.offset == offset;
    }

    private static Region remember(Storage storage, int offset, int count, Datatype type) {
        if (storage.buffer() instanceof mpjbuf.Buffer) {
            if (type.base == Base.PACKED) return new Region(storage, 0, 1, MPI.OBJECT, false);
            throw new MPIException(MPI.ERR_TYPE, "An mpjbuf.Buffer is sent and received as MPI.PACKED, not " + type);
        }
        long origin = offset == RAW ? 0 : (long) offset * storage.base().width;
        Region region = new Region(storage, origin, count, type, offset == RAW);
        if (region.view != null && storage.size() <= MAX_CACHED_BYTES) {
            recent[oldest] = region;
            oldest = (oldest + 1) % CACHED;
        }
        return region;
    }

    /** Up to so many items. MPJ Express lets a receive name more than its array holds, if the message fits. */
    static Region upTo(@Nullable Object buffer, int offset, int count, Datatype type) {
        Region known = recall(buffer, offset, count, type);
        if (known != null) return known;
        if (type.isBasic() && buffer != null && buffer.getClass().isArray()) {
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
        return new Region(Storage.of(array), origin, count, type, false);
    }

    /** As many items in a new array. */
    Region blank() {
        boolean typed = buffer instanceof Object[];
        return allocate(typed ? buffer.getClass().componentType() : type.base.component, count, type);
    }

    /** Other items in the same buffer, so many items further on. */
    Region at(long displacement, int items) {
        return at(displacement * type.map.extent(), items, type);
    }

    Region at(long displacementBytes, int items, Datatype itemType) {
        return new Region(storage, origin + displacementBytes, items, Datatype.checked(itemType), offset == RAW);
    }

    Object buffer() {
        return buffer;
    }

    /** In elements of the buffer. */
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

    void checkAccess() {
        if (bytes > 0) storage.checkAccess();
    }

    /** For a call that computes. Raw memory would have it take the bits of a fraction for a number of another type. */
    void checkNumbers() {
        Base held = storage.base();
        if (held == type.base || !(held.isFloatingPoint() || type.base.isFloatingPoint())) return;
        if (bytes > 0 && !storage.holds(type.base, false))
            throw new MPIException(MPI.ERR_TYPE, "Items of " + type + " cannot be combined in " + storage);
    }

    /** For a call that would otherwise find out only after it has sent or taken a message. */
    void checkWritable() {
        if (bytes > 0) storage.checkWritable();
    }

    boolean isView(Span span) {
        return span.equals(view);
    }

    /** Also through slices. */
    boolean sharesBufferWith(Region other) {
        return sharesSpaceWith(other) && meet(other, 0, storage.size(), 0, other.storage.size());
    }

    boolean overlaps(Region other) {
        return sharesSpaceWith(other) && meet(other, low(), high(), other.low(), other.high());
    }

    boolean startsWith(Region other) {
        return sharesSpaceWith(other) && storage.address() + origin == other.storage.address() + other.origin;
    }

    @SuppressWarnings("ReferenceEquality") // NIO buffers are equal when their contents are.
    private boolean sharesSpaceWith(Region other) {
        return space == other.space;
    }

    private boolean meet(Region other, long from, long to, long otherFrom, long otherTo) {
        long distance = other.storage.address() - storage.address();
        return from < distance + otherTo && distance + otherFrom < to;
    }

    /** The packed data, in place if it can be. */
    Span read() {
        return view != null ? view : copy();
    }

    /** The packed data, in new memory. */
    Span copy() {
        if (holdsObjects())
            return Span.of(Turn.leaveFor(() -> Serialized.encode(objects()))).as(type.base.element);
        Span packed = blankSpan();
        MemorySegment to = packed.segment();
        type.map.forEachRun(origin, bytes, (at, packedAt, length) -> storage.read(at, to, packedAt, length));
        return packed;
    }

    private Object[] objects() {
        if (buffer instanceof mpjbuf.Buffer) return new Object[] {buffer};
        Object[] objects = new Object[Math.toIntExact(bytes)];
        type.map.forEachRun(
                origin,
                bytes,
                (at, packedAt, length) -> System.arraycopy(buffer, (int) at, objects, (int) packedAt, (int) length));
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
            storeObjects(Turn.leaveFor(() -> Serialized.decode(from.asSlice(0, length), buffer.getClass())));
            return;
        }
        type.map.forEachRun(
                origin, Math.min(length, bytes), (at, packedAt, run) -> storage.write(at, from, packedAt, run));
        if (length > bytes) throw truncated(length + " bytes");
    }

    private void storeObjects(Object[] objects) {
        if (buffer instanceof mpjbuf.Buffer sections) {
            Sections.receive(objects, sections);
            return;
        }
        if (bytes > 0) {
            Class<?> component = buffer.getClass().componentType();
            for (Object object : objects) {
                if (object == null || component.isInstance(object)) continue;
                throw new MPIException(
                        MPI.ERR_TYPE, "A " + object.getClass().getTypeName() + " came, which cannot go in " + storage);
            }
        }
        type.map.forEachRun(
                origin,
                Math.min(objects.length, bytes),
                (at, packedAt, length) -> System.arraycopy(objects, (int) packedAt, buffer, (int) at, (int) length));
        if (objects.length > bytes) throw truncated(objects.length + " objects");
    }

    private MPIException truncated(String came) {
        return new MPIException(
                MPI.ERR_TRUNCATE,
                "A message is longer than its receive: " + came + " came for " + count + " items of " + type);
    }
}
