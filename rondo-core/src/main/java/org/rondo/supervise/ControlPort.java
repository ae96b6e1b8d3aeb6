package org.rondo.supervise;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.rondo.spi.ControlChannel;

/** A rank's end of the control channel. Any thread may post; the watchdog, which makes this object, does the rest. */
public final class ControlPort {
    /** After a message, more are likely, and a library may need several calls to connect to a peer. */
    private static final long ACTIVE_NANOS = 30_000_000;

    private record Outgoing(int to, ControlMessage message) {}

    private final Thread watchdog = Thread.currentThread();
    private final Queue<Outgoing> outgoing = new ConcurrentLinkedQueue<>();
    private final ControlChannel channel;
    private final int rank;
    private long lastUse = System.nanoTime() - ACTIVE_NANOS;

    public ControlPort(ControlChannel channel, int rank) {
        this.channel = channel;
        this.rank = rank;
    }

    void post(int to, ControlMessage.Kind kind, byte... body) {
        post(to, new ControlMessage(kind, rank, body));
    }

    void post(int to, ControlMessage message) {
        outgoing.add(new Outgoing(to, message));
        LockSupport.unpark(watchdog);
    }

    /** Sends what was posted, and returns the next message for this rank, if one has come. */
    @Nullable
    ControlMessage poll() {
        for (Outgoing next = outgoing.poll(); next != null; next = outgoing.poll()) {
            if (next.to == rank) return next.message;
            channel.send(next.to, used(next.message).encode());
        }
        byte[] received = channel.poll();
        return received == null ? null : used(ControlMessage.decode(received));
    }

    private ControlMessage used(ControlMessage message) {
        boolean routine = message.kind() == ControlMessage.Kind.PING || message.kind() == ControlMessage.Kind.PONG;
        if (!routine) lastUse = System.nanoTime();
        return message;
    }

    /** Whether the next poll should come soon. */
    boolean isActive() {
        return System.nanoTime() - lastUse < ACTIVE_NANOS;
    }

    boolean hasUnsent() {
        return !outgoing.isEmpty();
    }
}
