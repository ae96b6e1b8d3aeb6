package org.rondo.runtime;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.Awaited;
import org.rondo.fault.JobFailure;
import org.rondo.fault.Wait;
import org.rondo.matching.AwaitedOperation;
import org.rondo.matching.Choices;
import org.rondo.matching.Group;
import org.rondo.matching.Mailbox;
import org.rondo.matching.Ongoing;
import org.rondo.matching.Operation;
import org.rondo.matching.Progress;
import org.rondo.memory.Memory;
import org.rondo.spi.Condition;
import org.rondo.trace.Activity;
import org.rondo.trace.Recorder;

/** A non-blocking call that is under way, or complete. */
public final class RequestState {
    /** Under a seed, a wait up to this long counts as a test, since a loop of such waits would never let the job rest. */
    private static final long LONGEST_POLL_NANOS = 20_000_000;

    final Run run;

    // With neither, there was nothing to wait for, or the message has been given back and has left only a receipt.
    private @Nullable Operation message;
    private final @Nullable Ongoing work;

    private Receipt receipt = Receipt.NONE;

    /** Whether the message has data of its own, which is still needed once it is complete. */
    private final boolean holdsData;

    boolean awaited;

    /** Whether the program knows that it is complete, from any call. */
    boolean seen;

    /** Whether {@link OpenRequests} counts it as one that nobody has awaited. */
    boolean counted;

    /** Whether the recorder has seen it complete. */
    boolean recorded;

    RequestState(Run run, @Nullable Operation message, @Nullable Ongoing work, boolean holdsData) {
        this.holdsData = holdsData;
        this.run = run;
        this.message = message;
        this.work = work;
    }

    public Receipt await() {
        boolean held = hold();
        try {
            settle(held, Awaited.FOR_EVER);
            return message == null ? receipt : receiptOf(message);
        } finally {
            if (held) run.close();
        }
    }

    /** Returns whether it is complete in time. */
    public boolean await(long nanos) {
        boolean held = hold();
        try {
            if (held && run.choices != null && nanos <= LONGEST_POLL_NANOS && !testByChoice(run.choices)) return false;
            return settle(held, nanos);
        } finally {
            if (held) run.close();
        }
    }

    /** Returns false, with no hold, for a request that nothing will change any more. Such a one outlives its run. */
    boolean hold() {
        if (isDone() && (run.hasLeft() || (message == null && work == null && awaited))) {
            VarHandle.acquireFence();
            return false;
        }
        var _ = run.hold();
        return true;
    }

    private Receipt receiptOf(Operation done) {
        if (done.cancelled) return Receipt.CANCELLED;
        return run.receipts.of(
                done.isSend() ? done.group().rank() : done.group().fromJob(done.peer), done);
    }

    /** Returns whether it is complete in time. */
    boolean settle(boolean held, long nanos) {
        if (!isDone()) {
            run.enter();
            if (run.recorder != null) beginRecord(run.recorder, Activity.AWAIT);
            try {
                if (nanos == Awaited.FOR_EVER) complete(run.progress, "await ");
                else completeWithin(run.progress, nanos);
            } catch (Throwable thrown) {
                throw run.fail(thrown);
            }
            exit();
            if (!isDone()) return false;
        } else if (held && run.recorder != null) {
            recordDone(run.recorder, Activity.AWAIT);
        }
        finish();
        awaited = true;
        noteSeen(held);
        Operation done = message;
        // Another thread may be waiting for the same operation.
        if (held && done != null && !holdsData && !done.cancelled && run.progress.waiters.isEmpty()) {
            receipt = receiptOf(done);
            VarHandle.releaseFence();
            message = null;
            run.requests.giveBack(done);
        }
        return true;
    }

    private void noteSeen(boolean held) {
        seen = true;
        if (!held) return;
        run.requests.noteAwaited(this);
        try {
            if (run.checks != null) run.checks.noteSeen(this);
        } catch (JobFailure changed) {
            throw run.fail(changed);
        }
    }

    /** Whether a test is sure to succeed, whatever the timing. */
    boolean isKnownComplete() {
        return seen || (message == null && work == null);
    }

    private boolean testByChoice(Choices choices) {
        if (isKnownComplete()) return true;
        int peer = message == null ? Group.ANY_SOURCE : message.peer;
        return run.ask(() -> choices.poll("test()", peer, this::isDone));
    }

    /** Before a complete request is shown to be so. */
    private void finish() {
        if (message != null) message.finish();
        else if (work != null) work.finish();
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
        if (recorded || message == null || message.isSend() || message.cancelled) recorder.found(Group.NO_RANK);
        else recorder.received(message.peer, message.tag, message.ordinal, message.bytes);
        recorded = true;
    }

    public boolean test() {
        boolean held = hold();
        try {
            if (held && run.choices != null && !testByChoice(run.choices)) return false;
            if (held && !advance()) return false;
            finish();
            noteSeen(held);
            return true;
        } finally {
            if (held) run.close();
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

    public boolean cancel() {
        boolean held = hold();
        try {
            Choices choices = held && !seen && isReceive() ? run.choices : null;
            if (choices != null) {
                return run.ask(() -> {
                    choices.awaitTurn("cancel()");
                    boolean cancelled = tryCancel();
                    choices.note(cancelled ? "cancel() succeeded" : "cancel() came too late");
                    return cancelled;
                });
            }
            return tryCancel();
        } finally {
            if (held) run.close();
        }
    }

    private boolean tryCancel() {
        boolean cancelled = isDone() ? message != null && message.cancelled : withdraw(run.mailbox);
        if (cancelled) seen = true;
        if (cancelled && !run.hasLeft()) release();
        return cancelled;
    }

    /** Tells strict mode that the program need not await it. */
    public void release() {
        if (run.checks == null) return;
        try (var _ = run.lock()) {
            run.checks.forget(this);
        }
    }

    /** Returns whether this call is the first to await the complete request. */
    boolean claim(Activity activity) {
        boolean held = hold();
        try {
            if (awaited || !isDone()) return false;
            finish();
            if (held && run.recorder != null) recordDone(run.recorder, activity);
            awaited = true;
            noteSeen(held);
            return true;
        } finally {
            if (held) run.close();
        }
    }

    /** What a complete receive of any size has made room for; null if it got no message. */
    public @Nullable Memory data() {
        return message == null || message.cancelled ? null : message.data;
    }

    /** Makes a send from the Java heap go on from a copy, so that its span may change. */
    public void detach() {
        try (var _ = run.hold()) {
            if (message == null || isDone()) return;
            message.data = message.data.copy();
        }
    }

    public boolean isDone() {
        Operation own = message;
        return own != null ? own.done : work == null || work.isDone();
    }

    boolean isReceive() {
        return message != null && !message.isSend();
    }

    boolean withdraw(Mailbox mailbox) {
        return message != null && !message.isSend() && mailbox.cancel(message);
    }

    List<Memory> memories() {
        if (message != null) return List.of(message.data);
        return work == null ? List.of() : work.memories();
    }

    void complete(Progress progress, String purpose) {
        Awaiting what = new Awaiting(purpose, this, 0, Awaited.FOR_EVER);
        progress.await(what, what);
    }

    /** It looks at least once, however little time there is. */
    private void completeWithin(Progress progress, long nanos) {
        Awaiting what = new Awaiting("await ", this, System.nanoTime(), nanos);
        progress.catchUp();
        progress.await(what, what);
    }

    private record Awaiting(String purpose, RequestState request, long start, long nanos)
            implements AwaitedOperation, Condition {
        @Override
        public boolean holds() {
            return request.isDone() || nanosLeft() <= 0;
        }

        @Override
        public Wait describe() {
            Wait wait = request.describe();
            return wait.shownAs(wait.call(), purpose + wait.text());
        }

        @Override
        public int awaitedRank() {
            return request.what().awaitedRank();
        }

        @Override
        public long nanosLeft() {
            return nanos == FOR_EVER ? FOR_EVER : nanos - (System.nanoTime() - start);
        }

        @Override
        public @Nullable Operation operation() {
            return request.message;
        }
    }

    private Awaited what() {
        return message != null ? message : requireNonNull(work);
    }

    /** Of a request that is not complete. */
    Wait describe() {
        Wait wait = what().describe();
        String site = message == null ? null : message.site;
        return site == null ? wait : wait.shownAs(wait.call(), wait.text() + " started at " + site);
    }

    /** {@code ofReceipt} describes a request that has left nothing else. */
    public String toString(Function<Receipt, Object> ofReceipt) {
        Object call = message == null && work == null
                ? ofReceipt.apply(receipt)
                : describe().text();
        return call + (isDone() ? ", complete" : "");
    }
}
