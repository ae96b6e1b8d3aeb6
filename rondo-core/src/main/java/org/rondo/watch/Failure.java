package org.rondo.watch;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.jspecify.annotations.Nullable;
import org.rondo.DeadlockException;
import org.rondo.MismatchException;
import org.rondo.RankFailedException;
import org.rondo.RondoException;
import org.rondo.TimeLimitException;

/** Why a job ended. {@code rank} is in the whole job's numbering, and {@code status} is the job's exit status. */
public record Failure(
        Kind kind,
        int rank,
        int status,
        String message,
        @Nullable Throwable cause) {
    public enum Kind {
        RANK,
        DEADLOCK,
        MISMATCH,
        TIME_LIMIT,
        OTHER
    }

    public static Failure of(Kind kind, int rank, String message) {
        return new Failure(kind, rank, 1, message, null);
    }

    public static Failure thrown(int rank, Throwable thrown) {
        return new Failure(Kind.RANK, rank, 1, headline(rank, thrown) + thrown, thrown);
    }

    private static String headline(int rank, Throwable thrown) {
        return "Failure on rank " + rank + (thrown instanceof OutOfMemoryError ? ", which ran out of memory: " : ": ");
    }

    /** The text for the console: the message, with the stack trace of what a rank threw. */
    public String report() {
        if (cause == null || kind != Kind.RANK) return message;
        StringWriter trace = new StringWriter();
        cause.printStackTrace(new PrintWriter(trace));
        return headline(rank, cause) + trace.toString().stripTrailing();
    }

    public RondoException toException() {
        return switch (kind) {
            case RANK -> new RankFailedException(message, rank, status, cause);
            case DEADLOCK -> new DeadlockException(message);
            case MISMATCH -> new MismatchException(message);
            case TIME_LIMIT -> new TimeLimitException(message);
            case OTHER -> new RondoException(message, cause);
        };
    }
}
