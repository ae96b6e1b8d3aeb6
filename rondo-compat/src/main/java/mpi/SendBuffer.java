package mpi;

import java.util.ArrayDeque;
import java.util.List;
import org.rondo.Request;
import org.rondo.Team;

/**
 * Lets a standard send return without its receive up to the size at which MPJ Express does.
 *
 * <p>Leaving a large message behind costs a copy, and it moves only slowly while its sender computes. The sender
 * therefore waits a while first, and ever less if that proves vain.
 */
final class SendBuffer {
    /** The core buffers messages up to this size itself. */
    static final int MIN_BYTES = 8 << 10;

    static final int MAX_BYTES = 128 << 10;

    /** Beyond this, a sender that runs ahead waits as it would without the buffer. */
    private static final int MAX_HELD = (256 << 20) / MAX_BYTES;

    private static final long SPIN_NANOS = 10_000;

    /** Longer than a receiver that is ready takes. */
    private static final long MIN_PATIENCE_NANOS = 50_000;

    private static final ArrayDeque<Request> held = new ArrayDeque<>();
    private static long patienceNanos = 100_000_000;

    private SendBuffer() {}

    /** Returns whether the send is complete. If not, it stays under way, and its data must not change. */
    @SuppressWarnings("ThreadPriorityCheck") // Yielding is for speed; no result depends on it.
    static boolean linger(Team team, Request send) {
        for (long start = System.nanoTime(); !send.test(); ) {
            long waited = System.nanoTime() - start;
            // The receiver may be waiting for this very core.
            if (waited > SPIN_NANOS) Thread.yield();
            if (waited < MIN_PATIENCE_NANOS) continue;
            // A message for this rank suggests that the ranks all send before they receive.
            if (team.tryProbe(Team.ANY_SOURCE, Team.ANY_TAG).isPresent()) return !hold(send);
            if (waited > patienceNanos) {
                patienceNanos /= 2;
                return !hold(send);
            }
        }
        return true;
    }

    /** The end of a run completes its sends. */
    static void forget() {
        held.clear();
    }

    private static boolean hold(Request send) {
        // A test may let other threads in, which change the queue.
        for (Request first = held.peek(); first != null && first.test(); first = held.peek()) held.remove(first);
        if (held.size() >= MAX_HELD) {
            for (Request older : List.copyOf(held)) {
                if (older.test()) held.remove(older);
            }
        }
        if (held.size() < MAX_HELD) return held.add(send);
        send.await();
        return false;
    }
}
