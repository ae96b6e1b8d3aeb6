package org.rondo.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;
import static java.util.Objects.requireNonNull;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.NavigableMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An immutable view of a sequence of bytes. It is one final class, and the contiguous case is a field test, so that
 * the variety of views never makes a hot call site megamorphic. All offsets and lengths are in bytes.
 */
public final class Memory {
    /** The {@link #address} of memory that other processes cannot see. */
    public static final long PRIVATE = -1;

    public static final Memory EMPTY = of(new byte[0]);

    private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;
    private static final String GONE = "The span's memory is gone: it was freed, closed, or its run has ended";
    private static final Thread STRANGER =
            Thread.ofPlatform().name("rondo-stranger").unstarted(() -> {});

    private final long size;
    private final @Nullable MemorySegment segment;
    private final @Nullable Scatter scatter;
    private final @Nullable Object array;
    private final long arrayOffset;
    private final @Nullable AddressSpace owner;
    private final long address;
    private final boolean readOnly;

    /** The segment that holds the bytes, if only one thread may touch it. */
    private final @Nullable MemorySegment confined;

    /** The scope that can end while this view lives; null for arrays. */
    private final MemorySegment.@Nullable Scope scope;

    private final @Nullable Lease lease;

    Memory(MemorySegment segment, @Nullable AddressSpace owner, long address, @Nullable Lease lease) {
        this.owner = owner;
        this.lease = lease;
        this.size = segment.byteSize();
        this.segment = segment;
        this.scatter = null;
        this.array = segment.heapBase().orElse(null);
        this.arrayOffset = array == null ? 0 : segment.address();
        this.address = address;
        this.confined = segment.isNative() && !segment.isAccessibleBy(STRANGER) ? segment : null;
        this.readOnly = segment.isReadOnly();
        this.scope = segment.isNative() ? segment.scope() : null;
    }

    /** Scattered pieces of {@code source}, which gives the view its lifetime and access rights. */
    private Memory(Scatter scatter, long size, Memory source) {
        this.size = size;
        this.segment = null;
        this.scatter = scatter;
        this.array = null;
        this.arrayOffset = 0;
        this.owner = null;
        this.address = PRIVATE;
        this.confined = source.confined;
        this.readOnly = source.readOnly;
        this.scope = source.scope;
        this.lease = source.lease;
    }

    public static Memory of(MemorySegment segment) {
        return new Memory(segment, null, PRIVATE, null);
    }

    /** Views an array of any numeric primitive. */
    public static Memory of(Object array) {
        // A switch on types would have every job generate a class as it starts.
        if (array instanceof double[] values) return of(MemorySegment.ofArray(values));
        if (array instanceof int[] values) return of(MemorySegment.ofArray(values));
        if (array instanceof byte[] values) return of(MemorySegment.ofArray(values));
        if (array instanceof long[] values) return of(MemorySegment.ofArray(values));
        if (array instanceof float[] values) return of(MemorySegment.ofArray(values));
        if (array instanceof short[] values) return of(MemorySegment.ofArray(values));
        if (array instanceof char[] values) return of(MemorySegment.ofArray(values));
        throw new IllegalArgumentException("Not a numeric array: " + array.getClass());
    }

    /** New, garbage-collected and 8-byte aligned. */
    public static Memory zeros(long bytes) {
        long words = Math.ceilDiv(bytes, Long.BYTES);
        if (words > MAX_ARRAY_LENGTH) return of(Arena.ofAuto().allocate(bytes, Long.BYTES));
        return of(MemorySegment.ofArray(new long[(int) words]).asSlice(0, bytes));
    }

    /** Views a structure of Rondo's own, which no user's call names, at {@code address}. */
    public static Memory shared(MemorySegment segment, long address) {
        return new Memory(segment, null, address, null);
    }

    /** The same contiguous bytes, whose {@link #checkAccess} also fails once the lease has ended. */
    public Memory under(Lease lease) {
        return new Memory(requireNonNull(segment), owner, address, lease);
    }

    /** Views primitive arrays, one after another. */
    public static Memory ofRows(Object[] arrays) {
        Memory[] rows = new Memory[arrays.length];
        for (int i = 0; i < rows.length; i++) {
            if (arrays[i] == null) throw new NullPointerException("Row " + i + " is null");
            rows[i] = of(arrays[i]);
        }
        if (rows.length == 0) return EMPTY;
        if (rows.length == 1) return rows[0];
        Scatter.Rows joined = new Scatter.Rows(rows);
        return new Memory(joined, joined.size(), EMPTY);
    }

    /** Views whatever pieces the map has at the time of an access, each from its key on. */
    public static Memory ofPieces(NavigableMap<Long, Memory> pieces) {
        return new Memory(new Scatter.Pieces(pieces), Long.MAX_VALUE, EMPTY);
    }

    /** Whether this is a view {@link #ofPieces}, one of which holds the whole range. */
    public boolean isInOnePiece(long offset, long length) {
        return scatter instanceof Scatter.Pieces pieces && pieces.covers(offset, length);
    }

    public Memory slice(long offset, long length) {
        if (offset == 0 && length == size) return this;
        if (segment == null) return new Memory(new Scatter.Slice(this, offset, length), length, this);
        return new Memory(
                segment.asSlice(offset, length), owner, address == PRIVATE ? PRIVATE : address + offset, lease);
    }

    public Memory blocks(long offset, long blocks, long length, long pitch) {
        if (blocks <= 1 || length == 0 || length == pitch) return slice(offset, blocks * length);
        return new Memory(new Scatter.Blocks(this, offset, length, pitch), blocks * length, this);
    }

    public Memory select(int[] indexes, int itemBytes) {
        return new Memory(new Scatter.Selection(this, indexes, itemBytes), (long) indexes.length * itemBytes, this);
    }

    public long size() {
        return size;
    }

    /** The bytes as one segment, or null if they are scattered. */
    public @Nullable MemorySegment segment() {
        return segment;
    }

    /** The array that holds the bytes contiguously, if one does. */
    public @Nullable Object array() {
        return array;
    }

    /** Where the bytes start in {@link #array}. */
    public long arrayOffset() {
        return arrayOffset;
    }

    /** The address, for whoever made this memory. Of memory that a user gives, ask {@link #addressIn}. */
    public long address() {
        return address;
    }

    /** The address if the memory is that owner's and alive. Otherwise {@link #PRIVATE}, so that each access is checked. */
    public long addressIn(AddressSpace space) {
        return space.equals(owner) && (scope == null || scope.isAlive()) ? address : PRIVATE;
    }

    /** Whether only one thread may touch the bytes. */
    public boolean isConfined() {
        return confined != null;
    }

    public boolean isReadOnly() {
        return readOnly;
    }

    /** What all views of one arena have in common; null for arrays. */
    public MemorySegment.@Nullable Scope scope() {
        return scope;
    }

    /** Whether {@link #checkAccess} would pass. */
    public boolean isAccessible() {
        return (lease == null || !lease.hasEnded())
                && (scope == null || scope.isAlive())
                && (confined == null || confined.isAccessibleBy(Thread.currentThread()));
    }

    /** Throws unless this thread may read the bytes now. */
    public void checkAccess() {
        checkLease();
        if (scope != null && !scope.isAlive()) {
            throw new IllegalStateException(GONE);
        }
        if (confined != null && !confined.isAccessibleBy(Thread.currentThread())) {
            throw new WrongThreadException("The span's memory is confined to another thread");
        }
    }

    /** The part of {@link #checkAccess} that the JDK does not make on each access. */
    public void checkLease() {
        if (lease != null && lease.hasEnded()) throw new IllegalStateException("The span's window is closed");
    }

    /** Reads a sign-extended integer of 1, 2, 4 or 8 bytes. */
    public long getBits(long offset, int bytes) {
        if (segment == null) {
            long[] word = new long[1];
            copy(this, offset, of(word), 0, bytes);
            return of(word).getBits(0, bytes);
        }
        return switch (bytes) {
            case 1 -> segment.get(JAVA_BYTE, offset);
            case 2 -> segment.get(JAVA_SHORT_UNALIGNED, offset);
            case 4 -> segment.get(JAVA_INT_UNALIGNED, offset);
            default -> segment.get(JAVA_LONG_UNALIGNED, offset);
        };
    }

    /** Writes the low 1, 2, 4 or 8 bytes of {@code bits}. */
    public void setBits(long offset, int bytes, long bits) {
        if (segment == null) {
            Memory word = of(new long[1]);
            word.setBits(0, bytes, bits);
            copy(word, 0, this, offset, bytes);
            return;
        }
        switch (bytes) {
            case 1 -> segment.set(JAVA_BYTE, offset, (byte) bits);
            case 2 -> segment.set(JAVA_SHORT_UNALIGNED, offset, (short) bits);
            case 4 -> segment.set(JAVA_INT_UNALIGNED, offset, (int) bits);
            default -> segment.set(JAVA_LONG_UNALIGNED, offset, bits);
        }
    }

    /**
     * Reads eight bytes. The common kinds of memory have a branch each, because the segment methods' own dispatch would
     * cost more than the rest of a small message.
     */
    public long getLong(long offset) {
        long at = arrayOffset + offset;
        if (at % Long.BYTES == 0) {
            if (array instanceof double[] values) return Double.doubleToRawLongBits(values[(int) (at >> 3)]);
            if (array instanceof long[] values) return values[(int) (at >> 3)];
        }
        if (scope == null || segment == null) return getBits(offset, Long.BYTES);
        try {
            return segment.get(JAVA_LONG_UNALIGNED, offset);
        } catch (IllegalStateException closed) {
            throw gone(closed);
        }
    }

    /** Writes eight bytes; see {@link #getLong}. */
    public void setLong(long offset, long bits) {
        long at = arrayOffset + offset;
        boolean aligned = at % Long.BYTES == 0;
        if (aligned && array instanceof double[] values) values[(int) (at >> 3)] = Double.longBitsToDouble(bits);
        else if (aligned && array instanceof long[] values) values[(int) (at >> 3)] = bits;
        else if (scope != null && segment != null) setNativeLong(segment, offset, bits);
        else setBits(offset, Long.BYTES, bits);
    }

    private static void setNativeLong(MemorySegment segment, long offset, long bits) {
        try {
            segment.set(JAVA_LONG_UNALIGNED, offset, bits);
        } catch (IllegalStateException closed) {
            throw gone(closed);
        }
    }

    /** Copies between any two views. Contiguous ones may overlap. */
    public static void copy(Memory from, long fromOffset, Memory to, long toOffset, long length) {
        if (from.segment != null && to.segment != null) {
            if (length == Long.BYTES) to.setLong(toOffset, from.getLong(fromOffset));
            else if (length != 0) copySegments(from.segment, fromOffset, to.segment, toOffset, length);
        } else {
            copyScattered(from, fromOffset, to, toOffset, length);
        }
    }

    /**
     * The form of {@code MemorySegment.copy} without layouts must not be used: it copies short lengths in a Java loop,
     * which has silently left out the second of four longs (25.0.3 on AVX-512), probably because C2 miscompiled it.
     */
    private static void copySegments(
            MemorySegment from, long fromOffset, MemorySegment to, long toOffset, long length) {
        try {
            MemorySegment.copy(from, JAVA_BYTE, fromOffset, to, JAVA_BYTE, toOffset, length);
        } catch (IllegalStateException closed) {
            throw gone(closed);
        }
    }

    /** Ends a request that has worked on a copy of a confined span. */
    public static void copyToConfined(Memory copy, Memory span, long offset, long length) {
        if (span.confined != null && !span.confined.isAccessibleBy(Thread.currentThread())) {
            throw new WrongThreadException("The request's span is confined to another thread, which must await it");
        }
        copy(copy, 0, span, offset, length);
    }

    /** A garbage-collected copy, which any thread may touch. */
    public Memory copy() {
        Memory copy = zeros(size);
        copy(this, 0, copy, 0, size);
        return copy;
    }

    /** Only a run's own spans are kept for its requests. Any other memory can go while one is under way. */
    private static IllegalStateException gone(IllegalStateException closed) {
        return new IllegalStateException(GONE + ". A span must outlive every request that uses it.", closed);
    }

    private static void copyScattered(Memory from, long fromOffset, Memory to, long toOffset, long length) {
        Objects.checkFromIndexSize(fromOffset, length, from.size);
        Objects.checkFromIndexSize(toOffset, length, to.size);
        if (length == 0) return;
        if (from.scatter != null) from.scatter.copy(fromOffset, to, toOffset, length, Scatter.Direction.OUT);
        else requireNonNull(to.scatter).copy(toOffset, from, fromOffset, length, Scatter.Direction.IN);
    }

    @Nullable
    Scatter scatter() {
        return scatter;
    }
}
