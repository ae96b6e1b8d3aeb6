package org.rondo.cluster;

import org.jspecify.annotations.Nullable;
import org.rondo.cluster.Abi.Constant;

/** A ring of posted receives. MPI matches them in the order of their posting, so only the oldest needs testing. */
final class PacketReader {
    private static final int SLOTS = 8;

    private final long comm;
    private final long anySource = Mpi.constant(Constant.ANY_SOURCE);
    private final Packet[] packets = new Packet[SLOTS];
    private final MpiRequest[] requests = new MpiRequest[SLOTS];
    private int oldest;

    /** The slot of the last packet, which is posted again only after the rank has had its chance to reply; or -1. */
    private int taken = -1;

    PacketReader(long comm) {
        this.comm = comm;
        for (int slot = 0; slot < SLOTS; slot++) {
            packets[slot] = new Packet();
            requests[slot] = new MpiRequest();
            post(slot);
        }
    }

    private void post(int slot) {
        Mpi.startReceive(
                packets[slot].address, Packet.MAX_BYTES, anySource, Packet.MPI_TAG, comm, requests[slot].address());
    }

    /** The next packet, if one has come. It is valid until the next call. */
    @Nullable
    Packet next() {
        if (taken >= 0) post(taken);
        taken = -1;
        if (!requests[oldest].test()) return null;
        taken = oldest;
        oldest = (oldest + 1) % SLOTS;
        return packets[taken];
    }

    /** Who sent the last packet. */
    int source() {
        return requests[taken].source();
    }

    void close() {
        for (int slot = 0; slot < SLOTS; slot++) {
            if (slot != taken) requests[slot].cancel();
        }
    }
}
