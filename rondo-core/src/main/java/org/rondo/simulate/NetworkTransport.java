package org.rondo.simulate;

import java.util.BitSet;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntConsumer;
import org.rondo.memory.Memory;
import org.rondo.spi.Handles;
import org.rondo.spi.Inbox;
import org.rondo.spi.Transfer;
import org.rondo.spi.Transport;

/** One rank's end of a {@link Network}. As between real hosts, no rank touches another's memory: packets carry copies. */
final class NetworkTransport implements Transport {
    /** The messages of one sender that may wait in a queue. */
    private static final int CREDITS = 64;

    /** What its receiver does as it reads it. */
    private interface Packet {
        void arrive(NetworkTransport receiver, Inbox inbox);
    }

    private final int rank;
    private final List<NetworkTransport> all;
    private final IntConsumer doorbells;

    // Other ranks write these two.
    private final Queue<Packet> packets = new ConcurrentLinkedQueue<>();
    private final AtomicIntegerArray queuedBySender;

    private final Handles<Transfer> unanswered = new Handles<>();
    private final BitSet throttled = new BitSet();

    NetworkTransport(int rank, int ranks, List<NetworkTransport> all, IntConsumer doorbells) {
        this.rank = rank;
        this.all = all;
        this.doorbells = doorbells;
        this.queuedBySender = new AtomicIntegerArray(ranks);
    }

    private void post(int to, Packet packet) {
        all.get(to).packets.add(packet);
        doorbells.accept(to);
    }

    private boolean tryTakeCredit(int to) {
        AtomicIntegerArray queued = all.get(to).queuedBySender;
        if (queued.get(rank) == CREDITS) return false;
        queued.incrementAndGet(rank);
        return true;
    }

    private void returnCredit(int sender) {
        if (queuedBySender.getAndDecrement(sender) == CREDITS) doorbells.accept(sender);
    }

    @Override
    public boolean trySend(int to, int context, int tag, int type, Memory data, long offset, int bytes) {
        if (!tryTakeCredit(to)) return false;
        Memory payload = data.slice(offset, bytes).copy();
        post(to, (receiver, inbox) -> {
            receiver.returnCredit(rank);
            inbox.onMessage(rank, context, tag, type, payload, 0, bytes);
        });
        return true;
    }

    @Override
    public boolean tryStartRendezvous(Transfer send) {
        if (!tryTakeCredit(send.peer)) return false;
        int id = unanswered.add(send);
        int context = send.context;
        int tag = send.tag;
        int type = send.type;
        long bytes = send.bytes;
        post(send.peer, (receiver, inbox) -> {
            receiver.returnCredit(rank);
            inbox.onRendezvous(rank, context, tag, type, bytes, id, 0);
        });
        return true;
    }

    @Override
    public void accept(Transfer receive, int id, long token) {
        post(receive.peer, (sender, _) -> sender.stream(id, receive));
    }

    /** The receive is only carried back to its rank. */
    private void stream(int id, Transfer receive) {
        Transfer send = unanswered.remove(id);
        Memory payload = send.data.slice(send.offset, send.bytes).copy();
        post(send.peer, (_, _) -> {
            Memory.copy(payload, 0, receive.data, receive.offset, payload.size());
            receive.complete();
        });
        send.complete();
    }

    @Override
    public boolean poll(Inbox inbox) {
        Packet packet = packets.poll();
        if (packet != null) packet.arrive(this, inbox);
        return packet != null;
    }

    @Override
    public void throttle(int source, boolean throttle) {
        post(source, (sender, _) -> sender.throttled.set(rank, throttle));
    }

    @Override
    public boolean isThrottled(int to) {
        return throttled.get(to);
    }

    @Override
    public int ranksPerHeap() {
        return all.size();
    }

    @Override
    public Memory newBuffer(long bytes) {
        return Memory.zeros(bytes);
    }
}
