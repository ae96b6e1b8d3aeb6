package org.rondo.mpi;

/** The native memory of one {@code MPI_Request} that is tested alone. It is used again and again, and never freed. */
final class MpiRequest {
    private static final int FLAG = 8;
    private static final int STATUS = 16;

    private final long address =
            NativeWords.allocate(STATUS + Mpi.abi().statusBytes).address();

    /** Where the call that starts it must put the handle. */
    long address() {
        return address;
    }

    long handle() {
        return Mpi.handleAt(address);
    }

    /** Also lets the library advance everything else. */
    boolean test() {
        return test(1);
    }

    /** Other threads cannot call the library meanwhile, so the tries must be few. */
    boolean test(int tries) {
        return Mpi.test(address, address + FLAG, address + STATUS, tries);
    }

    /** Whether such a message has come. It starts no request. */
    boolean probe(long from, int tag, long comm) {
        Mpi.probe(from, tag, comm, address + FLAG, address + STATUS);
        return NativeWords.getInt(address + FLAG) != 0;
    }

    /** The sender, once a receive has tested true or a probe has found a message. */
    int source() {
        return NativeWords.getInt(address + STATUS + Mpi.abi().sourceOffset);
    }

    /** Ends a receive, with or without a message. */
    void cancel() {
        Mpi.call("MPI_Cancel", address);
        Mpi.call("MPI_Wait", address, address + STATUS);
    }
}
