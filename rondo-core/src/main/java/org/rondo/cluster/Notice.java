package org.rondo.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import org.rondo.watch.Failure;

/**
 * What one rank's sentinel tells another's.
 *
 * @param origin the rank that it comes from, perhaps by way of rank 0
 * @param number as the kind says
 * @param failure for the kinds that carry one; the others use only its message, as their text
 */
@SuppressWarnings("EnumOrdinal") // A notice never leaves its job.
record Notice(Kind kind, int origin, long number, Failure failure) {
    /** Longer text is cut. The rank that prints a report has all of it. */
    static final int MAX_BYTES = 16 << 10;

    enum Kind {
        /** To rank 0: the origin has failed. */
        CLAIM,
        /** From rank 0: this is the job's first failure, which the origin is to report. */
        VERDICT,
        /** Where are you? */
        QUESTION,
        /** The text is a place. */
        ANSWER,
        /** To rank 0: the origin's program is over, after this number of runs. */
        EXITED,
        /** From rank 0: the first {@link #EXITED}, after which no further run can end. */
        LAST_RUN,
        /** From rank 0: every program is over. */
        FINISH
    }

    static Notice of(Kind kind, int origin, long number, String text) {
        return new Notice(kind, origin, number, Failure.of(Failure.Kind.OTHER, origin, text));
    }

    String text() {
        return failure.message();
    }

    Notice as(Kind other) {
        return new Notice(other, origin, number, failure);
    }

    /** Returns how many bytes it took. */
    int write(ByteBuffer buffer) {
        byte[] text = text().getBytes(UTF_8);
        buffer.put((byte) kind.ordinal()).putInt(origin).putLong(number);
        buffer.put((byte) failure.kind().ordinal()).putInt(failure.rank()).putInt(failure.status());
        int length = Math.min(text.length, buffer.remaining() - Integer.BYTES);
        return buffer.putInt(length).put(text, 0, length).position();
    }

    static Notice read(ByteBuffer buffer) {
        Kind kind = Kind.values()[buffer.get()];
        int origin = buffer.getInt();
        long number = buffer.getLong();
        Failure.Kind failureKind = Failure.Kind.values()[buffer.get()];
        int rank = buffer.getInt();
        int status = buffer.getInt();
        byte[] text = new byte[buffer.getInt()];
        buffer.get(text);
        return new Notice(kind, origin, number, new Failure(failureKind, rank, status, new String(text, UTF_8), null));
    }
}
