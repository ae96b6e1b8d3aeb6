package org.rondo.spi;

import org.rondo.memory.Memory;

/**
 * Moves bytes between this rank and others. A small message is eager: it is sent at once. A large one is a rendezvous:
 * it moves once it has met its receive. Messages of both kinds to one rank arrive in the order in which they were taken.
 * It knows nothing of matching and never blocks. One thread at a time uses it.
 */
public interface Transport {
    /** The largest message that is copied and sent at once. Above it, one copy beats two despite the handshake. */
    int EAGER_BYTES = 8192;

    /** Copies and sends a message of at most {@link #EAGER_BYTES}; false if there is no room now. */
    boolean trySend(int to, int context, int tag, int type, Memory data, long offset, int bytes);

    /**
     * An optional short cut past the inbox: polls one rank that often, and takes its next message if it is whole, has
     * just this envelope, and fits. Returns its size, or -1 having changed nothing.
     */
    default int tryReceive(int from, int context, int tag, int type, Memory into, int polls) {
        return -1;
    }

    /** Announces a message of any size, and sets {@code done} once it is accepted and read; false if there is no room. */
    boolean tryStartRendezvous(Transfer send);

    /** Fetches a rendezvous into {@code receive}, whose peer and size are the message's, and then sets {@code done}. */
    void accept(Transfer receive, int id, long token);

    /** Delivers some of what has arrived and advances transfers. Returns whether anything at all happened. */
    boolean poll(Inbox inbox);

    /** Asks a rank for rendezvous only, because this one holds too many that it cannot match; or lifts that. */
    void throttle(int source, boolean throttled);

    /** Whether a rank has asked for rendezvous. The answer may lag by a bounded number of messages. */
    boolean isThrottled(int to);

    /** How many ranks share this JVM's heap. */
    default int ranksPerHeap() {
        return 1;
    }

    /** New garbage-collected memory of the kind that this transport moves best. */
    Memory newBuffer(long bytes);
}
