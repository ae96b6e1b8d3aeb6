package org.rondo.spi;

import org.jspecify.annotations.Nullable;

/** Carries what supervises a job, apart from its programs' traffic and in each sender's order. One thread uses it. */
public interface ControlChannel {
    /** It does not wait. */
    void send(int to, byte[] message);

    /** The next message, if one has come. It also keeps those that were sent moving. */
    byte @Nullable [] poll();

    /** Collective. It returns once all that was sent has arrived, and drops what this rank has not read. */
    void close();
}
