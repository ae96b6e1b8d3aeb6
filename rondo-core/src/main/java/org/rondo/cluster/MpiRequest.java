package org.rondo.cluster;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** The native memory of one {@code MPI_Request} that is tested alone. It is used again and again, and never freed. */
final class MpiRequest {
    private static final int FLAG = 8;
    private static final int STATUS = 16;

    private final MemorySegment memory = Arena.global().allocate(STATUS + Mpi.abi().statusBytes, Long.BYTES);
    private final long address = memory.address();

    /** Where the call that starts it must put the handle. */
    long address() {
        return address;
    }

    long handle() {
        return Mpi.handleAt(memory, 0);
    }

    /** Also lets the library advance everything else. */
    boolean test() {
        Mpi.test(address, address + FLAG, address + STATUS);
        return memory.get(JAVA_INT, FLAG) != 0;
    }

    /** The sender, once a receive has tested true. */
    int source() {
        return memory.get(JAVA_INT, STATUS + Mpi.abi().sourceOffset);
    }

    /** Ends a receive, with or without a message. */
    void cancel() {
        Mpi.call("MPI_Cancel", "P", address);
        Mpi.call("MPI_Wait", "PP", address, address + STATUS);
    }
}
