package org.rondo.shm;

import org.rondo.memory.Memory;
import org.rondo.spi.SharedMemory;

/** All that differs between threads and processes, as one rank sees it: where shared memory comes from, and sleep. */
public interface LocalMemory extends SharedMemory {
    ControlBlock control();

    @Override
    default Memory jobFlags(int owner) {
        return control().flags(owner);
    }

    /** How many ranks share this JVM's heap. */
    int ranksPerHeap();

    /** Whether {@link #wake} can end a {@link #sleep} now. Until then, the rank takes short naps. */
    boolean canBeWoken();

    /** Sleeps while this rank's doorbell is set, for at most that long. */
    void sleep(long nanos);

    void wake(int peer);
}
