package org.rondo;

/** Ranks disagree about a collective, or a message does not fit its receive. */
public final class MismatchException extends RondoException {
    private static final long serialVersionUID = 1;

    /**
     * Creates the exception.
     *
     * @param message the report
     */
    public MismatchException(String message) {
        super(message, null);
    }
}
