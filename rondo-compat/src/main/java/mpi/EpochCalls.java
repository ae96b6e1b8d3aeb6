package mpi;

import org.rondo.bridge.ByteWindow;

/** A window's calls that open and close epochs. An assertion is 0, or some of {@link MPI#MODE_NOCHECK} and its kin. */
abstract class EpochCalls extends TransferCalls {
    private static final int MODES =
            MPI.MODE_NOCHECK | MPI.MODE_NOPRECEDE | MPI.MODE_NOPUT | MPI.MODE_NOSTORE | MPI.MODE_NOSUCCEED;

    EpochCalls(ByteWindow window, int unit, boolean dynamic) {
        super(window, unit, dynamic);
    }

    private void open(int assertion, Runnable body) {
        run(() -> {
            if ((assertion & ~MODES) != 0) {
                throw new MPIException(
                        MPI.ERR_ASSERT, assertion + " is not an assertion: give 0, or MPI.MODE_ constants");
            }
            body.run();
        });
    }

    /** Ends an epoch on all ranks and, without {@link MPI#MODE_NOSUCCEED}, opens the next. Collective and blocking. */
    public void fence(int assertion) throws MPIException {
        open(assertion, () -> epochs.fence((assertion & MPI.MODE_NOSUCCEED) == 0));
    }

    /** Opens this rank's window to the ranks of a group, each of which calls {@link #start}. */
    public void post(Group group, int assertion) throws MPIException {
        open(assertion, () -> epochs.post(group));
    }

    /** Opens an epoch on the ranks of a group. The first transfer to each blocks until it has called {@link #post}. */
    public void start(Group group, int assertion) throws MPIException {
        open(assertion, () -> epochs.start(group));
    }

    /** Ends the epoch of {@link #start}. Blocks until all its ranks have called {@link #post}. */
    public void complete() throws MPIException {
        run(epochs::complete);
    }

    /** Ends the epoch of {@link #post}. Blocks until all its ranks have called {@link #complete}. */
    public void waitFor() throws MPIException {
        run(epochs::waitFor);
    }

    /** {@return whether {@link #waitFor} would not block} If so, it ends the epoch. */
    public boolean test() throws MPIException {
        return call(epochs::test);
    }

    /** Opens an epoch on one rank. Blocks until it has that rank's {@link MPI#LOCK_EXCLUSIVE} or {@link MPI#LOCK_SHARED}. */
    public void lock(int lockType, int rank, int assertion) throws MPIException {
        open(assertion, () -> epochs.lock(lockType, rank));
    }

    /** Ends the epoch of {@link #lock}. */
    public void unlock(int rank) throws MPIException {
        run(() -> epochs.unlock(rank));
    }

    /** Opens an epoch on all ranks. Blocks until it has a shared lock on each. */
    public void lockAll(int assertion) throws MPIException {
        open(assertion, epochs::lockAll);
    }

    /** Ends the epoch of {@link #lockAll}. */
    public void unlockAll() throws MPIException {
        run(epochs::unlockAll);
    }

    /** Completes the transfers to a rank that is locked. */
    public void flush(int rank) throws MPIException {
        run(() -> epochs.flush(rank));
    }

    /** Completes the transfers to all ranks, of which some must be locked. */
    public void flushAll() throws MPIException {
        run(epochs::flushAll);
    }

    /** As {@link #flush}. */
    public void flushLocal(int rank) throws MPIException {
        flush(rank);
    }

    /** As {@link #flushAll}. */
    public void flushLocalAll() throws MPIException {
        flushAll();
    }

    /** Makes this rank's own loads and stores of its window see, and be seen by, other ranks' transfers. */
    public void sync() throws MPIException {
        run(window::poll);
    }
}
