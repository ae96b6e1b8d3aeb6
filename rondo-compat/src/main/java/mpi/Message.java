package mpi;

import org.jspecify.annotations.Nullable;

/**
 * A probed message that only this handle can receive. Each thread that probes needs one of its own.
 */
public final class Message {
    private record Claim(Messages channel, org.rondo.Request receive) {}

    private volatile @Nullable Claim claimed;
    private volatile boolean noProc;

    /** Makes a null handle. */
    public Message() {}

    /** {@return whether this holds no message} */
    public boolean isNull() {
        return claimed == null;
    }

    /** {@return whether this holds the empty message from {@link MPI#PROC_NULL}} */
    public boolean isNoProc() {
        return claimed != null && noProc;
    }

    /**
     * {@return the status of a matching message, which this then holds} Blocks until there is one.
     *
     * @param source the sender, or {@link MPI#ANY_SOURCE}
     * @param tag the tag, or {@link MPI#ANY_TAG}
     * @param comm the communicator
     */
    public Status mProbe(int source, int tag, Comm comm) throws MPIException {
        return Turn.call(() -> claim(comm, comm.probe(source, tag)));
    }

    /**
     * {@return the status of a matching message, which this then holds, or null if there is none}
     *
     * @param source the sender, or {@link MPI#ANY_SOURCE}
     * @param tag the tag, or {@link MPI#ANY_TAG}
     * @param comm the communicator
     */
    public @Nullable Status imProbe(int source, int tag, Comm comm) throws MPIException {
        return Turn.<@Nullable Status>call(() -> {
            Status status = comm.iProbe(source, tag);
            return status == null ? null : claim(comm, status);
        });
    }

    private Status claim(Comm comm, Status probed) {
        Claim claim = new Claim(comm.messages(), comm.messages().claim(probed));
        noProc = probed.source == MPI.PROC_NULL;
        claimed = claim;
        return probed;
    }

    /**
     * {@return the status of the held message} Blocks until it has been received.
     *
     * @param buf the buffer
     * @param count the number of items
     * @param type the type of the items
     */
    public Status mRecv(@Nullable Object buf, int count, Datatype type) throws MPIException {
        return Turn.call(() -> imRecv(buf, count, type).waitStatus());
    }

    /**
     * {@return a request to receive the held message}
     *
     * @param buf the buffer
     * @param count the number of items
     * @param type the type of the items
     */
    public Request imRecv(@Nullable Object buf, int count, Datatype type) throws MPIException {
        return Turn.call(() -> {
            Claim claim = claimed;
            if (claim == null) throw new MPIException(MPI.ERR_REQUEST, "This Message holds none: probe first");
            Region into = Region.of(buf, count, type);
            into.checkWritable();
            claimed = null;
            return new Request(claim.channel.unpacking(claim.receive, into));
        });
    }
}
