package org.rondo.shared;

import org.rondo.backend.Backend;
import org.rondo.matching.Progress;
import org.rondo.memory.Memory;
import org.rondo.transport.Transport;
import org.rondo.watch.Awaited;
import org.rondo.watch.Place;

/** A rank that shares memory with all the others: a thread, or a process on one machine. */
public final class LocalBackend implements Backend, Awaited {
    private final Fabric fabric;
    private final Control control;
    private final int rank;
    private final Doorbells doorbells;
    private final LocalWatch watch;
    private final RingTransport transport;
    private long phase;

    public LocalBackend(Fabric fabric, int rank) {
        this.fabric = fabric;
        this.control = fabric.control();
        this.rank = rank;
        this.doorbells = new Doorbells(fabric, rank);
        this.watch = new LocalWatch(fabric, doorbells, rank);
        this.transport = new RingTransport(fabric, doorbells, rank);
    }

    public Fabric fabric() {
        return fabric;
    }

    public Doorbells doorbells() {
        return doorbells;
    }

    @Override
    public int rank() {
        return rank;
    }

    @Override
    public int size() {
        return control.ranks();
    }

    @Override
    public int node() {
        return 0;
    }

    @Override
    public Fabric sharedMemory() {
        return fabric;
    }

    @Override
    public Transport transport() {
        return transport;
    }

    @Override
    public LocalWatch watch() {
        return watch;
    }

    @Override
    public Memory allocate(long bytes) {
        return fabric.allocate(bytes);
    }

    @Override
    public void free(Memory allocated) {
        fabric.free(allocated);
    }

    @Override
    public void beginRun() {
        control.setInRun(rank, true);
    }

    @Override
    public void leaveRun() {
        control.setInRun(rank, false);
    }

    @Override
    public void awaitQuiet(Progress progress) {
        meet(progress, true);
        while (progress.poll()) {
            // Everything that was sent is in a ring by now.
        }
    }

    @Override
    public void endRun(Progress progress) {
        meet(progress, false);
    }

    @Override
    public boolean abandonRun() {
        phase += 2;
        control.setPhase(rank, phase);
        doorbells.ringAll();
        return true;
    }

    private void meet(Progress progress, boolean polling) {
        control.setPhase(rank, ++phase);
        for (int peer = 0; peer < size(); peer++) {
            for (int idle = 0; control.phase(peer) < phase; ) {
                idle = polling ? progress.step(idle, this) : progress.pause(idle, this);
            }
        }
        doorbells.ringAll();
    }

    @Override
    public String describe() {
        return Place.FINISHED;
    }
}
