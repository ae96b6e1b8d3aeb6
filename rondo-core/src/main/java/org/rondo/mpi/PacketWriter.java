package org.rondo.mpi;

import java.util.ArrayDeque;
import org.rondo.memory.Memory;
import org.rondo.spi.Transfer;

/**
 * Sends packets, and limits how many can pile up in the library at either end. Now and then a packet is a checkpoint:
 * it is sent in synchronous mode, so it completes only once the peer has taken nearly all those before it. A sender may
 * run one window past a checkpoint that has not completed.
 */
final class PacketWriter {
    private static final int WINDOW_BYTES = 128 << 10;

    /** About what a library spends on holding one message. */
    private static final int OVERHEAD_BYTES = 256;

    /** How many buffers one peer may keep busy. */
    private static final int MAX_UNFINISHED = 64;

    private final long comm;
    private final Pending pending;
    private final MpiRequest request = new MpiRequest();
    private final ArrayDeque<Packet> spare = new ArrayDeque<>();
    private final HeaderCache headers;
    private final int[] bytesSinceCheckpoint;
    private final boolean[] awaitsCheckpoint;
    private final int[] unfinished;
    private long inFlight;
    private Packet packet = new Packet();

    PacketWriter(long comm, int ranks, Pending pending) {
        this.comm = comm;
        this.pending = pending;
        this.headers = new HeaderCache(ranks);
        this.bytesSinceCheckpoint = new int[ranks];
        this.awaitsCheckpoint = new boolean[ranks];
        this.unfinished = new int[ranks];
    }

    /** One for every packet that was ever sent, and one for each of which this rank has yet to hear that it has left. */
    long inFlight() {
        return inFlight;
    }

    boolean hasRoom(int to) {
        return unfinished[to] < MAX_UNFINISHED && (bytesSinceCheckpoint[to] < WINDOW_BYTES || !awaitsCheckpoint[to]);
    }

    void sendMessage(int to, int context, int tag, int type, Memory data, long offset, int bytes) {
        packet.setMessage(headers.note(to, context, tag, type, bytes), context, tag, type, data, offset, bytes);
        send(to);
    }

    void sendRequestToSend(Transfer send, int id, long token) {
        packet.setNumbers(Packet.REQUEST_TO_SEND, send.context, send.tag, send.type, send.bytes, id, token);
        send(send.peer);
    }

    /** Sends whether there is room or not, so that an answer never waits. */
    void sendAnswer(int to, short kind, int id, long token) {
        packet.setNumbers(kind, 0, 0, 0, 0, id, token);
        send(to);
    }

    private void send(int to) {
        int bytes = packet.bytes();
        boolean checkpoint = bytesSinceCheckpoint[to] >= WINDOW_BYTES && !awaitsCheckpoint[to];
        Mpi.startSend(checkpoint, packet.address, bytes, to, Packet.MPI_TAG, comm, request.address());
        bytesSinceCheckpoint[to] = checkpoint ? 0 : bytesSinceCheckpoint[to] + bytes + OVERHEAD_BYTES;
        inFlight++;
        if (!Mpi.isAlreadySent(request.address()) && !request.test()) finishLater(to, checkpoint);
    }

    private void finishLater(int to, boolean checkpoint) {
        Packet sent = packet;
        packet = spare.isEmpty() ? new Packet() : spare.removeLast();
        unfinished[to]++;
        inFlight++;
        if (checkpoint) awaitsCheckpoint[to] = true;
        pending.add(request, () -> {
            spare.add(sent);
            unfinished[to]--;
            inFlight--;
            if (checkpoint) awaitsCheckpoint[to] = false;
        });
    }
}
