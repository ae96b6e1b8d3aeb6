package org.rondo.backend;

import org.jspecify.annotations.Nullable;
import org.rondo.matching.Progress;
import org.rondo.memory.Memory;
import org.rondo.transport.Transport;
import org.rondo.watch.Watch;

/** One rank's access to its job. It outlives a run: processes use the same one for each call of {@code Rondo.run}. */
public interface Backend {
    int rank();

    int size();

    /** A number that this rank shares with exactly the ranks on its machine. */
    int node();

    /** Null if this rank shares no memory with another. */
    @Nullable
    SharedMemory sharedMemory();

    Transport transport();

    Watch watch();

    /** Zeroed, 64-byte aligned memory in an arena of its own. Throws IllegalStateException if it cannot be had. */
    Memory allocate(long bytes);

    /** Takes what {@link #allocate} returned. */
    void free(Memory allocated);

    /** The current thread starts a run. It does not wait. */
    void beginRun();

    /** The rank's program is over, though the run is not. It does not wait. */
    void leaveRun();

    /** Waits until every rank has called this, and all that they sent has reached this rank's mailbox. */
    void awaitQuiet(Progress progress);

    /** Waits until every rank has called this. No message of the next run may reach this run's mailbox. */
    void endRun(Progress progress);

    /**
     * Lets the others end the run without this rank, whose JVM is exiting, in place of {@link #awaitQuiet} and {@link
     * #endRun}. Returns false if the back end needs those all the same.
     */
    boolean abandonRun();

    /** Whether this JVM is known to be exiting with a failure status. */
    default boolean exitsWithFailure() {
        return false;
    }
}
