package org.rondo.shm;

import java.util.List;
import org.rondo.memory.Memory;
import org.rondo.memory.MemoryBudget;
import org.rondo.memory.Words;
import org.rondo.spi.SharedMemory;

/**
 * The layout of what the ranks of a domain share from the start: a header, a block for each rank, a table of ring
 * addresses by receiver and sender, and room for the supervisor. Each word names its writer. Ranks are local indexes.
 */
public final class ControlBlock {
    public static final int MAX_RANKS = 1024;

    // The header. Written by its maker before any rank starts.
    private static final int RANKS = 0;
    private static final int CROWDED = 4;
    private static final int STATUS_BYTES = 8;

    /** Every rank, atomically, once. */
    private static final int ATTACHED = 16;

    private static final int HEADER_BYTES = Words.APART;

    // A rank's block.
    /** The rank sets it, and any waker clears it. See {@link Doorbells}. */
    private static final int DOORBELL = 0;

    /** Senders, atomically: how many rings lead to this rank. */
    private static final int RINGS = Words.APART;

    /** The rank: its flags for the collectives of the whole job. */
    private static final int FLAGS = 2 * Words.APART;

    private static final int RANK_BYTES = FLAGS + SharedMemory.FLAG_BYTES;

    private final Memory memory;
    private final Words words;
    private final int ranks;

    /** Opens memory that {@link #create} has prepared. */
    ControlBlock(Memory memory) {
        this.memory = memory;
        this.words = new Words(memory);
        this.ranks = words.getInt(RANKS);
    }

    static ControlBlock create(Memory zeroed, int ranks, long statusBytes) {
        Words words = new Words(zeroed);
        words.setInt(RANKS, ranks);
        words.setInt(CROWDED, ranks > Runtime.getRuntime().availableProcessors() ? 1 : 0);
        words.setLong(STATUS_BYTES, statusBytes);
        return new ControlBlock(zeroed);
    }

    static long bytes(int ranks, long statusBytes) {
        return statusStart(ranks) + statusBytes;
    }

    long bytes() {
        return bytes(ranks, words.getLong(STATUS_BYTES));
    }

    private static long block(int rank) {
        return HEADER_BYTES + (long) rank * RANK_BYTES;
    }

    private static long statusStart(int ranks) {
        return Heap.align(block(ranks) + (long) ranks * ranks * Long.BYTES, Words.APART);
    }

    public static void checkRanks(int ranks) {
        if (ranks < 1) throw new IllegalArgumentException("A job needs at least one rank, not " + ranks);
        if (ranks > MAX_RANKS) {
            throw new IllegalArgumentException("A job on one machine has at most " + MAX_RANKS + " ranks, not " + ranks
                    + ". One rank per core is usually fastest; for more, run on a cluster through MPI.");
        }
    }

    /** Rings open as they are needed, but a job that ran out of memory for them would be killed without a word. */
    public static void checkMemory(int ranks) {
        checkMemory(List.of(ranks));
    }

    /** The same for several domains on one machine, with so many ranks each. */
    public static void checkMemory(List<Integer> domains) {
        int ranks = 0;
        long needed = 0;
        for (int size : domains) {
            ranks += size;
            needed += statusStart(size) + Ring.bytesOfJob(size);
        }
        if (needed < MemoryBudget.CHECKED_BYTES) return;
        long available = Math.max(0, MemoryBudget.availableBytes());
        if (needed <= available) return;
        throw new IllegalStateException(
                "A job of " + ranks + " ranks needs up to " + (needed >> 20) + " MiB of memory for"
                        + " the rings between them, but only " + (available >> 20)
                        + " MiB are available. Run fewer ranks on this"
                        + " machine, or raise its memory limit. One rank per core is usually fastest.");
    }

    public int ranks() {
        return ranks;
    }

    /** Whether the ranks outnumber the cores that its maker could use. */
    public boolean isCrowded() {
        return words.getInt(CROWDED) != 0;
    }

    /** The supervisor's part. */
    public Memory status() {
        return memory.slice(statusStart(ranks), words.getLong(STATUS_BYTES));
    }

    /** Returns whether this rank is the last to attach. */
    boolean attach() {
        return words.getAndAddInt(ATTACHED, 1) == ranks - 1;
    }

    Words words() {
        return words;
    }

    static long doorbell(int rank) {
        return block(rank) + DOORBELL;
    }

    Memory flags(int rank) {
        return memory.slice(block(rank) + FLAGS, SharedMemory.FLAG_BYTES);
    }

    /** The address comes first, so a receiver that sees the new count finds the ring. */
    public void announceRing(int from, int to, long address) {
        words.setLongRelease(ringEntry(from, to), address);
        words.getAndAddInt(block(to) + RINGS, 1);
    }

    public int ringsTo(int rank) {
        return words.getIntAcquire(block(rank) + RINGS);
    }

    /** 0 if there is no such ring yet. */
    public long ringAddress(int from, int to) {
        return words.getLongAcquire(ringEntry(from, to));
    }

    private long ringEntry(int from, int to) {
        return block(ranks) + ((long) to * ranks + from) * Long.BYTES;
    }
}
