package org.rondo.shared;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;
import org.rondo.backend.MemoryBudget;
import org.rondo.memory.Memory;
import org.rondo.watch.Failure;

/** One process's view of the {@link JobFile}. */
public final class ProcessFabric extends MappedMemory implements Fabric {
    /** The largest page size in common use. From this size on, memory has whole pages and is given back when freed. */
    private static final long PAGE_BYTES = 64 << 10;

    /** Linking the futex call takes a tenth of a second, which neither a short job nor one long wait should pay. */
    private static final int NAPS_BEFORE_LINKING = 1000;

    private final Control control;
    private final int rank;
    private final long heapBytes;
    private final Heap heap;
    private final Memory stage;
    private final IdentityHashMap<Memory, Arena> arenas = new IdentityHashMap<>();
    private @Nullable MemorySegment timespec;
    private int naps;
    private volatile @Nullable Failure failure;

    public ProcessFabric(Path path, int rank) {
        super(JobFile.open(path));
        this.control = new Control(file);
        this.rank = rank;
        long firstHeap = JobFile.firstHeap(control.ranks());
        // On AMD cores, addresses that differ only above bit 27 evict each other from the first-level cache. Without
        // the odd page, a loop over the like spans of two ranks runs ten times slower.
        this.heapBytes = (file.size() - firstHeap) / control.ranks() - PAGE_BYTES;
        this.heap = new Heap(firstHeap + rank * heapBytes, heapBytes);
        this.stage = allocateBlock(STAGE_BYTES);
    }

    @Override
    public Control control() {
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
        MemoryBudget.check(bytes, bytes);
        long start = take(bytes);
        try {
            touch(start, bytes);
        } catch (IllegalStateException refused) {
            give(start, bytes);
            throw refused;
        }
        Arena arena = Arena.ofShared();
        Memory memory = space.at(start, segment.asSlice(start, bytes).reinterpret(arena, null));
        arenas.put(memory, arena);
        return memory;
    }

    /** Takes the pages now, a step at a time, since other ranks may be taking theirs. */
    private void touch(long start, long bytes) {
        for (long done = 0; done < bytes; done += MemoryBudget.CHECKED_BYTES) {
            if (done > 0) MemoryBudget.check(bytes, bytes - done);
            try {
                segment.asSlice(start + done, Math.min(MemoryBudget.CHECKED_BYTES, bytes - done))
                        .fill((byte) 0);
            } catch (InternalError busError) {
                throw MemoryBudget.refusal(bytes, "the file that holds the job's shared memory cannot grow");
            }
        }
    }

    @Override
    public void free(Memory allocated) {
        requireNonNull(arenas.get(allocated)).close();
        arenas.remove(allocated);
        MemoryBudget.credit(allocated.size());
        give(allocated.address(), allocated.size());
    }

    private static long alignment(long bytes) {
        return bytes < PAGE_BYTES ? Words.APART : PAGE_BYTES;
    }

    private static long padded(long bytes) {
        return Heap.align(Math.max(1, bytes), alignment(bytes));
    }

    private long take(long bytes) {
        long start = bytes > heapBytes ? Heap.FULL : heap.take(padded(bytes), alignment(bytes));
        if (start == Heap.FULL) throw MemoryBudget.refusal(bytes, "a rank's share is " + heapBytes + " in all");
        return start;
    }

    /** Free memory is kept zeroed. */
    private void give(long start, long bytes) {
        boolean discarded =
                bytes >= PAGE_BYTES && Linux.AVAILABLE && Linux.discard(segment.address() + start, padded(bytes));
        if (!discarded) segment.asSlice(start, bytes).fill((byte) 0);
        heap.give(start, padded(bytes));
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
        return control.words().nativeAddress(Control.doorbell(owner));
    }

    @Override
    public void onFailure(Failure first) {
        failure = first;
    }

    @Override
    public @Nullable Failure localFailure() {
        return failure;
    }
}
