package org.rondo.cli.rank;

import java.nio.charset.StandardCharsets;

/**
 * What a rank's JVM tells the launcher about itself. An exit status alone cannot tell {@code System.exit(137)} from
 * SIGKILL.
 *
 * @param rank on threads and on MPI, the rank that the note is about; else -1
 * @param detail as the kind says, or empty
 */
public record Note(Kind kind, int rank, String detail) {
    public enum Kind {
        /** The JVM is up. */
        STARTED,
        MAIN_RETURNED,
        /** Main threw, and the core has dealt with the report. The detail is the exit status. */
        MAIN_FAILED,
        /** Main threw, or a rank died, because the heap is full. The detail is the heap's size in MiB. */
        HEAP_FULL,
        /** The program called {@code System.exit}. The detail is the user's line. */
        EXIT_CALLED,
        /** The detail is what this program should do in place of such an exit, if it is not one of the native API. */
        EXIT_ADVICE,
        /** The JVM is shutting down while ranks run as its threads. */
        RANKS_UNFINISHED,
        /** The time limit passed while no rank ran. The detail is main's line. */
        TIMED_OUT,
        /** The program takes SIGTERM as a request to save its state and stop. */
        SAVES_ON_SIGNAL,
        /** On MPI, from rank 0: MPI has started, and this rank reads its {@link Order}s. */
        JOINED,
        /** From the same: the program has turned to its input. */
        INPUT_WANTED,
        /** From the same: the answer to a piece of input. */
        INPUT_TAKEN,
        /** On MPI: the job's failure has been reported, and MPI is to end it. The detail is the exit status. */
        ABORTING,
        /** From the shell round a rank on MPI. The detail is its JVM's exit status, and then its host. */
        JVM_ENDED,
        /** From the same, on rank 0: it waits for the end of the {@link Order}s. */
        ORDERS_UNREAD
    }

    public static Note parse(String text) {
        String[] fields = text.split(" ", 3);
        return new Note(Kind.valueOf(fields[0]), Integer.parseInt(fields[1]), fields[2]);
    }

    /** The detail, if it is a line of the program, as the end of a sentence. */
    public String at() {
        return detail.isEmpty() ? "" : " at " + detail;
    }

    byte[] encode() {
        return String.join(" ", kind.name(), Integer.toString(rank), detail).getBytes(StandardCharsets.UTF_8);
    }
}
