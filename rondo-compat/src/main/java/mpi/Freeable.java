package mpi;

/** A handle that a program can give up. */
public interface Freeable {
    /** Gives up this handle. */
    void free() throws MPIException;
}
