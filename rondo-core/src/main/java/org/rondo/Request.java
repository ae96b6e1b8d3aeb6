package org.rondo;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.rondo.runtime.RequestArrays;
import org.rondo.runtime.RequestState;

/**
 * A send, receive, collective, put or get that is under way. It keeps its spans alive, and they must not be touched until it is
 * complete. It advances while its rank computes too, though more slowly than while a thread waits.
 *
 * <p>Any number of threads may use it at once.
 */
public final class Request {
    private static final RequestArrays<Request> ARRAYS = new RequestArrays<>() {
        @Override
        protected RequestState stateOf(Request request) {
            return request.state;
        }
    };

    final RequestState state;

    Request(RequestState state) {
        this.state = state;
    }

    /**
     * Waits until this request is complete. It may be called again.
     *
     * @return what the message was
     */
    public Status await() {
        return Status.of(state.await());
    }

    /**
     * Waits until this request is complete, but no longer than a limit. The request then goes on, and may be awaited again
     * or cancelled. A rank that waits so is never reported as deadlocked.
     *
     * @param limit how long to wait; with zero or less, it only looks
     * @return what the message was, if this request is complete in time
     */
    public Optional<Status> await(Duration limit) {
        long nanos = Math.clamp(TimeUnit.NANOSECONDS.convert(limit), 0, Long.MAX_VALUE - 1);
        return state.await(nanos) ? Optional.of(await()) : Optional.empty();
    }

    /** {@return whether this request is complete} It advances the rank's traffic, and does not wait. */
    public boolean test() {
        return state.test();
    }

    /**
     * Withdraws a receive that has not met its message, which completes it. Any other request goes on.
     *
     * @return whether this request is now cancelled
     */
    public boolean cancel() {
        return state.cancel();
    }

    /**
     * Waits until all the requests are complete.
     *
     * @param requests requests of this rank; null entries are skipped
     */
    public static void awaitAll(@Nullable Request... requests) {
        ARRAYS.awaitAll(requests);
    }

    /**
     * Waits until one more of the requests is complete. Those that were awaited before, here or elsewhere, are skipped,
     * so repeated calls with one array return each index once.
     *
     * @param requests requests of this rank; null entries are skipped
     * @return the index of a complete request, or -1 if none is left to wait for
     */
    public static int awaitAny(@Nullable Request... requests) {
        return ARRAYS.any(requests, true);
    }

    /**
     * Like {@link #awaitAny}, but it does not wait. It advances the rank's traffic, and the request that it returns counts
     * as awaited.
     *
     * @param requests requests of this rank; null entries are skipped
     * @return the index of a complete request; -1 if none is complete yet, and also if all have been awaited, so a loop
     *     must count those that it has seen
     */
    public static int testAny(@Nullable Request... requests) {
        return ARRAYS.any(requests, false);
    }

    @Override
    public String toString() {
        return "Request[" + state.toString(Status::of) + "]";
    }
}
