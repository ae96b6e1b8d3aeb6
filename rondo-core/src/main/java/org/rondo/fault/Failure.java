package org.rondo.fault;

import java.io.ByteArrayOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why a job ended.
 *
 * @param rank in the whole job's numbering
 * @param status the job's exit status
 * @param waits those of a deadlock, by rank; otherwise none
 */
public record Failure(
        Kind kind,
        int rank,
        int status,
        String message,
        @Nullable Throwable cause,
        List<Wait> waits) {
    private static final int REPORT_CHARS = 128 << 10;
    private static final int HEADER_BYTES = 32;

    public enum Kind {
        RANK,
        DEADLOCK,
        MISMATCH,
        TIME_LIMIT,
        OTHER
    }

    public Failure(Kind kind, int rank, int status, String message, @Nullable Throwable cause) {
        this(kind, rank, status, message, cause, List.of());
    }

    public static Failure of(Kind kind, int rank, String message) {
        return new Failure(kind, rank, 1, message, null);
    }

    public static Failure thrown(int rank, Throwable thrown) {
        if (thrown instanceof JobFailure known) return known.failure();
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

    /** The most that {@link #encode} returns in a job of this size. */
    public static long maxBytes(int ranks) {
        return HEADER_BYTES + 3L * REPORT_CHARS + (long) ranks * Wait.MAX_BYTES;
    }

    /** For another JVM, where the message is the whole {@link #report}. */
    @SuppressWarnings("EnumOrdinal") // It never leaves its job.
    public byte[] encode() {
        String report = report();
        ByteBuffer head = ByteBuffer.allocate(HEADER_BYTES + 3 * Math.min(report.length(), REPORT_CHARS));
        head.put((byte) kind.ordinal()).putInt(rank).putInt(status);
        Texts.put(head, report, REPORT_CHARS);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(head.array(), 0, head.position());
        for (Wait wait : waits) out.writeBytes(wait.encode());
        return out.toByteArray();
    }

    @SuppressWarnings("EnumOrdinal")
    public static Failure decode(ByteBuffer in) {
        Kind kind = Kind.values()[in.get()];
        int rank = in.getInt();
        int status = in.getInt();
        String report = Texts.get(in);
        List<Wait> waits = new ArrayList<>();
        while (in.hasRemaining()) waits.add(Wait.decode(in));
        return new Failure(kind, rank, status, report, null, List.copyOf(waits));
    }
}
