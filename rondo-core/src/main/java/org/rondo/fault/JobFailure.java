package org.rondo.fault;

import org.jspecify.annotations.Nullable;

/** Unwinds a rank whose job has failed. Users never see it: the API throws its own exception in its place. */
public final class JobFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Failure failure;

    public JobFailure(Failure failure) {
        super(failure.message(), failure.cause());
        this.failure = failure;
    }

    /** A job that cannot start. */
    public static JobFailure refusal(String report, @Nullable Throwable cause) {
        return new JobFailure(new Failure(Failure.Kind.OTHER, 0, 1, report, cause));
    }

    public Failure failure() {
        return failure;
    }
}
