package org.rondo.shared;

import java.util.Arrays;
import org.rondo.memory.Memory;

/**
 * What the ranks of one machine of a cluster share: for each its stage, its flags for the whole job, and room for those
 * of other teams. It is small, since schedulers may limit address space, and so holds no data of the user's.
 */
public final class NodeMemory extends MappedMemory {
    /** Flags for over 400 teams at once. The odd page keeps the stages from evicting each other from a cache. */
    private static final long RANK_BYTES = (4 << 20) + 4096;

    private static final int FIRST_BLOCK = STAGE_BYTES + Flags.BYTES;

    private final int[] ranks;
    private final Memory stage;
    private final Heap heap;

    /** {@code ranks} are those of the job that map the file, in ascending order. */
    public NodeMemory(Memory mapped, int[] ranks, int rank) {
        super(mapped);
        this.ranks = ranks;
        this.stage = file.slice(start(rank), STAGE_BYTES);
        this.heap = new Heap(start(rank) + FIRST_BLOCK, RANK_BYTES - FIRST_BLOCK);
    }

    static long bytes(int ranks) {
        return ranks * RANK_BYTES;
    }

    private long start(int rank) {
        return Arrays.binarySearch(ranks, rank) * RANK_BYTES;
    }

    @Override
    public boolean reaches(int rank) {
        return Arrays.binarySearch(ranks, rank) >= 0;
    }

    @Override
    public Memory jobFlags(int rank) {
        return file.slice(start(rank) + STAGE_BYTES, Flags.BYTES);
    }

    @Override
    public Memory allocateBlock(int bytes) {
        long start = heap.take(bytes, Words.APART);
        return start == Heap.FULL ? Memory.EMPTY : file.slice(start, bytes);
    }

    @Override
    public void releaseBlock(Memory block) {
        segment.asSlice(block.address(), block.size()).fill((byte) 0);
        heap.give(block.address(), block.size());
    }

    @Override
    public Memory stage() {
        return stage;
    }

    @Override
    public long expose(Memory memory, long offset) {
        return memory.equals(stage) ? stage.address() + offset : Memory.PRIVATE;
    }
}
