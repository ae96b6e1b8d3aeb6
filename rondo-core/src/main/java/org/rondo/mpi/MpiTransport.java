package org.rondo.mpi;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.Stream;
import org.rondo.memory.AddressSpace;
import org.rondo.memory.Memory;
import org.rondo.spi.Inbox;
import org.rondo.spi.Transfer;
import org.rondo.spi.Transport;

/** Moves bytes through MPI: eager messages and requests to send as {@link Packet}s, and the rest as {@link Streams}. */
public final class MpiTransport implements Transport {
    private static final int PAGE_BYTES = 4096;

    /** A call of the library takes far longer than a look at shared memory, but its answer also comes later. */
    private static final int POLLS_PER_TEST = 4;

    private final Pending pending = new Pending();
    private final PacketReader reader;
    private final PacketWriter writer;
    private final Streams streams;
    private final boolean[] throttled;

    private final AddressSpace space = new AddressSpace();

    // Counted since the job began.
    private long sent;
    private long received;
    private long answersReceived;

    /** Memory of the {@code lendable} owners goes to the library as it lies, and any other is staged. */
    public MpiTransport(World world, List<AddressSpace> lendable) {
        long comm = world.dataComm();
        int ranks = world.size();
        this.reader = new PacketReader(world);
        this.writer = new PacketWriter(comm, ranks, pending);
        this.streams = new Streams(
                comm,
                ranks,
                pending,
                writer,
                Stream.concat(lendable.stream(), Stream.of(space)).toList());
        this.throttled = new boolean[ranks];
    }

    @Override
    public boolean trySend(int to, int context, int tag, int type, Memory data, long offset, int bytes) {
        if (!writer.hasRoom(to)) return false;
        writer.sendMessage(to, context, tag, type, data, offset, bytes);
        sent++;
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
    public boolean tryStartRendezvous(Transfer send) {
        if (!writer.hasRoom(send.peer)) return false;
        streams.start(send);
        sent++;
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
        } else if (kind == Packet.REQUEST_TO_SEND) {
            received++;
            inbox.onRendezvous(
                    source, packet.context(), packet.tag(), packet.type(), packet.size(), packet.id(), packet.token());
        } else if (kind == Packet.CLEAR_TO_SEND) {
            answersReceived++;
            streams.onClearToSend(packet.id(), (int) packet.token());
        } else {
            answersReceived++;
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
        return space.at(segment.address(), segment);
    }

    /** This rank's share in the number of the job's messages that have been sent, and have reached no mailbox. */
    long unreceived() {
        return sent - received;
    }

    /**
     * This rank's share in the number of events that are on their way to some rank: packets, and the ends of transfers. If
     * all ranks' shares at one moment add up to 0, the library will bring no rank anything until one acts.
     */
    long inFlight() {
        return writer.inFlight() - received - answersReceived + streams.inFlight();
    }

    boolean isReceiving() {
        return streams.isReceiving();
    }

    /** Whether the library has work left. Another thread may ask, and get a stale answer. */
    public boolean isBusy() {
        return !pending.isEmpty();
    }

    /** To be called once every rank has ended its last run. */
    public void close() {
        while (isBusy()) pending.poll();
        reader.close();
    }
}
