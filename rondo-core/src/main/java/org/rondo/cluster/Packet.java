package org.rondo.cluster;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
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

    private final MemorySegment bytes = Arena.global().allocate(MAX_BYTES, 64);
    final Memory memory = Memory.of(bytes);
    final long address = bytes.address();

    void setMessage(int context, int tag, int type, Memory data, long offset, int length) {
        setHeader(MESSAGE, context, tag, type, length);
        Memory.copy(data, offset, memory, PAYLOAD, length);
    }

    void setNumbers(short kind, int context, int tag, int type, long size, int id, long token) {
        setHeader(kind, context, tag, type, NUMBERS_BYTES);
        bytes.set(JAVA_LONG, SIZE, size);
        bytes.set(JAVA_LONG, TOKEN, token);
        bytes.set(JAVA_INT, ID, id);
    }

    private void setHeader(short kind, int context, int tag, int type, int length) {
        bytes.set(JAVA_SHORT, KIND, kind);
        bytes.set(JAVA_SHORT, PAYLOAD_BYTES, (short) length);
        bytes.set(JAVA_INT, CONTEXT, context);
        bytes.set(JAVA_INT, TAG, tag);
        bytes.set(JAVA_INT, TYPE, type);
    }

    short kind() {
        return bytes.get(JAVA_SHORT, KIND);
    }

    int payloadBytes() {
        return bytes.get(JAVA_SHORT, PAYLOAD_BYTES);
    }

    int context() {
        return bytes.get(JAVA_INT, CONTEXT);
    }

    int tag() {
        return bytes.get(JAVA_INT, TAG);
    }

    int type() {
        return bytes.get(JAVA_INT, TYPE);
    }

    long size() {
        return bytes.get(JAVA_LONG, SIZE);
    }

    long token() {
        return bytes.get(JAVA_LONG, TOKEN);
    }

    int id() {
        return bytes.get(JAVA_INT, ID);
    }
}
