package org.rondo.shared;

import org.rondo.memory.Memory;

/** The sender's end of a {@link Ring}. */
public final class RingWriter {
    private final Circles circles;
    private final Memory memory;
    private final Words words;
    private final int records;
    private final int dataBytes;
    private Memory data = Memory.EMPTY;
    private long written;
    private long recordLimit;
    private long dataWritten;
    private long dataLimit;
    private boolean throttled;

    public RingWriter(Circles circles) {
        Fabric fabric = circles.fabric();
        int ranks = fabric.control().ranks();
        this.circles = circles;
        this.memory = fabric.allocateBlock(Ring.bytes(ranks));
        this.words = new Words(memory);
        this.records = Ring.records(ranks);
        this.dataBytes = Ring.dataBytes(ranks);
        this.recordLimit = records;
    }

    public long address() {
        return memory.address();
    }

    /** Writes a record with a payload of at most a quarter of the circle of bytes; false if there is no room. */
    public boolean tryWrite(int kind, int context, int tag, int type, Memory payload, long offset, int bytes) {
        if (!hasRecord()) return false;
        int record = record();
        if (bytes == Long.BYTES) words.setLong(record + Ring.PAYLOAD, payload.getLong(offset));
        else if (bytes <= Ring.INLINE_BYTES) Memory.copy(payload, offset, memory, record + Ring.PAYLOAD, bytes);
        else if (!tryWriteData(record, payload, offset, bytes)) return false;
        publish(record, kind, context, tag, type, bytes);
        return true;
    }

    /** Writes a record without payload; false if there is no room. */
    public boolean tryWrite(int kind, int context, int tag, int type, int id, long size, long token) {
        if (!hasRecord()) return false;
        int record = record();
        words.setLong(record + Ring.SIZE, size);
        words.setLong(record + Ring.TOKEN, token);
        publish(record, kind, context, tag, type, id);
        return true;
    }

    boolean hasRecord() {
        return written < recordLimit || lookForRecord();
    }

    private boolean lookForRecord() {
        recordLimit = words.getLongAcquire(Ring.RECORDS_READ) + records;
        throttled = words.getIntAcquire(Ring.THROTTLED) != 0;
        return written < recordLimit;
    }

    /** The reader's line is fetched once a lap, unless it has asked for offers. */
    boolean isThrottled() {
        return throttled && (throttled = words.getIntAcquire(Ring.THROTTLED) != 0);
    }

    private int record() {
        return Ring.FIRST_RECORD + ((int) written & (records - 1)) * Ring.RECORD_BYTES;
    }

    private boolean tryWriteData(int record, Memory payload, long offset, int bytes) {
        int length = Ring.toLines(bytes);
        long start = dataWritten;
        int untilEnd = dataBytes - ((int) start & (dataBytes - 1));
        if (length > untilEnd) start += untilEnd;
        if (start + length > dataLimit && !hasData(start + length)) return false;
        Memory.copy(payload, offset, data, start & (dataBytes - 1), bytes);
        dataWritten = start + length;
        words.setLong(record + Ring.DATA_END, dataWritten);
        return true;
    }

    private boolean hasData(long end) {
        if (data.size() == 0) {
            data = circles.take(this);
            if (data.size() == 0) return false;
            words.setLong(Ring.DATA_ADDRESS, data.address());
        }
        dataLimit = words.getLongAcquire(Ring.DATA_READ) + dataBytes;
        return end <= dataLimit;
    }

    /** Gives up the circle of bytes if the reader is done with it, and otherwise returns {@link Memory#EMPTY}. */
    Memory yieldCircle() {
        if (words.getLongAcquire(Ring.DATA_READ) != dataWritten) return Memory.EMPTY;
        Memory circle = data;
        data = Memory.EMPTY;
        dataLimit = 0;
        return circle;
    }

    private void publish(int record, int kind, int context, int tag, int type, int number) {
        words.setLong(record + Ring.ADDRESS, Ring.pair(context, tag));
        words.setLong(record + Ring.CONTENT, Ring.pair(kind, type));
        words.setLongRelease(record + Ring.HEAD, Ring.pair(number, (int) ++written));
    }
}
