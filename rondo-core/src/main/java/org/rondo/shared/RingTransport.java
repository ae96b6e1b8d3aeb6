package org.rondo.shared;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.rondo.memory.Memory;
import org.rondo.transport.Inbox;
import org.rondo.transport.Transfer;
import org.rondo.transport.Transport;

/** Moves bytes between the ranks of one machine. A pair gets its {@link Link} when it first talks. */
final class RingTransport implements Transport {
    private final Fabric fabric;
    private final Circles circles;
    private final Control control;
    private final Doorbells doorbells;
    private final int rank;
    private final @Nullable Link[] links;

    /** The links whose peer has opened a ring to this rank. */
    private Link[] inbound = new Link[0];

    RingTransport(Fabric fabric, Doorbells doorbells, int rank) {
        this.fabric = fabric;
        this.circles = new Circles(fabric);
        this.control = fabric.control();
        this.doorbells = doorbells;
        this.rank = rank;
        this.links = new Link[control.ranks()];
    }

    private Link link(int peer) {
        Link link = links[peer];
        return link != null ? link : openLink(peer);
    }

    private Link openLink(int peer) {
        Link link = new Link(fabric, circles, doorbells, rank, peer);
        links[peer] = link;
        return link;
    }

    @Override
    public boolean trySend(int to, int context, int tag, int type, Memory data, long offset, int bytes) {
        return link(to).trySend(context, tag, type, data, offset, bytes);
    }

    @Override
    public int tryReceive(int from, int context, int tag, int type, Memory into, int polls) {
        Link link = links[from];
        return link == null ? -1 : link.tryReceive(context, tag, type, into, polls);
    }

    @Override
    public boolean tryOffer(Transfer send) {
        return link(send.peer).tryOffer(send);
    }

    @Override
    public void accept(Transfer receive, int id, long token) {
        link(receive.peer).accept(receive, id, token);
    }

    @Override
    public boolean poll(Inbox inbox) {
        if (inbound.length < links.length - 1 && control.ringsTo(rank) > inbound.length) discoverRings();
        boolean progressed = false;
        for (Link link : inbound) progressed |= link.poll(inbox);
        return progressed;
    }

    private void discoverRings() {
        for (int peer = 0; peer < links.length; peer++) {
            long address = control.ringAddress(peer, rank);
            if (address == 0 || link(peer).hasReader()) continue;
            link(peer).openReader(address);
            inbound = Arrays.copyOf(inbound, inbound.length + 1);
            inbound[inbound.length - 1] = link(peer);
        }
    }

    @Override
    public void throttle(int source, boolean throttled) {
        link(source).throttle(throttled);
    }

    @Override
    public boolean isThrottled(int to) {
        return link(to).isThrottled();
    }

    @Override
    public int ranksPerHeap() {
        return fabric.ranksPerHeap();
    }

    @Override
    public Memory newBuffer(long bytes) {
        return Memory.zeros(bytes);
    }
}
