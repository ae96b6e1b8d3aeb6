package org.rondo.mpi;

/**
 * Shortens the header of a small message to two bytes, where it is like an earlier one to the same rank. With the full
 * header, a single number takes Open MPI a second cache line, and half as long again as it takes C.
 *
 * <p>Sender and receiver each keep a table of recent envelopes. The tables stay equal because both see the same messages
 * in the same order. A code is negative, and holds a row of the table and how far the tag has moved since.
 */
final class HeaderCache {
    /** Not a code. */
    static final short NONE = 0;
    /** Beside more data than this, the header does not matter. */
    static final int MAX_PAYLOAD_BYTES = 64;

    private static final int ROW_BITS = 3;
    private static final int ROWS = 1 << ROW_BITS;
    private static final int MAX_TAG_STEP = (1 << (Short.SIZE - ROW_BITS - 2)) - 1;

    // A row. A new one stands for an empty message whose other numbers are 0 too.
    private static final int CONTEXT = 0;
    private static final int TAG = 1;
    private static final int TYPE = 2;
    private static final int BYTES = 3;
    private static final int COLUMNS = 4;

    private final int[] table;

    HeaderCache(int ranks) {
        this.table = new int[ranks * ROWS * COLUMNS];
    }

    /** Notes a message, and returns its code if it can have one. The receiver notes those that came without. */
    short note(int peer, int context, int tag, int type, int bytes) {
        if (bytes > MAX_PAYLOAD_BYTES) return NONE;
        short code = predict(peer, context, tag, type, bytes);
        int at = start(peer, row(context, type, bytes));
        table[at + TAG] = tag;
        if (code != NONE) return code;
        table[at + CONTEXT] = context;
        table[at + TYPE] = type;
        table[at + BYTES] = bytes;
        return NONE;
    }

    /** The code that such a message would have if it came next, or {@link #NONE}. */
    short predict(int peer, int context, int tag, int type, int bytes) {
        int row = row(context, type, bytes);
        int at = start(peer, row);
        int step = tag - table[at + TAG];
        boolean known = table[at + CONTEXT] == context && table[at + TYPE] == type && table[at + BYTES] == bytes;
        if (!known || step < -MAX_TAG_STEP || step > MAX_TAG_STEP) return NONE;
        return (short) ~((step + MAX_TAG_STEP) << ROW_BITS | row);
    }

    /** Notes a message that came with the code that was predicted for this tag. */
    void confirm(int peer, short code, int tag) {
        table[start(peer, ~code & (ROWS - 1)) + TAG] = tag;
    }

    /** Notes a message that came with a code, and gives it its envelope. */
    void expand(int peer, short code, Packet into) {
        int at = start(peer, ~code & (ROWS - 1));
        table[at + TAG] += (~code >> ROW_BITS) - MAX_TAG_STEP;
        into.setEnvelope(table[at + CONTEXT], table[at + TAG], table[at + TYPE], table[at + BYTES]);
    }

    private static int row(int context, int type, int bytes) {
        return (((context * 31 + type) * 31 + bytes) * 0x9E3779B1) >>> (Integer.SIZE - ROW_BITS);
    }

    private static int start(int peer, int row) {
        return (peer * ROWS + row) * COLUMNS;
    }
}
