package org.rondo.mpi;

/** An error that the library has returned. */
final class MpiException extends RuntimeException {
    private static final long serialVersionUID = 1;

    MpiException(String message) {
        super(message);
    }
}
