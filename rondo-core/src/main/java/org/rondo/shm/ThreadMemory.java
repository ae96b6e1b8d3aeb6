package org.rondo.shm;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.rondo.memory.Memory;
import org.rondo.memory.NativeSpans;
import org.rondo.memory.Words;
import org.rondo.spi.Handles;

/** The shared memory of ranks in one JVM. It calls no restricted method, so it needs no JVM flag. */
public final class ThreadMemory implements AutoCloseable {
    /** A token is the number of an exposed view above an offset into it. */
    private static final int OFFSET_BITS = 40;

    private final Arena arena;
    private final ControlBlock control;
    private final Map<Long, Memory> byAddress = new ConcurrentHashMap<>();
    private final NativeSpans spans;
    private final RankView[] views;

    /** A job that nobody will close leaves its memory to the collector. */
    @SuppressWarnings("MustBeClosedChecker") // close closes it.
    public ThreadMemory(int ranks, long statusBytes, NativeSpans spans, boolean closedByHost) {
        this.spans = spans;
        this.arena = closedByHost ? Arena.ofShared() : Arena.ofAuto();
        this.control = ControlBlock.create(
                Memory.of(arena.allocate(ControlBlock.bytes(ranks, statusBytes), Words.APART)), ranks, statusBytes);
        this.views = new RankView[ranks];
        for (int rank = 0; rank < ranks; rank++) views[rank] = new RankView();
    }

    public LocalMemory viewOf(int rank) {
        return views[rank];
    }

    public ControlBlock control() {
        return control;
    }

    /** Ends the life of the users' spans. It is safe while ranks still run. */
    public void freeSpans() {
        spans.freeAll();
    }

    /** No rank may be running, since {@link Words} does not notice that its memory is gone. */
    @Override
    public void close() {
        spans.freeAll();
        arena.close();
    }

    private final class RankView implements LocalMemory {
        private final Handles<Memory> exposed = new Handles<>();
        private final Map<Long, ArrayDeque<Memory>> spareBySize = new HashMap<>();
        private volatile @Nullable Thread sleeper;

        @Override
        public ControlBlock control() {
            return control;
        }

        @Override
        public int ranksPerHeap() {
            return views.length;
        }

        @Override
        public Memory allocateBlock(int bytes) {
            ArrayDeque<Memory> spare = spareBySize.get((long) bytes);
            if (spare != null && !spare.isEmpty()) return spare.removeLast();
            MemorySegment segment = arena.allocate(bytes, Words.APART);
            return register(Memory.shared(segment, segment.address()));
        }

        @Override
        public void releaseBlock(Memory block) {
            requireNonNull(block.segment()).fill((byte) 0);
            spareBySize.computeIfAbsent(block.size(), _ -> new ArrayDeque<>()).add(block);
        }

        @Override
        public Memory allocate(long bytes) {
            return register(spans.allocate(bytes));
        }

        private Memory register(Memory memory) {
            byAddress.put(memory.address(), memory);
            return memory;
        }

        @Override
        public void free(Memory allocated) {
            spans.free(allocated);
            byAddress.remove(allocated.address(), allocated);
        }

        @Override
        public long addressOf(Memory allocated) {
            return allocated.address();
        }

        @Override
        public Memory view(long address, long bytes) {
            return requireNonNull(byAddress.get(address));
        }

        @Override
        public Memory stage() {
            return Memory.EMPTY;
        }

        @Override
        public long expose(Memory memory, long offset) {
            if (memory.isConfined() || offset >= 1L << OFFSET_BITS) return Memory.PRIVATE;
            return (long) exposed.add(memory) << OFFSET_BITS | offset;
        }

        @Override
        public void withdraw(long token) {
            if (token != Memory.PRIVATE) exposed.remove((int) (token >>> OFFSET_BITS));
        }

        @Override
        public Memory exposedMemory(int owner, long token) {
            return views[owner].exposed.get((int) (token >>> OFFSET_BITS));
        }

        @Override
        public long exposedOffset(long token) {
            return token & ((1L << OFFSET_BITS) - 1);
        }

        @Override
        public boolean canBeWoken() {
            // This comes before the bell is set, so a waker that sees the bell sees the thread.
            sleeper = Thread.currentThread();
            return true;
        }

        @Override
        public void sleep(long nanos) {
            LockSupport.parkNanos(nanos);
        }

        @Override
        public void wake(int rank) {
            LockSupport.unpark(views[rank].sleeper);
        }
    }
}
