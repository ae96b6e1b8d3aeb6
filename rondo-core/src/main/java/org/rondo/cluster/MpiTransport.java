package org.rondo.cluster;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.rondo.memory.Memory;
import org.rondo.transport.Inbox;
import org.rondo.transport.Transfer;
import org.rondo.transport.Transport;

/** Moves bytes through MPI: small messages and offers as {@link Packet}s, and the rest as {@link Streams}. */
final class MpiTransport implements Transport {
    private static final int PAGE_BYTES = 4096;

    /** A call of the library takes far longer than a look at shared memory, but its answer also comes later. */
    private static final int POLLS_PER_TEST = 4;

    private final Pending pending = new Pending();
    private final PacketReader reader;
    private final PacketWriter writer;
    private final Streams streams;
    private final boolean[] throttled;

    // Counted since the job began, by which a run's end knows when nothing is in flight.
    private final long[] sent;
    private long received;

    MpiTransport(World world) {
        long comm = world.dataComm();
        int ranks = world.size();
        this.reader = new PacketReader(world);
        this.writer = new PacketWriter(comm, ranks, pending);
        this.streams = new Streams(comm, ranks, pending, writer);
        this.throttled = new boolean[ranks];
        this.sent = new long[ranks];
    }

    @Override
    public boolean trySend(int to, int context, int tag, int type, Memory data, long offset, int bytes) {
        if (!writer.hasRoom(to)) return false;
        writer.sendMessage(to, context, tag, type, data, offset, bytes);
        sent[to]++;
        return true;
    }

    @Override
    public int tryReceive(int from, int context, int tag, int type, Memory into, int polls) {
        // Streams must not be kept waiting.
        int bytes = reader.tryReceive(from, context, tag, type, into, pending.isEmpty() ? polls / POLLS_PER_TEST : 1);
        if (bytes >= 0) received++;
        return bytes;
    }

    @Override
    public boolean tryOffer(Transfer send) {
        if (!writer.hasRoom(send.peer)) return false;
        streams.offer(send);
        sent[send.peer]++;
        return true;
    }

    @Override
    public void accept(Transfer receive, int id, long token) {
        streams.accept(receive, id, token);
    }

    /** Takes at most one packet, so that a message stays where it is until its receive is likely to be there. */
    @Override
    public boolean poll(Inbox inbox) {
        Packet packet = reader.peek();
        if (packet != null) deliver(packet, reader.source(), inbox);
        return pending.poll() || packet != null;
    }

    private void deliver(Packet packet, int source, Inbox inbox) {
        reader.take();
        short kind = packet.kind();
        if (kind == Packet.MESSAGE) {
            received++;
            inbox.onMessage(
                    source,
                    packet.context(),
                    packet.tag(),
                    packet.type(),
                    packet.memory,
                    packet.payloadOffset(),
                    packet.payloadBytes());
        } else if (kind == Packet.OFFER) {
            received++;
            inbox.onOffer(
                    source, packet.context(), packet.tag(), packet.type(), packet.size(), packet.id(), packet.token());
        } else if (kind == Packet.FETCH) {
            streams.onFetch(packet.id(), (int) packet.token());
        } else {
            throttled[source] = kind == Packet.THROTTLE;
        }
    }

    @Override
    public void throttle(int source, boolean throttle) {
        writer.sendAnswer(source, throttle ? Packet.THROTTLE : Packet.UNTHROTTLE, 0, 0);
    }

    @Override
    public boolean isThrottled(int to) {
        return throttled[to];
    }

    /** What fits in a packet or two is copied anyway. More is native, and so needs no staging. */
    @Override
    public Memory newBuffer(long bytes) {
        if (bytes <= 2 * EAGER_BYTES) return Memory.zeros(bytes);
        MemorySegment segment = Arena.ofAuto().allocate(bytes, PAGE_BYTES);
        return Streams.DIRECT.at(segment.address(), segment);
    }

    /** How many messages and offers this rank has sent to each. */
    long[] sentCounts() {
        return sent;
    }

    long receivedCount() {
        return received;
    }

    boolean isReceiving() {
        return streams.isReceiving();
    }

    /** Whether the library has work left. Another thread may ask, and get a stale answer. */
    boolean isBusy() {
        return !pending.isEmpty();
    }

    /** To be called once every rank has ended its last run. */
    void close() {
        while (isBusy()) pending.poll();
        reader.close();
    }
}
