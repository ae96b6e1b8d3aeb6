package org.rondo.spi;

import org.rondo.memory.Memory;

/** Reaches each peer in the best way. A job with only one kind of peer does without it. */
public final class Router implements Transport {
    private final Topology topology;
    private final Transport local;
    private final Transport remote;

    public Router(Topology topology, Transport local, Transport remote) {
        this.topology = topology;
        this.local = local;
        this.remote = remote;
    }

    private Transport to(int peer) {
        return topology.isLocal(peer) ? local : remote;
    }

    @Override
    public boolean trySend(int to, int context, int tag, int type, Memory data, long offset, int bytes) {
        return to(to).trySend(to, context, tag, type, data, offset, bytes);
    }

    @Override
    public int tryReceive(int from, int context, int tag, int type, Memory into, int polls) {
        return to(from).tryReceive(from, context, tag, type, into, polls);
    }

    @Override
    public boolean tryStartRendezvous(Transfer send) {
        return to(send.peer).tryStartRendezvous(send);
    }

    @Override
    public void accept(Transfer receive, int id, long token) {
        to(receive.peer).accept(receive, id, token);
    }

    @Override
    public boolean poll(Inbox inbox) {
        boolean progressed = local.poll(inbox);
        return remote.poll(inbox) || progressed;
    }

    @Override
    public void throttle(int source, boolean throttled) {
        to(source).throttle(source, throttled);
    }

    @Override
    public boolean isThrottled(int to) {
        return to(to).isThrottled(to);
    }

    @Override
    public int ranksPerHeap() {
        return Math.max(local.ranksPerHeap(), remote.ranksPerHeap());
    }

    @Override
    public Memory newBuffer(long bytes) {
        return remote.newBuffer(bytes);
    }
}
