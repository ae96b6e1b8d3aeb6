package org.rondo;

/** Every unfinished rank is blocked in Rondo, with nothing in flight. The message says where each one waits. */
public final class DeadlockException extends RondoException {
    private static final long serialVersionUID = 1;

    /**
     * Creates the exception.
     *
     * @param message the report
     */
    public DeadlockException(String message) {
        super(message, null);
    }
}
