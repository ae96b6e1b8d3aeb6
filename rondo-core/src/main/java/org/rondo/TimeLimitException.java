package org.rondo;

/** The job ran past its timeout. The message says where each rank was. */
public final class TimeLimitException extends RondoException {
    private static final long serialVersionUID = 1;

    /**
     * Creates the exception.
     *
     * @param message the report
     */
    public TimeLimitException(String message) {
        super(message, null);
    }
}
