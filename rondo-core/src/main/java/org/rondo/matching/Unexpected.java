package org.rondo.matching;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rondo.memory.Memory;
import org.rondo.spi.Transport;

/** Holds messages that came before their receive. When they take too much memory, it makes their senders wait. */
final class Unexpected {
    private static final long MAX_HELD_BYTES = 64 << 20;

    /** What the objects of one message take, besides its payload. */
    private static final int OVERHEAD_BYTES = 256;

    private static final int MAX_SPARE = 256;

    // In a long queue, small payloads share blocks. A buffer for each would double what the collector must copy.
    private static final int MAX_SHARING_BYTES = 64;
    private static final int BLOCK_BYTES = 512;

    /** An eager message, or the announcement of a rendezvous. */
    static final class Arrival extends Envelope {
        boolean rendezvous;
        int rendezvousId;
        boolean sharesData;

        /** Under a seed: whether a probe has found it. */
        boolean seen;

        /** If one from any source has, which of those it was, from 1. The same receive must then take it. */
        long pin;

        /** The send that this stands for, if it comes from this rank and waits. */
        @Nullable
        Operation ownSend;
    }

    private final MatchQueue<Arrival> queue = new MatchQueue<>(false);
    private final Set<Arrival> claimed = new LinkedHashSet<>();
    private final ArrayDeque<Arrival> spare = new ArrayDeque<>();
    private final BitSet throttled = new BitSet();
    private final Transport transport;
    private final int rank;
    private final long limitBytes;
    private long heldBytes;
    private Memory block = Memory.EMPTY;
    private long blockUsed;

    Unexpected(Transport transport, int rank) {
        this.transport = transport;
        this.rank = rank;
        // An eighth of the heap for one rank, and a quarter for all of them together.
        int shares = Math.max(8, 4 * transport.ranksPerHeap());
        this.limitBytes = Math.min(MAX_HELD_BYTES, Runtime.getRuntime().maxMemory() / shares);
    }

    Arrival addMessage(
            int source, int context, int tag, int type, Memory payload, long offset, long bytes, int ordinal) {
        Arrival arrival = add(source, context, tag, type, bytes, false);
        arrival.ordinal = ordinal;
        if (arrival.data.size() < bytes) makeRoom(arrival);
        Memory.copy(payload, offset, arrival.data, arrival.offset, bytes);
        if (source == rank) return arrival;
        heldBytes += bytes + OVERHEAD_BYTES;
        if (heldBytes > limitBytes && !throttled.get(source)) {
            throttled.set(source);
            transport.throttle(source, true);
        }
        return arrival;
    }

    private void makeRoom(Arrival arrival) {
        arrival.sharesData = arrival.bytes <= MAX_SHARING_BYTES && queue.size() > MAX_SPARE;
        if (!arrival.sharesData) {
            arrival.data = Memory.zeros(arrival.bytes);
            return;
        }
        if (blockUsed + arrival.bytes > block.size()) {
            block = Memory.zeros(BLOCK_BYTES);
            blockUsed = 0;
        }
        arrival.data = block;
        arrival.offset = blockUsed;
        blockUsed += arrival.bytes;
    }

    Arrival add(int source, int context, int tag, int type, long bytes, boolean rendezvous) {
        Arrival arrival = spare.isEmpty() ? new Arrival() : spare.removeLast();
        arrival.peer = source;
        arrival.context = context;
        arrival.tag = tag;
        arrival.type = type;
        arrival.bytes = bytes;
        arrival.rendezvous = rendezvous;
        arrival.seen = false;
        arrival.pin = 0;
        queue.add(arrival);
        return arrival;
    }

    @Nullable
    Arrival find(Envelope receive) {
        return find(receive.context, receive.peer, receive.tag);
    }

    @Nullable
    Arrival find(int context, int source, int tag) {
        return queue.find(context, source, tag);
    }

    /** No search finds it any more, but it is held until it is removed. */
    void claim(Arrival arrival) {
        queue.remove(arrival);
        claimed.add(arrival);
    }

    /** Puts back what was claimed and never received. */
    void dropClaims() {
        for (Arrival arrival : claimed) queue.add(arrival);
        claimed.clear();
    }

    /** The arrival is reused, so the caller must be done with it. */
    void remove(Arrival arrival) {
        if (arrival.ticket != 0) queue.remove(arrival);
        else claimed.remove(arrival);
        if (!arrival.rendezvous && arrival.peer != rank) heldBytes -= arrival.bytes + OVERHEAD_BYTES;
        arrival.ownSend = null;
        if (spare.size() < MAX_SPARE && !arrival.sharesData && arrival.data.size() <= Transport.EAGER_BYTES)
            spare.add(arrival);
        if (!throttled.isEmpty() && heldBytes < limitBytes / 2) {
            throttled.stream().forEach(source -> transport.throttle(source, false));
            throttled.clear();
        }
    }

    int size() {
        return queue.size();
    }

    @Nullable
    Arrival first() {
        return queue.first();
    }
}
