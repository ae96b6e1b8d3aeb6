package mpi;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.rondo.DataType;
import org.rondo.Partition;
import org.rondo.Span;

/** The side of a collective that has a block of items for each rank, or each neighbour. */
final class Blocks {
    /** The blocks' packed data, one after another, and the bytes of each. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
    record Packed(Span data, long[] bytes) {}

    /** No items, at the start of the buffer. */
    final Region start;

    private final int size;
    private final IntFunction<Region> blocks;

    /** The blocks as one region, if each follows the last. */
    private final @Nullable Region joined;

    /** The bytes that each block holds. */
    private final long[] capacities;

    private Blocks(Region start, long[] capacities, @Nullable Region joined, IntFunction<Region> blocks) {
        this.start = start;
        this.size = capacities.length;
        this.capacities = capacities;
        this.joined = start.holdsObjects() ? null : joined;
        this.blocks = blocks;
        // A bad block must be refused before anything is sent.
        for (int i = 0; joined == null && i < size; i++) get(i);
    }

    static Blocks even(int size, @Nullable Object buffer, int offset, int count, Datatype type) {
        if (count < 0) throw MPIException.negative("count", count);
        Region all = Region.of(buffer, offset, (int) Math.min((long) count * size, Integer.MAX_VALUE), type);
        long[] capacities = new long[size];
        Arrays.fill(capacities, count * type.map.size());
        return new Blocks(all.at(0, 0), capacities, all, i -> all.at((long) i * count, count));
    }

    static Blocks varying(int size, @Nullable Object buffer, int offset, int[] counts, int[] displs, Datatype type) {
        MPIException.checkLength("counts", counts.length, size);
        MPIException.checkLength("displacements", displs.length, size);
        Region start = Region.of(buffer, offset, 0, type);
        long[] capacities = new long[size];
        long total = 0;
        boolean consecutive = size > 0;
        for (int i = 0; i < size; i++) {
            consecutive &= counts[i] >= 0 && displs[i] == displs[0] + total;
            capacities[i] = counts[i] * type.map.size();
            total += counts[i];
        }
        Region joined = consecutive && total <= Integer.MAX_VALUE ? start.at(displs[0], (int) total) : null;
        return new Blocks(start, capacities, joined, i -> start.at(displs[i], counts[i]));
    }

    /** Blocks of their own types, at displacements in bytes. */
    static Blocks mixed(int size, @Nullable Object buffer, int[] counts, int[] displs, Datatype[] types) {
        MPIException.checkLength("counts", counts.length, size);
        MPIException.checkLength("displacements", displs.length, size);
        MPIException.checkLength("types", types.length, size);
        Region start = Region.of(buffer, 0, MPI.BYTE);
        long[] capacities = new long[size];
        Arrays.setAll(
                capacities, i -> counts[i] * Datatype.checked(types[i]).map.size());
        return new Blocks(start, capacities, null, i -> start.at(displs[i], counts[i], types[i]));
    }

    Region get(int index) {
        return blocks.apply(index);
    }

    void checkWritable() {
        if (joined != null) joined.checkWritable();
        else for (int i = 0; i < size; i++) get(i).checkWritable();
    }

    long[] capacities() {
        return capacities;
    }

    /** Bytes as a partition of elements. */
    static Partition partition(long[] bytes, DataType element) {
        long[] counts = new long[bytes.length];
        Arrays.setAll(counts, i -> bytes[i] / element.byteSize());
        return Partition.of(counts);
    }

    /** The data of all blocks, apart from the buffer of the call's other side. */
    Packed read(Region other) {
        if (joined != null)
            return new Packed(start.sharesBufferWith(other) ? joined.copy() : joined.read(), capacities);
        Span[] parts = new Span[size];
        long[] bytes = new long[size];
        for (int i = 0; i < size; i++) {
            parts[i] = get(i).read();
            bytes[i] = parts[i].byteSize();
        }
        Base base = start.type.base;
        Span all = Span.zeros(base.element, Arrays.stream(bytes).sum() / base.width);
        long at = 0;
        for (int i = 0; i < size; at += bytes[i++])
            MemorySegment.copy(parts[i].segment(), JAVA_BYTE, 0, all.segment(), JAVA_BYTE, at, bytes[i]);
        return new Packed(all, bytes);
    }

    /** Where the core can put parts of these sizes, which must then go to {@link #store}. */
    Span target(long[] bytes) {
        if (joined != null && Arrays.equals(bytes, capacities)) return joined.target();
        return Span.zeros(start.type.base.element, Arrays.stream(bytes).sum() / start.type.base.width);
    }

    /** A part may be shorter than its block, as in the bindings that programs were written for. */
    void store(Span all, long[] bytes) {
        if (joined != null && Arrays.equals(bytes, capacities)) {
            joined.store(all);
            return;
        }
        Span raw = all.as(DataType.BYTE);
        long at = 0;
        for (int i = 0; i < size; at += bytes[i++]) get(i).store(raw.slice(at, bytes[i]));
    }
}
