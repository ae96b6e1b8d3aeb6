package org.rondo.spi;

import org.rondo.memory.Memory;

/** Takes what a transport brings, in each sender's order. It may call {@link Transport#accept}, but never polls. */
public interface Inbox {
    /** About how many messages the rank waits for, beside that of a blocking call. */
    int waitingReceives();
    /** A whole message, whose payload is valid only during the call. */
    void onMessage(int source, int context, int tag, int type, Memory payload, long offset, int bytes);

    /** A message that stays with its sender until it is accepted. {@code id} and {@code token} are the transport's. */
    void onRendezvous(int source, int context, int tag, int type, long bytes, int id, long token);
}
