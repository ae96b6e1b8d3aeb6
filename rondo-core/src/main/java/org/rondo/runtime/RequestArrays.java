package org.rondo.runtime;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.Awaited;
import org.rondo.fault.Wait;
import org.rondo.matching.Choices;
import org.rondo.matching.Group;
import org.rondo.trace.Activity;

/**
 * The calls on many requests at once. Null entries are skipped.
 *
 * @param <R> the API's class of requests
 */
public abstract class RequestArrays<R> {
    /** The index of no request. */
    private static final int NONE = -1;

    private static final int MAX_DESCRIBED = 4;

    protected abstract RequestState stateOf(R request);

    public final void awaitAll(@Nullable R[] requests) {
        Run held = null;
        try {
            for (R entry : requests) {
                if (entry == null) continue;
                RequestState request = stateOf(entry);
                if (held == null && request.hold()) held = request.run;
                // One hold serves all the requests of a rank.
                if (request.run.equals(held)) request.settle(true, Awaited.FOR_EVER);
                else request.await();
            }
        } finally {
            if (held != null) held.close();
        }
    }

    /** Claims a complete request that nobody has awaited, and returns its index. */
    public final int any(@Nullable R[] requests, boolean waits) {
        Activity activity = waits ? Activity.AWAIT_ANY : Activity.TEST_ANY;
        Run run = null;
        for (int i = 0; i < requests.length; i++) {
            RequestState request = unawaited(requests[i]);
            if (request == null) continue;
            if (request.run.choices != null && !request.run.hasLeft())
                return choose(request.run, request.run.choices, activity, requests);
            if (request.isDone() && request.claim(activity)) return i;
            if (run != null && !run.equals(request.run)) throw differentRanks();
            run = request.run;
        }
        if (run == null) return NONE;
        try (var _ = run.hold()) {
            // Another thread may have awaited the last of them before this one had its hold.
            if (allAwaited(requests)) return NONE;
            return advance(run, activity, requests) ? any(requests, waits) : NONE;
        }
    }

    /** {@link #any} under a seed. */
    private int choose(Run run, Choices choices, Activity activity, @Nullable R[] requests) {
        boolean known = false;
        for (R entry : requests) {
            RequestState request = unawaited(entry);
            if (request == null) continue;
            if (!run.equals(request.run)) throw differentRanks();
            known |= request.isKnownComplete();
        }
        boolean waits = activity == Activity.AWAIT_ANY;
        String call = waits ? "awaitAny" : "testAny";
        try (var _ = run.hold()) {
            if (!waits && !known && !run.ask(() -> choices.poll(call, Group.ANY_SOURCE, () -> anyNewlyDone(requests))))
                return NONE;
            // Another thread may await them all before the turn.
            while (!allAwaited(requests)) {
                if (waits) advance(run, activity, requests);
                if (waits || known) run.step(() -> choices.awaitTurn(call));
                int[] done = IntStream.range(0, requests.length)
                        .filter(i -> isNewlyDone(requests[i]))
                        .toArray();
                if (done.length == 0 && waits) continue;
                if (done.length == 0) break;
                int chosen = done[choices.pick(done.length)];
                choices.note(call + " returned " + chosen
                        + (done.length > 1 ? ", of " + done.length + " that were complete" : ""));
                if (stateOf(requireNonNull(requests[chosen])).claim(activity)) return chosen;
            }
            return NONE;
        }
    }

    private static IllegalArgumentException differentRanks() {
        return new IllegalArgumentException("The requests belong to different ranks");
    }

    private boolean isNewlyDone(@Nullable R entry) {
        RequestState request = unawaited(entry);
        return request != null && request.isDone();
    }

    private @Nullable RequestState unawaited(@Nullable R entry) {
        RequestState request = entry == null ? null : stateOf(entry);
        return request == null || request.awaited ? null : request;
    }

    /** Returns whether one is complete. */
    private boolean advance(Run run, Activity activity, @Nullable R[] requests) {
        run.enter(activity);
        boolean found = true;
        try {
            if (activity == Activity.AWAIT_ANY) {
                run.progress.await(() -> anyNewlyDone(requests) || allAwaited(requests), () -> describe(requests));

            } else {
                run.progress.catchUp();
                found = anyNewlyDone(requests);
                if (!found) run.progress.relax();
                found = anyNewlyDone(requests);
            }
        } catch (Throwable thrown) {
            throw run.fail(thrown);
        }
        if (run.recorder != null && isToBeRecorded(requests)) run.recorder.expectStep();
        run.exit();
        return found;
    }

    /** Whether the one that is claimed next goes on the record. Another thread may have come first. */
    private boolean isToBeRecorded(@Nullable R[] requests) {
        for (R entry : requests) {
            RequestState request = unawaited(entry);
            if (request != null && request.isDone()) return !request.recorded;
        }
        return false;
    }

    private boolean allAwaited(@Nullable R[] requests) {
        for (R entry : requests) {
            if (unawaited(entry) != null) return false;
        }
        return true;
    }

    private boolean anyNewlyDone(@Nullable R[] requests) {
        for (R entry : requests) {
            if (isNewlyDone(entry)) return true;
        }
        return false;
    }

    private Wait describe(@Nullable R[] requests) {
        List<RequestState> open = Arrays.stream(requests)
                .filter(Objects::nonNull)
                .map(this::stateOf)
                .filter(request -> !request.isDone())
                .toList();
        String text = open.stream()
                .limit(MAX_DESCRIBED)
                .map(request -> request.describe().text())
                .collect(Collectors.joining(" or ", "awaitAny ", open.size() > MAX_DESCRIBED ? " or more" : ""));
        List<Integer> peers = open.stream()
                .limit(Wait.MOST_PEERS)
                .flatMap(request -> request.describe().peers().stream())
                .distinct()
                .toList();
        return Wait.of(Wait.Kind.OTHER, "awaitAny", text).in("", peers, -1);
    }
}
