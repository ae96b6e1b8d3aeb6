package org.rondo.mpi;

import org.rondo.memory.Memory;
import org.rondo.spi.Transport;

/**
 * A buffer for one small MPI message: a header, and then a whole message of Rondo's or three numbers. In place of
 * a message's header there may be a code of {@link HeaderCache}.
 */
final class Packet {
    /** All packets share one MPI tag, which keeps each sender's in order. {@link Streams} have the lesser ones. */
    static final int MPI_TAG = Streams.TAGS;

    static final short MESSAGE = 0;

    /** Announces a stream: its size, its id and a token. */
    static final short REQUEST_TO_SEND = 1;

    /** Asks for the stream with this id, on the MPI tag that is the token. */
    static final short CLEAR_TO_SEND = 2;

    static final short THROTTLE = 3;
    static final short UNTHROTTLE = 4;

    private static final int KIND_OR_CODE = 0;
    private static final int PAYLOAD_BYTES = 2;
    private static final int CONTEXT = 4;
    private static final int TAG = 8;
    private static final int TYPE = 12;
    private static final int PAYLOAD = 16;
    private static final int PAYLOAD_AFTER_CODE = 2;
    private static final int SIZE = PAYLOAD;
    private static final int TOKEN = PAYLOAD + 8;
    private static final int ID = PAYLOAD + 16;
    private static final int NUMBERS_BYTES = 20;

    static final int MAX_BYTES = PAYLOAD + Transport.EAGER_BYTES;

    final Memory memory = NativeWords.allocate(MAX_BYTES);
    final long address = memory.address();

    private short kind;
    private int context;
    private int tag;
    private int type;
    private int payloadOffset;
    private int payloadBytes;

    /** The code may be {@link HeaderCache#NONE}. */
    void setMessage(short code, int context, int tag, int type, Memory data, long offset, int length) {
        if (code == HeaderCache.NONE) {
            setHeader(MESSAGE, context, tag, type, length);
        } else {
            NativeWords.setShort(address + KIND_OR_CODE, code);
            payloadOffset = PAYLOAD_AFTER_CODE;
            payloadBytes = length;
        }
        if (length == Long.BYTES) NativeWords.setLong(address + payloadOffset, data.getLong(offset));
        else Memory.copy(data, offset, memory, payloadOffset, length);
    }

    void setNumbers(short kind, int context, int tag, int type, long size, int id, long token) {
        setHeader(kind, context, tag, type, NUMBERS_BYTES);
        NativeWords.setLong(address + SIZE, size);
        NativeWords.setLong(address + TOKEN, token);
        NativeWords.setInt(address + ID, id);
    }

    private void setHeader(short kind, int context, int tag, int type, int length) {
        NativeWords.setShort(address + KIND_OR_CODE, kind);
        NativeWords.setShort(address + PAYLOAD_BYTES, (short) length);
        NativeWords.setInt(address + CONTEXT, context);
        NativeWords.setInt(address + TAG, tag);
        NativeWords.setInt(address + TYPE, type);
        payloadOffset = PAYLOAD;
        payloadBytes = length;
    }

    /** How much of the buffer must be sent. */
    int bytes() {
        return payloadOffset + payloadBytes;
    }

    /** Reads the header of a packet that has come, for the accessors below. To be called once, in order of arrival. */
    void open(int source, HeaderCache headers) {
        short first = NativeWords.getShort(address + KIND_OR_CODE);
        if (first < 0) {
            kind = MESSAGE;
            payloadOffset = PAYLOAD_AFTER_CODE;
            headers.expand(source, first, this);
            return;
        }
        kind = first;
        payloadOffset = PAYLOAD;
        setEnvelope(
                NativeWords.getInt(address + CONTEXT),
                NativeWords.getInt(address + TAG),
                NativeWords.getInt(address + TYPE),
                NativeWords.getShort(address + PAYLOAD_BYTES));
        if (kind == MESSAGE) headers.note(source, context, tag, type, payloadBytes);
    }

    void setEnvelope(int context, int tag, int type, int payloadBytes) {
        this.context = context;
        this.tag = tag;
        this.type = type;
        this.payloadBytes = payloadBytes;
    }

    boolean isMessage(int context, int tag, int type, long maxBytes) {
        return kind == MESSAGE
                && this.context == context
                && this.tag == tag
                && this.type == type
                && payloadBytes <= maxBytes;
    }

    void copyPayloadTo(Memory into) {
        copy(payloadOffset, into, payloadBytes);
    }

    /** Copies the payload if the packet, which is not yet open, has this code. */
    boolean copyIfCoded(short code, Memory into, int bytes) {
        if (NativeWords.getShort(address + KIND_OR_CODE) != code) return false;
        copy(PAYLOAD_AFTER_CODE, into, bytes);
        return true;
    }

    private void copy(int offset, Memory into, int bytes) {
        if (bytes == Long.BYTES) into.setLong(0, NativeWords.getLong(address + offset));
        else Memory.copy(memory, offset, into, 0, bytes);
    }

    short kind() {
        return kind;
    }

    int payloadOffset() {
        return payloadOffset;
    }

    int payloadBytes() {
        return payloadBytes;
    }

    int context() {
        return context;
    }

    int tag() {
        return tag;
    }

    int type() {
        return type;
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
