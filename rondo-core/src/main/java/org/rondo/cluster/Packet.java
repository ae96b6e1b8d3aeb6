package org.rondo.cluster;

import org.rondo.memory.Memory;
import org.rondo.transport.Transport;

/** A buffer for one small MPI message: a header, and then a whole message of Rondo's or three numbers. */
final class Packet {
    /** All packets share one MPI tag, which keeps each sender's in order. {@link Streams} have the lesser ones. */
    static final int MPI_TAG = Streams.TAGS;

    static final short MESSAGE = 0;

    /** Announces a stream: its size, its id and a token. */
    static final short OFFER = 1;

    /** Asks for the stream with this id, on the MPI tag that is the token. */
    static final short FETCH = 2;

    static final short THROTTLE = 3;
    static final short UNTHROTTLE = 4;

    // The header is short so that, with the library's own, a few numbers still travel in one cache line.
    private static final int KIND = 0;
    private static final int PAYLOAD_BYTES = 2;
    private static final int CONTEXT = 4;
    private static final int TAG = 8;
    private static final int TYPE = 12;
    static final int PAYLOAD = 16;

    private static final int SIZE = PAYLOAD;
    private static final int TOKEN = PAYLOAD + 8;
    private static final int ID = PAYLOAD + 16;
    private static final int NUMBERS_BYTES = 20;

    static final int MAX_BYTES = PAYLOAD + Transport.EAGER_BYTES;

    final Memory memory = NativeWords.allocate(MAX_BYTES);
    final long address = memory.address();

    void setMessage(int context, int tag, int type, Memory data, long offset, int length) {
        setHeader(MESSAGE, context, tag, type, length);
        if (length == Long.BYTES) NativeWords.setLong(address + PAYLOAD, data.getLong(offset));
        else Memory.copy(data, offset, memory, PAYLOAD, length);
    }

    void copyPayloadTo(Memory into, long offset) {
        int length = payloadBytes();
        if (length == Long.BYTES) into.setLong(offset, NativeWords.getLong(address + PAYLOAD));
        else Memory.copy(memory, PAYLOAD, into, offset, length);
    }

    void setNumbers(short kind, int context, int tag, int type, long size, int id, long token) {
        setHeader(kind, context, tag, type, NUMBERS_BYTES);
        NativeWords.setLong(address + SIZE, size);
        NativeWords.setLong(address + TOKEN, token);
        NativeWords.setInt(address + ID, id);
    }

    private void setHeader(short kind, int context, int tag, int type, int length) {
        NativeWords.setShort(address + KIND, kind);
        NativeWords.setShort(address + PAYLOAD_BYTES, (short) length);
        NativeWords.setInt(address + CONTEXT, context);
        NativeWords.setInt(address + TAG, tag);
        NativeWords.setInt(address + TYPE, type);
    }

    boolean isMessage(int context, int tag, int type, long maxBytes) {
        return kind() == MESSAGE
                && context() == context
                && tag() == tag
                && type() == type
                && payloadBytes() <= maxBytes;
    }

    short kind() {
        return NativeWords.getShort(address + KIND);
    }

    int payloadBytes() {
        return NativeWords.getShort(address + PAYLOAD_BYTES);
    }

    int context() {
        return NativeWords.getInt(address + CONTEXT);
    }

    int tag() {
        return NativeWords.getInt(address + TAG);
    }

    int type() {
        return NativeWords.getInt(address + TYPE);
    }

    long size() {
        return NativeWords.getLong(address + SIZE);
    }

    long token() {
        return NativeWords.getLong(address + TOKEN);
    }

    int id() {
        return NativeWords.getInt(address + ID);
    }
}
