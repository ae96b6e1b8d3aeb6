package org.rondo;

import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.rondo.collective.Execution;
import org.rondo.matching.AwaitedOperation;
import org.rondo.matching.Mailbox;
import org.rondo.matching.Operation;
import org.rondo.matching.Progress;
import org.rondo.memory.Memory;
import org.rondo.trace.Activity;
import org.rondo.trace.Recorder;
import org.rondo.watch.Awaited;

/**
 * A send, receive or collective that is under way. It keeps its spans alive, and they must not be touched until it is
 * complete. It may advance only while the ranks involved are inside Rondo.
 *
 * <p>As with its {@link Team}, a call throws {@link IllegalStateException} and has no effect while another thread of
 * the rank is inside one.
 */
public final class Request {
    private static final int MAX_DESCRIBED = 4;

    final Run run;

    // With neither, the call named NO_RANK, or its message has been given back and has left only a status.
    @Nullable
    Operation message;

    private final @Nullable Execution collective;
    private Status status = Status.NONE;

    /** Whether the message has data of its own, which is still needed once it is complete. */
    private final boolean holdsData;

    private boolean awaited;

    /** Whether the recorder has seen it complete. */
    private boolean recorded;

    Request(Run run, @Nullable Operation message, @Nullable Execution collective, boolean holdsData) {
        this.holdsData = holdsData;
        this.run = run;
        this.message = message;
        this.collective = collective;
    }

    /**
     * Waits until this request is complete. It may be called again.
     *
     * @return what the message was
     */
    public Status await() {
        boolean held = hold();
        try {
            settle(held);
            return message == null ? status : statusOf(message);
        } finally {
            if (held) run.release();
        }
    }

    /** Returns false, with no hold, for a request that nothing will change any more. Such a one outlives its run. */
    private boolean hold() {
        if (isDone() && (run.hasLeft() || (message == null && collective == null && awaited))) {
            VarHandle.acquireFence();
            return false;
        }
        var _ = run.hold();
        return true;
    }

    private Status statusOf(Operation done) {
        if (done.cancelled) return Status.CANCELLED;
        return run.statuses.of(
                done.isSend() ? done.group().rank() : done.group().fromJob(done.peer), done);
    }

    private void settle(boolean held) {
        if (!isDone()) {
            run.enter();
            if (run.recorder != null) beginRecord(run.recorder, Activity.AWAIT);
            try {
                complete(run.progress, "await ");
            } catch (Throwable thrown) {
                throw run.fail(thrown);
            }
            exit();
        } else if (held && run.recorder != null) {
            recordDone(run.recorder, Activity.AWAIT);
        }
        awaited = true;
        Operation done = message;
        if (held && done != null && !holdsData && !done.cancelled) {
            status = statusOf(done);
            VarHandle.releaseFence();
            message = null;
            run.requests.giveBack(done);
        }
    }

    private void beginRecord(Recorder recorder, Activity activity) {
        recorder.begin(activity);
        if (message != null && !message.isSend()) recorder.expect(message.peer, message.tag);
    }

    private void exit() {
        if (run.recorder != null && isDone()) recordResult(run.recorder);
        run.exit();
    }

    /** The first call that finds it complete is recorded, though it had nothing to do. */
    private void recordDone(Recorder recorder, Activity activity) {
        if (recorded) return;
        run.enter();
        beginRecord(recorder, activity);
        exit();
    }

    private void recordResult(Recorder recorder) {
        recorded = true;
        if (message == null || message.isSend() || message.cancelled) recorder.found(Team.NO_RANK);
        else recorder.received(message.peer, message.tag, message.ordinal, message.bytes);
    }

    /** {@return whether this request is complete} It advances the rank's traffic, and does not wait. */
    public boolean test() {
        if (!hold()) return true;
        try {
            return advance();
        } finally {
            run.release();
        }
    }

    private boolean advance() {
        if (isDone()) {
            if (run.recorder != null) recordDone(run.recorder, Activity.TEST);
            return true;
        }
        run.enter();
        if (run.recorder != null) beginRecord(run.recorder, Activity.TEST);
        try {
            while (!isDone() && run.progress.poll()) {
                // Until it is complete, or nothing more has arrived.
            }
            if (!isDone()) run.progress.relax();
        } catch (Throwable thrown) {
            throw run.fail(thrown);
        }
        exit();
        return isDone();
    }

    /**
     * Withdraws a receive that has not met its message, which completes it. Sends and collectives go on.
     *
     * @return whether this request is now cancelled
     */
    public boolean cancel() {
        boolean held = hold();
        try {
            return isDone() ? message != null && message.cancelled : withdraw(run.mailbox);
        } finally {
            if (held) run.release();
        }
    }

    /**
     * Waits until all the requests are complete.
     *
     * @param requests requests of this rank; null entries are skipped
     */
    public static void awaitAll(@Nullable Request... requests) {
        Run held = null;
        try {
            for (Request request : requests) {
                if (request == null) continue;
                if (held == null && request.hold()) held = request.run;
                // One hold serves all the requests of a rank.
                if (request.run.equals(held)) request.settle(true);
                else request.await();
            }
        } finally {
            if (held != null) held.release();
        }
    }

    /**
     * Waits until one more of the requests is complete. Those that were awaited before, here or elsewhere, are skipped,
     * so repeated calls with one array return each index once.
     *
     * @param requests requests of this rank; null entries are skipped
     * @return the index of a complete request, or -1 if none is left to wait for
     */
    public static int awaitAny(@Nullable Request... requests) {
        Run run = null;
        for (int i = 0; i < requests.length; i++) {
            Request request = requests[i];
            if (request == null || request.awaited) continue;
            if (request.isDone() && request.claim()) return i;
            if (run != null && !run.equals(request.run)) {
                throw new IllegalArgumentException("The requests belong to different ranks");
            }
            run = request.run;
        }
        if (run == null) return -1;
        try (var _ = run.hold()) {
            awaitProgress(run, requests);
            return awaitAny(requests);
        }
    }

    /** Returns whether this call is the first to await the complete request. */
    private boolean claim() {
        boolean held = hold();
        try {
            if (awaited || !isDone()) return false;
            if (held && run.recorder != null) recordDone(run.recorder, Activity.AWAIT_ANY);
            awaited = true;
            return true;
        } finally {
            if (held) run.release();
        }
    }

    private static void awaitProgress(Run run, @Nullable Request[] requests) {
        // Another thread may have awaited the last of them before this one had its hold.
        if (allAwaited(requests)) return;
        run.enter(Activity.AWAIT_ANY);
        try {
            Awaited what = () -> describe(requests);
            // Only a step that made progress can have completed a request.
            for (int idle = 0; idle != 0 || !anyNewlyDone(requests); ) idle = run.progress.step(idle, what);
        } catch (Throwable thrown) {
            throw run.fail(thrown);
        }
        if (run.recorder != null) run.recorder.expectStep();
        run.exit();
    }

    private static boolean allAwaited(@Nullable Request[] requests) {
        for (Request request : requests) {
            if (request != null && !request.awaited) return false;
        }
        return true;
    }

    private static boolean anyNewlyDone(@Nullable Request[] requests) {
        for (Request request : requests) {
            if (request != null && !request.awaited && request.isDone()) return true;
        }
        return false;
    }

    private static String describe(@Nullable Request[] requests) {
        return Arrays.stream(requests)
                .filter(Objects::nonNull)
                .filter(request -> !request.isDone())
                .limit(MAX_DESCRIBED)
                .map(Request::describe)
                .collect(Collectors.joining(" or ", "awaitAny ", requests.length > MAX_DESCRIBED ? " or more" : ""));
    }

    boolean isDone() {
        Operation own = message;
        return own != null ? own.done : collective == null || collective.isDone();
    }

    boolean isReceive() {
        return message != null && !message.isSend();
    }

    boolean withdraw(Mailbox mailbox) {
        return message != null && !message.isSend() && mailbox.cancel(message);
    }

    List<Memory> memories() {
        if (message != null) return List.of(message.data);
        return collective == null ? List.of() : collective.call().memories();
    }

    void complete(Progress progress, String purpose) {
        Awaited what = new Wait(purpose, this);
        for (int idle = 0; !isDone(); ) idle = progress.step(idle, what);
    }

    private record Wait(String purpose, Request request) implements AwaitedOperation {
        @Override
        public String describe() {
            return purpose + request.describe();
        }

        @Override
        public int awaitedRank() {
            return what().awaitedRank();
        }

        @Override
        public String team() {
            return what().team();
        }

        @Override
        public @Nullable Operation operation() {
            return request.message;
        }

        private Awaited what() {
            return request.message != null ? request.message : Objects.requireNonNull(request.collective);
        }
    }

    private String describe() {
        if (message != null) return message.describe() + (message.site == null ? "" : " started at " + message.site);
        return collective == null ? status.toString() : collective.describe();
    }

    @Override
    public String toString() {
        return "Request[" + describe() + (isDone() ? ", complete]" : "]");
    }
}
