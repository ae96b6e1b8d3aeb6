package org.rondo.shared;

import org.rondo.memory.Memory;

/** The receiver's end of a {@link Ring}: a cursor on its next record. */
public final class RingReader {
    private final Fabric fabric;
    private final Memory memory;
    private final Words words;
    private final int records;
    private final int dataBytes;
    private Memory data = Memory.EMPTY;
    private long read;
    private int record = Ring.FIRST_RECORD;

    public RingReader(Fabric fabric, long address) {
        int ranks = fabric.control().ranks();
        this.fabric = fabric;
        this.memory = fabric.view(address, Ring.bytes(ranks));
        this.words = new Words(memory);
        this.records = Ring.records(ranks);
        this.dataBytes = Ring.dataBytes(ranks);
    }

    /** The other accessors are valid only once this is true. */
    public boolean hasRecord() {
        return words.getIntAcquire(record + Ring.STAMP) == (int) (read + 1);
    }

    public int kind() {
        return words.getInt(record + Ring.KIND);
    }

    public int context() {
        return words.getInt(record + Ring.CONTEXT);
    }

    public int tag() {
        return words.getInt(record + Ring.TAG);
    }

    public int type() {
        return words.getInt(record + Ring.TYPE);
    }

    /** The size of the payload or, in a record without one, the number of an offer. */
    public int number() {
        return words.getInt(record + Ring.NUMBER);
    }

    public long size() {
        return words.getLong(record + Ring.SIZE);
    }

    public long token() {
        return words.getLong(record + Ring.TOKEN);
    }

    public Memory payload(int bytes) {
        if (bytes <= Ring.INLINE_BYTES) return memory;
        if (data.size() == 0) data = fabric.view(words.getLong(Ring.DATA_ADDRESS), dataBytes);
        return data;
    }

    public long payloadOffset(int bytes) {
        if (bytes <= Ring.INLINE_BYTES) return (long) record + Ring.PAYLOAD;
        return (words.getLong(record + Ring.DATA_END) - Ring.toLines(bytes)) & (dataBytes - 1);
    }

    /** Gives the record and its payload, if any, back to the writer. */
    public void advance(int payloadBytes) {
        if (payloadBytes > Ring.INLINE_BYTES) {
            words.setLongRelease(Ring.DATA_READ, words.getLong(record + Ring.DATA_END));
        }
        words.setLongRelease(Ring.RECORDS_READ, ++read);
        record = Ring.FIRST_RECORD + ((int) read & (records - 1)) * Ring.RECORD_BYTES;
    }

    void throttle(boolean throttled) {
        words.setIntRelease(Ring.THROTTLED, throttled ? 1 : 0);
    }
}
