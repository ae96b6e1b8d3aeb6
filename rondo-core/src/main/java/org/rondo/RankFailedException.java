package org.rondo;

import org.jspecify.annotations.Nullable;

/** A rank threw, aborted or died. In the JVM where it threw, and in that of a {@link Job}, what it threw is the cause. */
public final class RankFailedException extends RondoException {
    private static final long serialVersionUID = 1;

    /** The rank that failed. */
    private final int rank;

    /** The job's exit status. */
    private final int status;

    /**
     * Creates the exception.
     *
     * @param message the report
     * @param rank the rank that failed
     * @param status the job's exit status
     * @param cause what the rank threw, if anything
     */
    public RankFailedException(String message, int rank, int status, @Nullable Throwable cause) {
        super(message, cause);
        this.rank = rank;
        this.status = status;
    }

    /** {@return the rank that failed, in the team of the whole job} */
    public int rank() {
        return rank;
    }

    /** {@return the job's exit status: what the rank passed to {@link Team#abort}, or else 1} */
    public int status() {
        return status;
    }
}
