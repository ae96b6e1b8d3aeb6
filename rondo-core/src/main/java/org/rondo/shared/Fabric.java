package org.rondo.shared;

import org.jspecify.annotations.Nullable;
import org.rondo.backend.SharedMemory;
import org.rondo.memory.Memory;
import org.rondo.watch.Failure;

/** All that differs between threads and processes, as one rank sees it: where shared memory comes from, and sleep. */
public interface Fabric extends SharedMemory {
    Control control();

    @Override
    default boolean reaches(int rank) {
        return true;
    }

    @Override
    default Memory jobFlags(int rank) {
        return control().flags(rank);
    }

    /** How many ranks share this JVM's heap. */
    int ranksPerHeap();

    /** Zeroed memory for a user, which becomes inaccessible when it is freed. */
    Memory allocate(long bytes);

    void free(Memory allocated);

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
