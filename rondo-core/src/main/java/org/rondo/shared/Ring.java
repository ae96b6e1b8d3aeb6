package org.rondo.shared;

/**
 * The layout of the queue from one rank to another: a circle of records, each one cache line, and a circle of bytes for
 * payloads that do not fit their record. The reader polls the record's own stamp, which is stored last with release
 * order, so one cache miss brings flag, envelope and a small payload. Stamps count up, so nothing is ever cleared.
 */
final class Ring {
    // Written by the reader. The writer looks only when the ring seems full.
    static final int RECORDS_READ = 0;
    static final int DATA_READ = 8;
    static final int THROTTLED = 16;

    /** Written by the writer, before the first record whose payload is in that circle of bytes. See {@link Circles}. */
    static final int DATA_ADDRESS = Words.APART;

    static final int FIRST_RECORD = 2 * Words.APART;
    static final int RECORD_BYTES = 64;

    // A record. Written by the writer. The first three words are pairs of ints, high and low.
    /** A number, and the stamp. The number is the size of the payload or, without one, that of an offer. */
    static final int HEAD = 0;

    /** The context, and the tag. */
    static final int ADDRESS = 8;

    /** The kind of record, and the type. */
    static final int CONTENT = 16;

    static final int PAYLOAD = 24;
    static final int INLINE_BYTES = RECORD_BYTES - PAYLOAD;

    /** In place of an inline payload: where the payload ends in the endless sequence of data bytes. */
    static final int DATA_END = 24;

    // In a record without payload.
    static final int SIZE = 24;
    static final int TOKEN = 32;

    /** Jobs up to this size get long rings. In larger ones, all pairs together must still fit in memory. */
    private static final int FEW_RANKS = 16;

    /** What the circles of bytes from one rank to all others may take together, in a job of few ranks. */
    private static final int DATA_BYTES_PER_RANK = 4 << 20;

    /** The circles that a rank of a large job is sure of, which take as much. */
    private static final int MOST_CIRCLES = 128;

    private Ring() {}

    static int records(int ranks) {
        return ranks <= FEW_RANKS ? 256 : 32;
    }

    /** A power of two up to 2 MiB. A line is written fastest once it has left the reader's own cache. */
    static int dataBytes(int ranks) {
        return ranks <= FEW_RANKS ? Integer.highestOneBit(DATA_BYTES_PER_RANK / Math.max(2, ranks - 1)) : 32 << 10;
    }

    static int bytes(int ranks) {
        return FIRST_RECORD + records(ranks) * RECORD_BYTES;
    }

    static int circles(int ranks) {
        return Math.clamp(ranks - 1, 1, MOST_CIRCLES);
    }

    /** What the rings of a job need once every rank has sent to every other. */
    static long bytesOfJob(int ranks) {
        return (long) ranks * ((ranks - 1L) * bytes(ranks) + (long) circles(ranks) * dataBytes(ranks));
    }

    static long pair(int high, int low) {
        return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
    }

    static int high(long pair) {
        return (int) (pair >> Integer.SIZE);
    }

    static int toLines(int bytes) {
        return (bytes + RECORD_BYTES - 1) & -RECORD_BYTES;
    }
}
