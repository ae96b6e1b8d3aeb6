package org.rondo.launch;

import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.Failure;
import org.rondo.mpi.MpiBarrier;
import org.rondo.mpi.MpiControlChannel;
import org.rondo.mpi.MpiTransport;
import org.rondo.mpi.Polling;
import org.rondo.mpi.World;
import org.rondo.runtime.Backend;
import org.rondo.spi.ControlChannel;
import org.rondo.spi.Doorbell;
import org.rondo.spi.Endpoint;
import org.rondo.spi.Naps;
import org.rondo.spi.Topology;
import org.rondo.supervise.ControlPort;
import org.rondo.supervise.Coordinator;
import org.rondo.supervise.Limits;
import org.rondo.supervise.RemoteRanks;
import org.rondo.supervise.Supervisor;
import org.rondo.supervise.ThreadCensus;

/** Puts together a rank of a job on MPI. Its watchdog thread makes this object, and then calls {@link #serve}. */
public final class MpiBackend {
    private static final long IDLE_PERIOD_NANOS = 20_000_000;

    /** While a message may need this rank to call the library, though its program has gone on. */
    private static final long BUSY_PERIOD_NANOS = 4_000_000;

    private final Backend backend;
    private final ControlChannel channel;
    private final Coordinator coordinator;

    /** Null where all ranks share memory. Then only supervision goes through the library. */
    private final @Nullable MpiTransport network;

    /** {@code reporter} is told if the job's first failure is this rank's. */
    public MpiBackend(World world, Domain domain, Limits limits, ThreadCensus census, Consumer<Failure> reporter) {
        Topology topology = domain.topology();
        channel = new MpiControlChannel(world);
        ControlPort port = new ControlPort(channel, world.rank());

        RemoteRanks remote;
        if (topology.hasRemoteRanks()) {
            network = new MpiTransport(world, domain.lendable());
            MpiBarrier barrier = new MpiBarrier(world, network);
            Doorbell polling = new Polling(network);
            remote = new RemoteRanks(port, barrier::inFlight);
            backend = new Backend(
                    new Endpoint(
                            topology, Backends.route(topology, domain.memory(), network), domain.memory(), polling),
                    new Supervisor(topology, domain.board(), polling, census, remote, reporter),
                    barrier);
        } else {
            network = null;
            remote = new RemoteRanks(port, () -> 0);
            backend = Backends.inOneDomain(topology, domain.memory(), domain.board(), census, reporter, false);
        }
        coordinator =
                new Coordinator(topology, domain.board(), backend.supervisor(), port, remote, limits, world.hostName());
    }

    public Backend backend() {
        return backend;
    }

    Coordinator coordinator() {
        return coordinator;
    }

    /** See {@link Coordinator#exit}. */
    public void exit(Failure ofFurtherRun) {
        coordinator.exit(ofFurtherRun);
    }

    /**
     * Acts for the rank whatever its program is doing, and keeps the library moving. It returns true once every rank's
     * program is over, and false once {@code givesUp}, which it asks whenever the job has failed, says so.
     */
    public boolean serve(BooleanSupplier givesUp) {
        while (true) {
            coordinator.advance();
            if (coordinator.isOver()) return true;
            if (backend.supervisor().hasFailed() && givesUp.getAsBoolean()) return false;
            boolean busy = network != null && network.isBusy();
            LockSupport.parkNanos(
                    coordinator.isUrgent() ? Naps.LONGEST_NANOS : busy ? BUSY_PERIOD_NANOS : IDLE_PERIOD_NANOS);
            Thread.interrupted();
        }
    }

    /** Collective, once every program is over. */
    public void close() {
        channel.close();
        if (network != null) network.close();
    }
}
