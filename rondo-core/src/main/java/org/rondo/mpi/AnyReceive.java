package org.rondo.mpi;

import org.rondo.mpi.Abi.Constant;

/**
 * A receive from any rank into one buffer, started again and again.
 *
 * <p>Across hosts, MPICH 5.0 on UCX can leave such a receive unfinished for ever. So where {@link World#probesFirst}
 * says so, it probes, and then receives from the sender that it has found.
 */
final class AnyReceive {
    private final MpiRequest request = new MpiRequest();
    private final long anySource = Mpi.constant(Constant.ANY_SOURCE);
    private final boolean probesFirst;
    private final long comm;
    private final int tag;
    private final long address;
    private final int bytes;
    private boolean posted;

    AnyReceive(boolean probesFirst, long comm, int tag, long address, int bytes) {
        this.probesFirst = probesFirst;
        this.comm = comm;
        this.tag = tag;
        this.address = address;
        this.bytes = bytes;
        if (probesFirst) return;
        long type = Mpi.constant(Constant.BYTE);
        Mpi.call("MPI_Recv_init", address, bytes, type, anySource, tag, comm, request.address());
    }

    void start() {
        if (probesFirst) return;
        Mpi.start(request.address());
        posted = true;
    }

    /** Once it has returned true, the receive must be started again before the next test. */
    boolean test(int tries) {
        if (!(posted || postIfProbed(tries)) || !request.test(tries)) return false;
        posted = false;
        return true;
    }

    private boolean postIfProbed(int tries) {
        while (!request.probe(anySource, tag, comm)) {
            if (--tries <= 0) return false;
        }
        Mpi.startReceive(address, bytes, request.source(), tag, comm, request.address());
        posted = true;
        return true;
    }

    /** The sender, once it has tested true. */
    int source() {
        return request.source();
    }

    void cancel() {
        if (posted) request.cancel();
        if (!probesFirst) Mpi.call("MPI_Request_free", request.address());
    }
}
