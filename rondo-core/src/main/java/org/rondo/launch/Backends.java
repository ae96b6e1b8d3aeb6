package org.rondo.launch;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.Failure;
import org.rondo.memory.NativeSpans;
import org.rondo.runtime.Backend;
import org.rondo.shm.ControlBlock;
import org.rondo.shm.Doorbells;
import org.rondo.shm.LocalMemory;
import org.rondo.shm.RingTransport;
import org.rondo.shm.ThreadMemory;
import org.rondo.spi.Endpoint;
import org.rondo.spi.Router;
import org.rondo.spi.Topology;
import org.rondo.spi.Transport;
import org.rondo.supervise.LocalBarrier;
import org.rondo.supervise.StatusBoard;
import org.rondo.supervise.Supervisor;
import org.rondo.supervise.ThreadCensus;

/** Puts together a rank that shares memory with all others. */
final class Backends {

    private Backends() {}

    /** A rank whose launcher, or whose job's thread, sees it end. */
    static Backend local(
            LocalMemory memory,
            StatusBoard board,
            int rank,
            ThreadCensus census,
            @Nullable Consumer<Failure> reporter) {
        Topology topology =
                Topology.ofOneDomain(rank, board.ranks(), memory.control().isCrowded());
        return inOneDomain(topology, memory, board, census, reporter, true);
    }

    /** The one rank of a job that nobody closes. */
    static Backend alone() {
        ThreadMemory memory = new ThreadMemory(1, StatusBoard.bytes(1, 1), new NativeSpans(), false);
        ThreadCensus census = ThreadCensus.ofGuest(null);
        census.noteCaller(Thread.currentThread());
        return local(memory.viewOf(0), boardOf(memory.control()), 0, census, null);
    }

    /** The transport of a rank that has remote peers, and perhaps local ones. */
    static Transport route(Topology topology, LocalMemory memory, Transport network) {
        if (topology.localSize() == 1) return network;
        Doorbells doorbells = new Doorbells(memory, topology.localIndex(topology.rank()));
        return new Router(topology, new RingTransport(memory, doorbells, topology), network);
    }

    static StatusBoard boardOf(ControlBlock control) {
        return new StatusBoard(control.status(), control.ranks());
    }

    static Backend inOneDomain(
            Topology topology,
            LocalMemory memory,
            StatusBoard board,
            ThreadCensus census,
            @Nullable Consumer<Failure> reporter,
            boolean seesExits) {
        Doorbells doorbells = new Doorbells(memory, topology.rank());
        return new Backend(
                new Endpoint(topology, new RingTransport(memory, doorbells, topology), memory, doorbells),
                new Supervisor(topology, board, doorbells, census, null, reporter),
                new LocalBarrier(board, doorbells, topology.rank(), seesExits));
    }
}
