package org.rondo.launch;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.Failure;
import org.rondo.memory.NativeSpans;
import org.rondo.runtime.Backend;
import org.rondo.shm.ControlBlock;
import org.rondo.shm.Doorbells;
import org.rondo.shm.LocalMemory;
import org.rondo.shm.ThreadMemory;
import org.rondo.simulate.Network;
import org.rondo.spi.Endpoint;
import org.rondo.spi.Topology;
import org.rondo.spi.Transport;
import org.rondo.supervise.ControlPort;
import org.rondo.supervise.Coordinator;
import org.rondo.supervise.Limits;
import org.rondo.supervise.RemoteRanks;
import org.rondo.supervise.StatusBoard;
import org.rondo.supervise.Supervisor;
import org.rondo.supervise.ThreadCensus;

/**
 * Thread ranks that share memory only with those of their host. They are put together as on MPI, but for the {@link
 * Network}, and one thread does the work of all their watchdogs.
 */
final class SimulatedHosts implements Hosting {
    private static final long PERIOD_NANOS = 20_000_000;

    /** The job keeps the time itself, and no host can vanish. */
    private static final Limits NO_LIMITS = new Limits(null, 0, Duration.ZERO);

    private final Thread watcher = Thread.currentThread();
    private final NativeSpans spans = new NativeSpans();
    private final List<ThreadMemory> memories = new ArrayList<>();
    private final List<StatusBoard> boards = new ArrayList<>();
    private final AtomicReference<@Nullable Failure> first = new AtomicReference<>();
    private final Backend[] backends;
    private final Coordinator[] coordinators;
    private final Doorbells[] bellsFromOutside;
    private final int[] hostOf;
    private final Network network;
    private @Nullable Failure spread;

    SimulatedHosts(List<Integer> ranksPerHost, int ranks, ThreadCensus census) {
        ControlBlock.checkMemory(ranksPerHost);
        backends = new Backend[ranks];
        coordinators = new Coordinator[ranks];
        bellsFromOutside = new Doorbells[ranks];
        hostOf = new int[ranks];
        network = new Network(ranks, this::ring);
        int leader = 0;
        for (int size : ranksPerHost) {
            Arrays.fill(hostOf, leader, leader + size, leader);
            leader += size;
        }
        boolean crowded = ranks > Runtime.getRuntime().availableProcessors();
        for (int rank = 0; rank < ranks; rank++) {
            Topology topology = new Topology(rank, hostOf, hostOf, crowded);
            if (hostOf[rank] == rank) {
                int size = topology.localSize();
                memories.add(new ThreadMemory(size, StatusBoard.bytesInOneJvm(size), spans, true));
                boards.add(Backends.boardOf(memories.getLast().control()));
            }
            assemble(topology, memories.getLast().viewOf(rank - hostOf[rank]), boards.getLast(), census);
        }
    }

    private void assemble(Topology topology, LocalMemory memory, StatusBoard board, ThreadCensus census) {
        int rank = topology.rank();
        Doorbells doorbells = new Doorbells(memory, topology.localIndex(rank));
        bellsFromOutside[rank] = new Doorbells(memory, -1);
        Transport transport = Backends.route(topology, memory, network.transport(rank));
        ControlPort port = new ControlPort(network.controlChannel(rank), rank);
        RemoteRanks remote = new RemoteRanks(port, () -> 0);
        Supervisor supervisor = new Supervisor(topology, board, doorbells, census, remote, this::report);
        backends[rank] =
                new Backend(new Endpoint(topology, transport, memory, doorbells), supervisor, network.barrier());
        coordinators[rank] = new Coordinator(topology, board, supervisor, port, remote, NO_LIMITS, "");
    }

    private void ring(int rank) {
        bellsFromOutside[rank].ring(rank - hostOf[rank]);
    }

    private void report(Failure failure) {
        first.compareAndSet(null, failure);
        LockSupport.unpark(watcher);
    }

    @Override
    public Backend backendOf(int rank) {
        return backends[rank];
    }

    @Override
    public void supervise() {
        do {
            for (Coordinator coordinator : coordinators) coordinator.advance();
        } while (network.hasUnreadControls());
        Failure failure = first.get();
        if (failure == null) return;
        // A rank that has given up waiting for the verdict has told only its own host, where a launcher would end the
        // rest.
        for (StatusBoard board : boards) board.publish(failure);
        spread = failure;
    }

    @Override
    public long periodNanos() {
        return PERIOD_NANOS;
    }

    @Override
    public @Nullable Failure failure() {
        return spread;
    }

    @Override
    public void freeSpans() {
        spans.freeAll();
    }

    @Override
    public void close() {
        for (ThreadMemory memory : memories) memory.close();
    }
}
