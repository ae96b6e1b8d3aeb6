package mpi;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A send or receive that can be started again each time that it is complete. */
public final class Prequest extends Request {
    private @Nullable Supplier<Pending> starter;

    Prequest(Supplier<Pending> starter) {
        super(null);
        this.starter = starter;
    }

    /** Starts the operation, with what its buffer now holds. */
    public void start() throws MPIException {
        if (starter == null) throw new MPIException(MPI.ERR_REQUEST, "The request has been freed");
        if (pending != null) throw new MPIException(MPI.ERR_REQUEST, "The request is active: wait for it first");
        pending = starter.get();
    }

    /**
     * Starts each of the requests.
     *
     * @param requests the requests
     */
    public static void startAll(Prequest[] requests) throws MPIException {
        for (Prequest request : requests) request.start();
    }

    /** As {@link #start}. */
    public void Start() throws MPIException {
        start();
    }

    /**
     * As {@link #startAll}.
     *
     * @param requests the requests
     */
    public static void Startall(Prequest[] requests) throws MPIException {
        startAll(requests);
    }

    @Override
    public void free() throws MPIException {
        super.free();
        starter = null;
    }

    @Override
    public boolean isNull() {
        return starter == null;
    }
}
