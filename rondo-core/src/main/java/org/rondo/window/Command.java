package org.rondo.window;

import org.rondo.memory.Memory;
import org.rondo.spi.Transport;

/**
 * The message that asks a region's owner for one operation: four words, and then the data if it is small. The meaning
 * of the two arguments is given with each kind.
 */
final class Command {
    static final int HEADER_BYTES = 4 * Long.BYTES;

    /** More data than this follows in a message of its own. */
    static final int INLINE_BYTES = Transport.EAGER_BYTES - 2 * HEADER_BYTES;

    enum Kind {
        /** The length and pitch of the runs. */
        PUT("put"),
        /** The length and pitch of the runs. */
        GET("get"),
        /** The update's code, and how many bytes of the previous elements are wanted. */
        ACCUMULATE("accumulate"),
        /** The delta. */
        FETCH_AND_ADD("fetchAndAdd"),
        /** The expected and the new value. */
        COMPARE_AND_EXCHANGE("compareAndExchange"),
        /** The length of a range that should be attached. */
        LOCATE("locate"),
        LOCK("lock"),
        LOCK_SHARED("lockShared"),
        UNLOCK("unlock"),
        UNLOCK_SHARED("unlock"),
        SIGNAL("signal"),
        DEPART("close");

        private static final Kind[] BY_TAG = values();

        final String call;

        Kind(String call) {
            this.call = call;
        }

        @SuppressWarnings("EnumOrdinal") // A tag never leaves its job.
        int tag() {
            return ordinal();
        }

        boolean locks() {
            return this == LOCK || this == LOCK_SHARED;
        }

        static Kind ofTag(int tag) {
            return BY_TAG[tag];
        }
    }

    final Memory memory;

    /** Has room for that much data. */
    Command(int dataBytes) {
        this.memory = Memory.zeros(HEADER_BYTES + dataBytes);
    }

    void set(long offset, long bytes, long first, long second) {
        memory.setBits(0, Long.BYTES, offset);
        memory.setBits(Long.BYTES, Long.BYTES, bytes);
        memory.setBits(2 * Long.BYTES, Long.BYTES, first);
        memory.setBits(3 * Long.BYTES, Long.BYTES, second);
    }

    long offset() {
        return memory.getBits(0, Long.BYTES);
    }

    /** The size of the data that comes with it, or that a get asks for. */
    long bytes() {
        return memory.getBits(Long.BYTES, Long.BYTES);
    }

    long first() {
        return memory.getBits(2 * Long.BYTES, Long.BYTES);
    }

    long second() {
        return memory.getBits(3 * Long.BYTES, Long.BYTES);
    }
}
