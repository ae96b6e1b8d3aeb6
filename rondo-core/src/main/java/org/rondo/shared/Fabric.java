package org.rondo.shared;

import org.jspecify.annotations.Nullable;
import org.rondo.memory.Memory;
import org.rondo.watch.Failure;

/** All that differs between threads and processes, as one rank sees it: where shared memory comes from, and sleep. */
public interface Fabric {
    Control control();

    /** How many ranks share this JVM's heap. */
    int ranksPerHeap();

    /** Zeroed memory for Rondo's own structures, aligned to {@link Words#APART}. It stays mapped until the job ends. */
    Memory allocateBlock(int bytes);

    /** Gives back a block that no peer will touch again. */
    void releaseBlock(Memory block);

    /** Zeroed memory for a user, which becomes inaccessible when it is freed. */
    Memory allocate(long bytes);

    void free(Memory allocated);

    /** Finds a whole block or allocation of any rank by its {@link Memory#address}. */
    Memory view(long address, long bytes);

    /** Returns a token by which peers can read and write the memory, or {@link Memory#PRIVATE} if they cannot. */
    long expose(Memory memory, long offset);

    /** Ends {@link #expose}. {@link Memory#PRIVATE} is ignored. */
    void withdraw(long token);

    /** The memory that holds what a peer has exposed. */
    Memory exposedMemory(int owner, long token);

    /** Where in {@link #exposedMemory} it starts. */
    long exposedOffset(long token);

    /** Whether {@link #wake} can end a {@link #sleep} now. Until then, the rank takes short naps. */
    boolean canBeWoken();

    /** Sleeps while this rank's doorbell is set, for at most that long. */
    void sleep(long nanos);

    void wake(int rank);

    /** The job's first failure, which this rank has raised and is about to publish. */
    void onFailure(Failure failure);

    /** The job's first failure as it was raised, with its cause, if that was in this JVM. */
    @Nullable
    Failure localFailure();
}
