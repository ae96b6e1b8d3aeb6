package org.rondo.cluster;

import org.jspecify.annotations.Nullable;

/** A ring of posted receives. MPI matches them in the order of their posting, so only the oldest needs testing. */
final class PacketReader {
    private static final int SLOTS = 8;

    private final Packet[] packets = new Packet[SLOTS];
    private final AnyReceive[] requests = new AnyReceive[SLOTS];
    private final Shorthand shorthand;
    private int oldest;
    private boolean arrived;

    /** The slot of the last packet, which is posted again only after the rank has had its chance to reply; or -1. */
    private int taken = -1;

    PacketReader(World world) {
        this.shorthand = new Shorthand(world.size());
        for (int slot = 0; slot < SLOTS; slot++) {
            packets[slot] = new Packet();
            requests[slot] = new AnyReceive(
                    world.probesFirst(), world.dataComm(), Packet.MPI_TAG, packets[slot].address, Packet.MAX_BYTES);
            requests[slot].start();
        }
    }

    /** The next packet, if one has come. It stays the next until it is taken. */
    @Nullable
    Packet peek() {
        if (taken >= 0) requests[taken].start();
        taken = -1;
        if (!arrived) {
            if (!requests[oldest].test()) return null;
            arrived = true;
            packets[oldest].open(source(), shorthand);
        }
        return packets[oldest];
    }

    /** Who sent the packet that {@link #peek} has returned. */
    int source() {
        return requests[oldest].source();
    }

    /** The packet stays valid until the next {@link #peek}. */
    void take() {
        arrived = false;
        taken = oldest;
        oldest = (oldest + 1) % SLOTS;
    }

    void close() {
        for (AnyReceive request : requests) request.cancel();
    }
}
