package org.rondo.shm;

import org.rondo.memory.Memory;
import org.rondo.memory.Words;

/**
 * The queue from one rank to another: a ring buffer of records, each one cache line, and a payload buffer for
 * payloads that do not fit their record. The reader polls the record's own stamp, which is stored last with release
 * order, so one cache miss brings flag, envelope and a small payload. Stamps count up, so nothing is ever cleared.
 */
public final class Ring {
    // Written by the reader. The writer looks only when the ring seems full.
    private static final int RECORDS_READ = 0;
    private static final int DATA_READ = 8;
    private static final int THROTTLED = 16;

    /** Written by the writer, before the first record whose payload is in that payload buffer. See {@link PayloadBuffers}. */
    private static final int DATA_ADDRESS = Words.APART;

    private static final int FIRST_RECORD = 2 * Words.APART;
    private static final int RECORD_BYTES = 64;

    // A record. Written by the writer. The first three words are pairs of ints, high and low.
    /** A number, and the stamp. The number is the size of the payload or, without one, that of a rendezvous. */
    private static final int HEAD = 0;

    /** The context, and the tag. */
    private static final int ADDRESS = 8;

    /** The kind of record, and the type. */
    private static final int CONTENT = 16;

    private static final int PAYLOAD = 24;
    static final int INLINE_BYTES = RECORD_BYTES - PAYLOAD;

    /** In place of an inline payload: where the payload ends in the endless sequence of data bytes. */
    private static final int DATA_END = 24;

    // In a record without payload.
    private static final int SIZE = 24;
    private static final int TOKEN = 32;

    /** Jobs up to this size get long rings. In larger ones, all pairs together must still fit in memory. */
    private static final int FEW_RANKS = 16;

    /** What the payload buffers from one rank to all others may take together, in a job of few ranks. */
    private static final int DATA_BYTES_PER_RANK = 4 << 20;

    /** The buffers that a rank of a large job is sure of, which take as much. */
    private static final int MOST_BUFFERS = 128;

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

    static int buffers(int ranks) {
        return Math.clamp(ranks - 1, 1, MOST_BUFFERS);
    }

    /** What the rings of a job need once every rank has sent to every other. */
    static long bytesOfJob(int ranks) {
        return (long) ranks * ((ranks - 1L) * bytes(ranks) + (long) buffers(ranks) * dataBytes(ranks));
    }

    private static long pair(int high, int low) {
        return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
    }

    private static int high(long pair) {
        return (int) (pair >> Integer.SIZE);
    }

    private static int toLines(int bytes) {
        return (bytes + RECORD_BYTES - 1) & -RECORD_BYTES;
    }

    /** The sender's end of a ring. */
    public static final class Writer {
        private final PayloadBuffers buffers;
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

        public Writer(PayloadBuffers buffers) {
            LocalMemory local = buffers.local();
            int ranks = local.control().ranks();
            this.buffers = buffers;
            this.memory = local.allocateBlock(bytes(ranks));
            this.words = new Words(memory);
            this.records = Ring.records(ranks);
            this.dataBytes = dataBytes(ranks);
            this.recordLimit = records;
        }

        public long address() {
            return memory.address();
        }

        /** Writes a record with a payload of at most a quarter of the payload buffer; false if there is no room. */
        public boolean tryWrite(int kind, int context, int tag, int type, Memory payload, long offset, int bytes) {
            if (!hasRecord()) return false;
            int record = record();
            if (bytes == Long.BYTES) words.setLong(record + PAYLOAD, payload.getLong(offset));
            else if (bytes <= INLINE_BYTES) Memory.copy(payload, offset, memory, record + PAYLOAD, bytes);
            else if (!tryWriteData(record, payload, offset, bytes)) return false;
            publish(record, kind, context, tag, type, bytes);
            return true;
        }

        /** Writes a record without payload; false if there is no room. */
        public boolean tryWrite(int kind, int context, int tag, int type, int id, long size, long token) {
            if (!hasRecord()) return false;
            int record = record();
            words.setLong(record + SIZE, size);
            words.setLong(record + TOKEN, token);
            publish(record, kind, context, tag, type, id);
            return true;
        }

        boolean hasRecord() {
            return written < recordLimit || lookForRecord();
        }

        private boolean lookForRecord() {
            recordLimit = words.getLongAcquire(RECORDS_READ) + records;
            throttled = words.getIntAcquire(THROTTLED) != 0;
            return written < recordLimit;
        }

        /** The reader's line is fetched once a lap, unless it has asked for rendezvous. */
        boolean isThrottled() {
            return throttled && (throttled = words.getIntAcquire(THROTTLED) != 0);
        }

        private int record() {
            return FIRST_RECORD + ((int) written & (records - 1)) * RECORD_BYTES;
        }

        private boolean tryWriteData(int record, Memory payload, long offset, int bytes) {
            int length = toLines(bytes);
            long start = dataWritten;
            int untilEnd = dataBytes - ((int) start & (dataBytes - 1));
            if (length > untilEnd) start += untilEnd;
            if (start + length > dataLimit && !hasData(start + length)) return false;
            Memory.copy(payload, offset, data, start & (dataBytes - 1), bytes);
            dataWritten = start + length;
            words.setLong(record + DATA_END, dataWritten);
            return true;
        }

        private boolean hasData(long end) {
            if (data.size() == 0) {
                data = buffers.take(this);
                if (data.size() == 0) return false;
                words.setLong(DATA_ADDRESS, data.address());
            }
            dataLimit = words.getLongAcquire(DATA_READ) + dataBytes;
            return end <= dataLimit;
        }

        /** Gives up the payload buffer if the reader is done with it, and otherwise returns {@link Memory#EMPTY}. */
        Memory yieldBuffer() {
            if (words.getLongAcquire(DATA_READ) != dataWritten) return Memory.EMPTY;
            Memory buffer = data;
            data = Memory.EMPTY;
            dataLimit = 0;
            return buffer;
        }

        private void publish(int record, int kind, int context, int tag, int type, int number) {
            words.setLong(record + ADDRESS, pair(context, tag));
            words.setLong(record + CONTENT, pair(kind, type));
            words.setLongRelease(record + HEAD, pair(number, (int) ++written));
        }
    }

    /** The receiver's end of a ring: a cursor on its next record. */
    public static final class Reader {
        private final LocalMemory local;
        private final Memory memory;
        private final Words words;
        private final int records;
        private final int dataBytes;
        private final boolean buffersMove;
        private Memory data = Memory.EMPTY;
        private long read;
        private long head;
        private int record = FIRST_RECORD;

        public Reader(LocalMemory local, long address) {
            int ranks = local.control().ranks();
            this.local = local;
            this.memory = local.view(address, bytes(ranks));
            this.words = new Words(memory);
            this.records = Ring.records(ranks);
            this.dataBytes = dataBytes(ranks);
            this.buffersMove = buffers(ranks) < ranks - 1;
        }

        /** The other accessors are valid only once this is true. */
        public boolean hasRecord() {
            head = words.getLongAcquire(record + HEAD);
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
            return words.getLong(record + ADDRESS) == pair(context, tag)
                    && words.getLong(record + CONTENT) == pair(kind, type);
        }

        void copyPayload(Memory into, int bytes) {
            if (bytes == Long.BYTES) into.setLong(0, words.getLong(record + PAYLOAD));
            else Memory.copy(payload(bytes), payloadOffset(bytes), into, 0, bytes);
        }

        public int kind() {
            return high(words.getLong(record + CONTENT));
        }

        public int context() {
            return high(words.getLong(record + ADDRESS));
        }

        public int tag() {
            return (int) words.getLong(record + ADDRESS);
        }

        public int type() {
            return (int) words.getLong(record + CONTENT);
        }

        /** The size of the payload or, in a record without one, the number of a rendezvous. */
        public int number() {
            return high(head);
        }

        public long size() {
            return words.getLong(record + SIZE);
        }

        public long token() {
            return words.getLong(record + TOKEN);
        }

        public Memory payload(int bytes) {
            if (bytes <= INLINE_BYTES) return memory;
            if (data.size() == 0 || buffersMove) {
                long address = words.getLong(DATA_ADDRESS);
                if (address != data.address()) data = local.view(address, dataBytes);
            }
            return data;
        }

        public long payloadOffset(int bytes) {
            if (bytes <= INLINE_BYTES) return (long) record + PAYLOAD;
            return (words.getLong(record + DATA_END) - toLines(bytes)) & (dataBytes - 1);
        }

        /** Gives the record and its payload, if any, back. Returns whether a writer that waits for room should hear. */
        public boolean advance(int payloadBytes) {
            if (payloadBytes > INLINE_BYTES) {
                words.setLongRelease(DATA_READ, words.getLong(record + DATA_END));
            }
            words.setLongRelease(RECORDS_READ, ++read);
            record = FIRST_RECORD + ((int) read & (records - 1)) * RECORD_BYTES;
            return payloadBytes > INLINE_BYTES || (read & (records / 2 - 1)) == 0;
        }

        void throttle(boolean throttled) {
            words.setIntRelease(THROTTLED, throttled ? 1 : 0);
        }
    }
}
