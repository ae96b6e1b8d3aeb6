package mpi;

/** The version of the MPI standard whose meaning the calls have. Immutable. */
public final class Version {
    Version() {}

    /** {@return {@link MPI#VERSION}} */
    public int getVersion() {
        return MPI.VERSION;
    }

    /** {@return {@link MPI#SUBVERSION}} */
    public int getSubVersion() {
        return MPI.SUBVERSION;
    }
}
