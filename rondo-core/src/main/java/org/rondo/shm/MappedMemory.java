package org.rondo.shm;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.IdentityHashMap;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.rondo.memory.AddressSpace;
import org.rondo.memory.Memory;
import org.rondo.memory.MemoryBudget;
import org.rondo.memory.NativeSpans;
import org.rondo.memory.Words;

/** One process's view of the {@link HostFile}. An address or a token is an offset in the file. */
public final class MappedMemory implements LocalMemory {
    /** The largest page size in common use. From this size on, memory has whole pages and is given back when freed. */
    private static final long PAGE_BYTES = 64 << 10;

    /** Linking the futex call takes a tenth of a second, which neither a short job nor one long wait should pay. */
    private static final int NAPS_BEFORE_LINKING = 1000;

    /** Garbage may fill all of the collected memory, so it gets only a part of the JVM's limit, and of the rank's heap. */
    private static final int COLLECTED_SHARES_OF_JVM = 4;

    private static final int COLLECTED_SHARES_OF_HEAP = 8;

    private final AddressSpace space = new AddressSpace();
    private final Memory file;
    private final MemorySegment segment;
    private final @Nullable NativeSpans overflow;
    private final boolean keepsPages;
    private final ControlBlock control;
    private final int rank;
    private final long heapBytes;
    private final Heap heap;
    private final Memory stage;
    private final IdentityHashMap<Memory, Arena> arenas = new IdentityHashMap<>();
    private @Nullable CollectedMemory collected;
    private @Nullable MemorySegment timespec;
    private int naps;
    private long allocatedBytes;
    /** Where the pages that were ever taken for users end, if freeing keeps them. */
    private long keptEnd;

    /**
     * @param overflow gives private memory once the rank's heap is full, which is otherwise an error
     * @param keepsPages whether freed pages stay, since a network card may go on using those that it has registered
     */
    public MappedMemory(Memory mapped, int rank, @Nullable NativeSpans overflow, boolean keepsPages) {
        this.segment = requireNonNull(mapped.segment());
        this.file = space.at(0, segment);
        this.overflow = overflow;
        this.keepsPages = keepsPages;
        this.control = new ControlBlock(file);
        this.rank = rank;
        long firstHeap = HostFile.firstHeap(control.bytes());
        // On AMD cores, addresses that differ only above bit 27 evict each other from the first-level cache. Without
        // the odd page, a loop over the like spans of two ranks runs ten times slower.
        this.heapBytes = (file.size() - firstHeap) / control.ranks() - PAGE_BYTES;
        this.heap = new Heap(firstHeap + rank * heapBytes, heapBytes);
        this.stage = allocateBlock(STAGE_BYTES);
    }

    @Override
    public ControlBlock control() {
        return control;
    }

    @Override
    public int ranksPerHeap() {
        return 1;
    }

    @Override
    public Memory allocateBlock(int bytes) {
        return file.slice(take(bytes), bytes);
    }

    @Override
    public void releaseBlock(Memory block) {
        give(block.address(), block.size());
    }

    @Override
    @SuppressWarnings({"restricted", "MustBeClosedChecker"}) // free closes the arena.
    public Memory allocate(long bytes) {
        // Rings and flags must still find room.
        if (overflow != null && bytes > heapBytes / 2 - allocatedBytes) return overflow.allocate(bytes);
        if (bytes > heapBytes) MemoryBudget.check(bytes, bytes);
        long start = take(bytes);
        touch(start, bytes);
        allocatedBytes += bytes;
        Arena arena = Arena.ofShared();
        Memory memory = space.at(start, segment.asSlice(start, bytes).reinterpret(arena, null));
        arenas.put(memory, arena);
        return memory;
    }

    /** Takes the pages now, a step at a time, since other ranks may be taking theirs. */
    private void touch(long start, long bytes) {
        long done = 0;
        try {
            do {
                MemoryBudget.check(bytes, Math.clamp(start + bytes - keptEnd, 0, bytes - done));
                long step = Math.min(MemoryBudget.CHECKED_BYTES, bytes - done);
                segment.asSlice(start + done, step).fill((byte) 0);
                done += step;
            } while (done < bytes);
        } catch (IllegalStateException refused) {
            untake(start, bytes);
            throw refused;
        } catch (InternalError busError) {
            untake(start, bytes);
            throw MemoryBudget.refusal(bytes, "the file that holds the job's shared memory cannot grow");
        }
        if (keepsPages) keptEnd = Math.max(keptEnd, start + bytes);
    }

    /** Gives back what no user has seen, which is still zeroed. */
    private void untake(long start, long bytes) {
        long unkept = Math.max(start, Heap.align(keptEnd, PAGE_BYTES));
        boolean _ = bytes >= PAGE_BYTES && discard(unkept, start + padded(bytes) - unkept);
        heap.give(start, padded(bytes));
    }

    private boolean discard(long start, long bytes) {
        return bytes > 0 && Linux.AVAILABLE && Linux.discard(segment.address() + start, bytes);
    }

    @Override
    public void free(Memory allocated) {
        if (overflow != null && overflow.holds(allocated)) {
            overflow.free(allocated);
            return;
        }
        requireNonNull(arenas.get(allocated)).close();
        arenas.remove(allocated);
        allocatedBytes -= allocated.size();
        MemoryBudget.credit(allocated.size());
        give(allocated.address(), allocated.size());
    }

    static long alignment(long bytes) {
        return bytes < PAGE_BYTES ? Words.APART : PAGE_BYTES;
    }

    static long padded(long bytes) {
        return Heap.align(Math.max(1, bytes), alignment(bytes));
    }

    private long take(long bytes) {
        long start = bytes > heapBytes ? Heap.FULL : heap.take(padded(bytes), alignment(bytes));
        if (start == Heap.FULL) throw MemoryBudget.refusal(bytes, "a rank's share is " + heapBytes + " in all");
        return start;
    }

    /** Free memory is kept zeroed. */
    private void give(long start, long bytes) {
        zero(start, bytes);
        heap.give(start, padded(bytes));
    }

    private void zero(long start, long bytes) {
        boolean discarded = bytes >= PAGE_BYTES && !keepsPages && discard(start, padded(bytes));
        if (!discarded) segment.asSlice(start, bytes).fill((byte) 0);
    }

    @Override
    public LongFunction<@Nullable MemorySegment> collected() {
        // A program's data should not lie in a file on a disk.
        if (collected == null && SharedFile.isInMemory()) {
            long bytes = padded(Math.min(
                    Runtime.getRuntime().maxMemory() / COLLECTED_SHARES_OF_JVM, heapBytes / COLLECTED_SHARES_OF_HEAP));
            long start = heap.take(bytes, PAGE_BYTES);
            if (start != Heap.FULL) collected = new CollectedMemory(segment, start, bytes, this::zero);
        }
        return collected == null ? LocalMemory.super.collected() : collected;
    }

    @Override
    public long addressOfCollected(Memory memory) {
        return collected == null ? Memory.PRIVATE : collected.addressOf(memory);
    }

    @Override
    public Memory stage() {
        return stage;
    }

    @Override
    public long expose(Memory memory, long offset) {
        long address = memory.addressIn(space);
        return address == Memory.PRIVATE ? Memory.PRIVATE : address + offset;
    }

    /** The owner of what this rank has allocated in the file. */
    public AddressSpace space() {
        return space;
    }

    @Override
    public long addressOf(Memory allocated) {
        return allocated.addressIn(space);
    }

    @Override
    public Memory view(long address, long bytes) {
        return file.slice(address, bytes);
    }

    @Override
    public void withdraw(long token) {}

    @Override
    public Memory exposedMemory(int owner, long token) {
        return file;
    }

    @Override
    public long exposedOffset(long token) {
        return token;
    }

    @Override
    public boolean canBeWoken() {
        return Linux.AVAILABLE && (naps == NAPS_BEFORE_LINKING || ++naps == NAPS_BEFORE_LINKING);
    }

    @Override
    public void sleep(long nanos) {
        if (timespec == null) timespec = Arena.global().allocate(JAVA_LONG, 2);
        Linux.awaitWord(doorbell(rank), nanos, timespec);
    }

    @Override
    public void wake(int peer) {
        Linux.wakeWord(doorbell(peer));
    }

    private long doorbell(int owner) {
        return control.words().nativeAddress(ControlBlock.doorbell(owner));
    }
}
