package org.rondo.mesh;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.rondo.DataType;
import org.rondo.Span;
import org.rondo.memory.Memory;
import org.rondo.memory.NativeSpans;

/** The memories of a workgroup's cores and its named regions, as both host and cores reach them. */
final class MeshMemory {
    /** Cores start this far apart, so that none shares a pair of cache lines with another. */
    private static final int ALIGNMENT = 128;

    private record Region(Memory memory, Span span) {}

    final int rows;
    final int columns;
    final long capacity;
    private final long pitch;
    private final NativeSpans allocations = new NativeSpans();
    private final MemorySegment cores;

    /** It changes only while no core runs. */
    private final Map<String, Region> regions = new ConcurrentSkipListMap<>();

    MeshMemory(int rows, int columns, long capacity) {
        this.rows = rows;
        this.columns = columns;
        this.capacity = capacity;
        this.pitch = Math.ceilDiv(capacity, ALIGNMENT) * ALIGNMENT;
        this.cores = requireNonNull(allocations.allocate(pitch * rows * columns).segment());
    }

    /** Names the core that is a rank of the workgroup's team. */
    String nameOf(int rank) {
        return name(rank / columns, rank % columns);
    }

    private static String name(int row, int column) {
        return "core (" + row + ", " + column + ")";
    }

    int rankOf(int row, int column) {
        if (row < 0 || row >= rows || column < 0 || column >= columns) {
            throw new IndexOutOfBoundsException("A workgroup of " + rows + " x " + columns + " has no "
                    + name(row, column) + ": its last is " + name(rows - 1, columns - 1));
        }
        return row * columns + column;
    }

    /** {@code access} is what an overflow's message calls this use of the memory. */
    Span view(String access, int rank, long address, DataType type, long count) {
        long bytes = bytesOf(type, count);
        if (address < 0 || bytes > capacity - address) {
            throw new IndexOutOfBoundsException(access + " of " + bytes + " bytes at address " + address
                    + (address < 0 ? "" : " (0x" + Long.toHexString(address) + ")") + " does not fit " + nameOf(rank)
                    + ", whose capacity is " + capacity + " bytes");
        }
        return Span.of(cores.asSlice(rank * pitch + address, bytes), type);
    }

    /** The fences here and in {@link #read} let a flag that is written after its data be polled. */
    void write(Span data, int rank, long address) {
        Span target = view("A write", rank, address, data.type(), data.count());
        VarHandle.releaseFence();
        target.copyFrom(data);
        VarHandle.releaseFence();
    }

    void read(Span into, int rank, long address) {
        into.copyFrom(view("A read", rank, address, into.type(), into.count()));
        VarHandle.acquireFence();
    }

    Span allocate(String name, DataType type, long count) {
        if (regions.containsKey(requireNonNull(name, "name"))) {
            throw new IllegalArgumentException("There is a region named '" + name + "' already");
        }
        Memory memory = allocations.allocate(bytesOf(type, count));
        Span span = Span.of(requireNonNull(memory.segment()), type);
        regions.put(name, new Region(memory, span));
        return span;
    }

    Span region(String name) {
        return find(name).span;
    }

    void free(String name) {
        allocations.free(find(name).memory);
        regions.remove(name);
    }

    private Region find(String name) {
        Region region = regions.get(requireNonNull(name, "name"));
        if (region == null) {
            throw new IllegalArgumentException(
                    "There is no region named '" + name + "'. The host has allocated " + regions.keySet() + ".");
        }
        return region;
    }

    private static long bytesOf(DataType type, long count) {
        if (count < 0 || count > Long.MAX_VALUE / type.byteSize()) {
            throw new IllegalArgumentException("There cannot be " + count + " elements of " + type);
        }
        return count * type.byteSize();
    }

    void close() {
        allocations.freeAll();
    }
}
