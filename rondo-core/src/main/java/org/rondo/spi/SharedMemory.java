package org.rondo.spi;

import java.lang.foreign.MemorySegment;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.rondo.memory.Memory;
import org.rondo.memory.Words;

/** The memory that a rank has in common with the others of its domain, which it knows by their local indexes. */
public interface SharedMemory {
    /** Larger data is better sent in pieces, whose copies overlap. */
    int STAGE_BYTES = 256 << 10;

    /** What a rank's flags for the collectives of one team take. */
    int FLAG_BYTES = 3 * Words.APART + (8 << 10);

    /** A rank's flags for the collectives of the whole job. They last from run to run. */
    Memory jobFlags(int owner);

    /** Zeroed memory for Rondo's own structures, aligned to a pair of cache lines. It stays mapped until the job ends. */
    Memory allocateBlock(int bytes);

    /** Gives back a block that no peer will touch again. */
    void releaseBlock(Memory block);

    /** Zeroed, 64-byte aligned memory for a user. Throws IllegalStateException if it cannot be had. */
    Memory allocate(long bytes);

    /** Takes what {@link #allocate} returned, and makes it inaccessible. */
    void free(Memory allocated);

    /** Where peers can {@link #view} what {@link #allocate} returned, or {@link Memory#PRIVATE} if they cannot. */
    long addressOf(Memory allocated);

    /**
     * A source of zeroed memory that outlives the run, and that the garbage collector frees. Any thread may use it, at any
     * time. It gives null where peers could not reach the memory, and once it has given its share.
     */
    default LongFunction<@Nullable MemorySegment> collected() {
        return _ -> null;
    }

    /** Where peers can {@link #view} memory, if it is part of some that {@link #collected} gave; else {@link Memory#PRIVATE}. */
    default long addressOfCollected(Memory memory) {
        return Memory.PRIVATE;
    }

    /** Finds a whole block or allocation of any rank by its {@link Memory#address}. */
    Memory view(long address, long bytes);

    /** This rank's buffer for showing peers a copy of private data. It is empty where such data is rare. */
    Memory stage();

    /** Returns a token by which peers can read and write the memory, or {@link Memory#PRIVATE} if they cannot. */
    long expose(Memory memory, long offset);

    /** Ends {@link #expose}. {@link Memory#PRIVATE} is ignored. */
    void withdraw(long token);

    /** The memory that holds what a peer has exposed. */
    Memory exposedMemory(int owner, long token);

    /** Where in {@link #exposedMemory} it starts. */
    long exposedOffset(long token);
}
