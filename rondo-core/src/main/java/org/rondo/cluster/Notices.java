package org.rondo.cluster;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Carries {@link Notice}s. Any thread may post them; the sentinel, which makes this object, does all the rest. */
final class Notices {
    private static final int EVERYONE = -1;

    /** A library may take one message off the network per call, and a notice can be behind many. */
    private static final int TESTS_PER_POLL = 8;

    private record Outgoing(int to, Notice notice) {}

    private final World world;
    private final Thread sentinel = Thread.currentThread();
    private final Queue<Outgoing> outgoing = new ConcurrentLinkedQueue<>();
    private final Pending sends = new Pending();
    private final MpiRequest send = new MpiRequest();
    private final AnyReceive receive;
    private final MemorySegment incoming = Arena.global().allocate(Notice.MAX_BYTES);

    Notices(World world) {
        this.world = world;
        this.receive = new AnyReceive(world.probesFirst(), world.noticeComm(), 0, incoming.address(), Notice.MAX_BYTES);
        receive.start();
    }

    void post(int to, Notice notice) {
        outgoing.add(new Outgoing(to, notice));
        LockSupport.unpark(sentinel);
    }

    /** This rank gets it too. */
    void postToAll(Notice notice) {
        post(EVERYONE, notice);
    }

    /** Sends what was posted, and hands over what has come. It keeps the library's other traffic moving too. */
    void poll(Consumer<Notice> reader) {
        for (Outgoing next = outgoing.poll(); next != null; next = outgoing.poll()) {
            if (next.to != world.rank()) transmit(next);
            if (next.to == world.rank() || next.to == EVERYONE) reader.accept(next.notice);
        }
        sends.poll();
        for (int idle = 0; idle < TESTS_PER_POLL; idle++) {
            if (!receive.test(1)) continue;
            Notice notice;
            try {
                notice = Notice.read(incoming.asByteBuffer());
            } finally {
                receive.start();
            }
            reader.accept(notice);
            idle = 0;
        }
    }

    /** A rank sends few notices in its life, so their memory is never freed. */
    private void transmit(Outgoing next) {
        byte[] encoded = new byte[Notice.MAX_BYTES];
        int bytes = next.notice.write(ByteBuffer.wrap(encoded));
        MemorySegment data = Arena.global().allocate(bytes);
        MemorySegment.copy(encoded, 0, data, JAVA_BYTE, 0, bytes);
        for (int to = 0; to < world.size(); to++) {
            if (to == world.rank() || (next.to != EVERYONE && next.to != to)) continue;
            Mpi.startSend(false, data.address(), bytes, to, 0, world.noticeComm(), send.address());
            sends.add(send, () -> {});
        }
    }

    boolean isSending() {
        return !outgoing.isEmpty() || !sends.isEmpty();
    }

    void close() {
        receive.cancel();
    }
}
