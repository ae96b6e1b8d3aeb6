package org.rondo.mpi;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.ByteArrayOutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rondo.spi.ControlChannel;
import org.rondo.spi.Naps;

/**
 * Carries control messages in fragments. They are sent in synchronous mode, so that {@link #close} can tell when none is
 * left in the library. The thread that makes it uses it.
 */
public final class MpiControlChannel implements ControlChannel {
    private static final int TAG = 0;
    private static final int FRAGMENT_BYTES = 16 << 10;

    /** A fragment starts with the number of its message's bytes that are in it or follow it. */
    private static final int HEADER_BYTES = Integer.BYTES;

    /** A library may take one message off the network per call, and a control message can be behind many. */
    private static final int TESTS_PER_POLL = 8;

    private final long comm;
    private final Pending sends = new Pending();
    private final MpiRequest request = new MpiRequest();
    private final MemorySegment incoming = Arena.global().allocate(HEADER_BYTES + FRAGMENT_BYTES, Integer.BYTES);
    private final AnyReceive receive;
    private final Map<Integer, ByteArrayOutputStream> unfinished = new HashMap<>();

    public MpiControlChannel(World world) {
        this.comm = world.controlComm();
        this.receive = new AnyReceive(world.probesFirst(), comm, TAG, incoming.address(), (int) incoming.byteSize());
        receive.start();
    }

    @Override
    @SuppressWarnings("MustBeClosedChecker") // The end of the send closes it.
    public void send(int to, byte[] message) {
        for (int done = 0; done < message.length; done += FRAGMENT_BYTES) {
            int bytes = Math.min(FRAGMENT_BYTES, message.length - done);
            Arena arena = Arena.ofConfined();
            MemorySegment fragment = arena.allocate(HEADER_BYTES + bytes, Integer.BYTES);
            fragment.set(JAVA_INT, 0, message.length - done);
            MemorySegment.copy(message, done, fragment, JAVA_BYTE, HEADER_BYTES, bytes);
            Mpi.startSend(true, fragment.address(), fragment.byteSize(), to, TAG, comm, request.address());
            sends.add(request, arena::close);
        }
    }

    @Override
    public byte @Nullable [] poll() {
        sends.poll();
        while (receive.test(TESTS_PER_POLL)) {
            int source = receive.source();
            int left = incoming.get(JAVA_INT, 0);
            ByteArrayOutputStream message;
            try {
                message = unfinished.computeIfAbsent(source, _ -> new ByteArrayOutputStream());
                message.writeBytes(incoming.asSlice(HEADER_BYTES, Math.min(left, FRAGMENT_BYTES))
                        .toArray(JAVA_BYTE));
            } finally {
                receive.start();
            }
            if (left > FRAGMENT_BYTES) continue;
            unfinished.remove(source);
            return message.toByteArray();
        }
        return null;
    }

    @Override
    public void close() {
        while (!sends.isEmpty()) drop();
        Mpi.call("MPI_Ibarrier", comm, request.address());
        while (!request.test()) drop();
        receive.cancel();
    }

    private void drop() {
        if (poll() == null) Naps.take(Naps.LONGEST_NANOS / 4);
    }
}
