package org.rondo.shared;

import org.rondo.memory.Memory;

/** The receiver's end of a {@link Ring}: a cursor on its next record. */
public final class RingReader {
    private final Fabric fabric;
    private final Memory memory;
    private final Words words;
    private final int records;
    private final int dataBytes;
    private final boolean circlesMove;
    private Memory data = Memory.EMPTY;
    private long read;
    private long head;
    private int record = Ring.FIRST_RECORD;

    public RingReader(Fabric fabric, long address) {
        int ranks = fabric.control().ranks();
        this.fabric = fabric;
        this.memory = fabric.view(address, Ring.bytes(ranks));
        this.words = new Words(memory);
        this.records = Ring.records(ranks);
        this.dataBytes = Ring.dataBytes(ranks);
        this.circlesMove = Ring.circles(ranks) < ranks - 1;
    }

    /** The other accessors are valid only once this is true. */
    public boolean hasRecord() {
        head = words.getLongAcquire(record + Ring.HEAD);
        return (int) head == (int) read + 1;
    }

    /** Polls as fast as it can, since even a spin-wait hint would add a fifth to the time of a small message. */
    boolean awaitRecord(int polls) {
        for (int poll = 0; poll < polls; poll++) {
            if (hasRecord()) return true;
        }
        return false;
    }

    boolean is(int kind, int context, int tag, int type) {
        return words.getLong(record + Ring.ADDRESS) == Ring.pair(context, tag)
                && words.getLong(record + Ring.CONTENT) == Ring.pair(kind, type);
    }

    void copyPayload(Memory into, int bytes) {
        if (bytes == Long.BYTES) into.setLong(0, words.getLong(record + Ring.PAYLOAD));
        else Memory.copy(payload(bytes), payloadOffset(bytes), into, 0, bytes);
    }

    public int kind() {
        return Ring.high(words.getLong(record + Ring.CONTENT));
    }

    public int context() {
        return Ring.high(words.getLong(record + Ring.ADDRESS));
    }

    public int tag() {
        return (int) words.getLong(record + Ring.ADDRESS);
    }

    public int type() {
        return (int) words.getLong(record + Ring.CONTENT);
    }

    /** The size of the payload or, in a record without one, the number of an offer. */
    public int number() {
        return Ring.high(head);
    }

    public long size() {
        return words.getLong(record + Ring.SIZE);
    }

    public long token() {
        return words.getLong(record + Ring.TOKEN);
    }

    public Memory payload(int bytes) {
        if (bytes <= Ring.INLINE_BYTES) return memory;
        if (data.size() == 0 || circlesMove) {
            long address = words.getLong(Ring.DATA_ADDRESS);
            if (address != data.address()) data = fabric.view(address, dataBytes);
        }
        return data;
    }

    public long payloadOffset(int bytes) {
        if (bytes <= Ring.INLINE_BYTES) return (long) record + Ring.PAYLOAD;
        return (words.getLong(record + Ring.DATA_END) - Ring.toLines(bytes)) & (dataBytes - 1);
    }

    /** Gives the record and its payload, if any, back. Returns whether a writer that waits for room should hear. */
    public boolean advance(int payloadBytes) {
        if (payloadBytes > Ring.INLINE_BYTES) {
            words.setLongRelease(Ring.DATA_READ, words.getLong(record + Ring.DATA_END));
        }
        words.setLongRelease(Ring.RECORDS_READ, ++read);
        record = Ring.FIRST_RECORD + ((int) read & (records - 1)) * Ring.RECORD_BYTES;
        return payloadBytes > Ring.INLINE_BYTES || (read & (records / 2 - 1)) == 0;
    }

    void throttle(boolean throttled) {
        words.setIntRelease(Ring.THROTTLED, throttled ? 1 : 0);
    }
}
