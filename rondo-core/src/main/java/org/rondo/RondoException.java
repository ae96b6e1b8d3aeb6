package org.rondo;

import org.jspecify.annotations.Nullable;

/** The failure of a whole run. It ends the run even if it is caught, and only a run's first failure is reported. */
public class RondoException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /**
     * Creates the exception.
     *
     * @param message the report
     * @param cause what led to it, if anything
     */
    public RondoException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
