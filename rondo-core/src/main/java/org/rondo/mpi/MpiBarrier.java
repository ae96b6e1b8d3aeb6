package org.rondo.mpi;

import org.rondo.mpi.Abi.Constant;
import org.rondo.spi.RunBarrier;

/**
 * Ends a run of ranks that do not all share memory. Each meeting is a sum of the messages that have reached no mailbox.
 * The first sum means nothing, because until all ranks have come one may still send on another's behalf.
 */
public final class MpiBarrier implements RunBarrier {
    private final MpiRequest request = new MpiRequest();
    private final long share = NativeWords.allocate(Long.BYTES).address();
    private final long sum = NativeWords.allocate(Long.BYTES).address();
    private final long comm;
    private final MpiTransport transport;

    /** How many have begun in this run. */
    private int meetings;

    /** Whether the rank waits in a meeting to which all others are sure to come. */
    private boolean certain;

    public MpiBarrier(World world, MpiTransport transport) {
        this.comm = world.dataComm();
        this.transport = transport;
    }

    @Override
    public void arrive() {
        certain = meetings++ > 0;
        NativeWords.setLong(share, transport.unreceived());
        Mpi.call(
                "MPI_Iallreduce",
                share,
                sum,
                1,
                Mpi.constant(Constant.INT64_T),
                Mpi.constant(Constant.SUM),
                comm,
                request.address());
    }

    @Override
    public void depart() {
        arrive();
        meetings = 0;
    }

    @Override
    public boolean isPassed() {
        if (!request.test()) return false;
        certain = false;
        return true;
    }

    @Override
    public boolean isQuiet() {
        return meetings > 1 && NativeWords.getLong(sum) == 0;
    }

    @Override
    public boolean abandon() {
        return false;
    }

    /** As {@link MpiTransport#inFlight}, with the end of such a meeting as one more event. */
    public long inFlight() {
        return transport.inFlight() + (certain ? 1 : 0);
    }
}
