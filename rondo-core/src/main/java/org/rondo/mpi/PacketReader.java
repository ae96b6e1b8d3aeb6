package org.rondo.mpi;

import org.jspecify.annotations.Nullable;
import org.rondo.memory.Memory;

/** A ring of posted receives. MPI matches them in the order of their posting, so only the oldest needs testing. */
final class PacketReader {
    /** A power of two. */
    private static final int SLOTS = 8;

    private final Packet[] packets = new Packet[SLOTS];
    private final AnyReceive[] requests = new AnyReceive[SLOTS];
    private final HeaderCache headers;
    private int oldest;
    private boolean arrived;

    /** The slot of the last packet, which is posted again only after the rank has had its chance to reply; or -1. */
    private int taken = -1;

    PacketReader(World world) {
        this.headers = new HeaderCache(world.size());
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
        if (!arrived) {
            repost();
            if (!requests[oldest].test(1)) return null;
            open();
        }
        return packets[oldest];
    }

    /** See {@link Transport#tryReceive}. It works out the likely header first, while the message is still on its way. */
    int tryReceive(int from, int context, int tag, int type, Memory into, int tries) {
        Packet packet = packets[oldest];
        if (!arrived) {
            repost();
            AnyReceive request = requests[oldest];
            int bytes = (int) Math.min(into.size(), HeaderCache.MAX_PAYLOAD_BYTES);
            short code = headers.predict(from, context, tag, type, bytes);
            if (!request.test(tries)) return -1;
            if (code != HeaderCache.NONE && request.source() == from && packet.copyIfCoded(code, into, bytes)) {
                headers.confirm(from, code, tag);
                take();
                return bytes;
            }
            open();
        }
        if (source() != from || !packet.isMessage(context, tag, type, into.size())) return -1;
        take();
        packet.copyPayloadTo(into);
        return packet.payloadBytes();
    }

    private void repost() {
        if (taken >= 0) requests[taken].start();
        taken = -1;
    }

    private void open() {
        arrived = true;
        packets[oldest].open(source(), headers);
    }

    /** Who sent the packet that {@link #peek} has returned. */
    int source() {
        return requests[oldest].source();
    }

    /** The packet stays valid until the next {@link #peek}. */
    void take() {
        arrived = false;
        taken = oldest;
        oldest = (oldest + 1) & (SLOTS - 1);
    }

    void close() {
        for (AnyReceive request : requests) request.cancel();
    }
}
