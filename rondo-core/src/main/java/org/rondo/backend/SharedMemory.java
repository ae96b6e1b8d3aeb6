package org.rondo.backend;

import org.rondo.memory.Memory;

/** The memory that a rank has in common with the other ranks on its machine. */
public interface SharedMemory {
    /** Larger data is better sent in pieces, whose copies overlap. */
    int STAGE_BYTES = 256 << 10;

    /** Whether a rank of the job is one of those. */
    boolean reaches(int rank);

    /** A rank's flags for the collectives of the whole job. They last from run to run. */
    Memory jobFlags(int rank);

    /**
     * Zeroed memory for Rondo's own structures, aligned to a pair of cache lines. It stays mapped until the job ends.
     * Where messages can stand in, as on a cluster, it is {@link Memory#EMPTY} if there is no room.
     */
    Memory allocateBlock(int bytes);

    /** Gives back a block that no peer will touch again. */
    void releaseBlock(Memory block);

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
