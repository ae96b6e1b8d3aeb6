package org.rondo.shm;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.rondo.memory.Memory;
import org.rondo.spi.Inbox;
import org.rondo.spi.Topology;
import org.rondo.spi.Transfer;
import org.rondo.spi.Transport;

/** Moves bytes between the ranks of one domain. A pair gets its {@link Link} when it first talks. */
public final class RingTransport implements Transport {
    private final LocalMemory local;
    private final PayloadBuffers buffers;
    private final ControlBlock control;
    private final Doorbells doorbells;
    private final Topology topology;
    private final int self;
    private final int peers;

    /** By rank of the job. */
    private final @Nullable Link[] links;

    /** The links whose peer has opened a ring to this rank. */
    private Link[] inbound = new Link[0];

    public RingTransport(LocalMemory local, Doorbells doorbells, Topology topology) {
        this.local = local;
        this.buffers = new PayloadBuffers(local);
        this.control = local.control();
        this.doorbells = doorbells;
        this.topology = topology;
        this.self = topology.localIndex(topology.rank());
        this.peers = topology.localSize() - 1;
        this.links = new Link[topology.size()];
    }

    private Link link(int peer) {
        Link link = links[peer];
        return link != null ? link : openLink(peer);
    }

    private Link openLink(int peer) {
        Link link = new Link(local, buffers, doorbells, topology, peer);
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
    public boolean tryStartRendezvous(Transfer send) {
        return link(send.peer).tryStartRendezvous(send);
    }

    @Override
    public void accept(Transfer receive, int id, long token) {
        link(receive.peer).accept(receive, id, token);
    }

    @Override
    public boolean poll(Inbox inbox) {
        if (inbound.length < peers && control.ringsTo(self) > inbound.length) discoverRings();
        boolean progressed = false;
        for (Link link : inbound) progressed |= link.poll(inbox);
        return progressed;
    }

    private void discoverRings() {
        for (int index = 0; index <= peers; index++) {
            int peer = topology.localRank(index);
            long address = control.ringAddress(index, self);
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
        return local.ranksPerHeap();
    }

    @Override
    public Memory newBuffer(long bytes) {
        return Memory.zeros(bytes);
    }
}
