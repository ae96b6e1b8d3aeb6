package org.rondo.runtime;

import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;
import org.rondo.collective.Engine;
import org.rondo.fault.Awaited;
import org.rondo.fault.CallSite;
import org.rondo.fault.Failure;
import org.rondo.fault.JobFailure;
import org.rondo.fault.Mismatches;
import org.rondo.fault.Reserve;
import org.rondo.fault.Wait;
import org.rondo.gate.Gate;
import org.rondo.gate.Hold;
import org.rondo.matching.Group;
import org.rondo.matching.Mailbox;
import org.rondo.matching.Progress;
import org.rondo.memory.Spare;
import org.rondo.spi.Endpoint;
import org.rondo.spi.RunBarrier;
import org.rondo.supervise.Supervisor;
import org.rondo.trace.Activity;
import org.rondo.trace.Recorder;
import org.rondo.window.Windows;

/**
 * One rank's part in one run: what all its teams share, and the way in and out of every call. A call touches nothing of
 * the rank's until it has a {@link #hold}, which it keeps over all its steps, so one that is refused has no effect. Each
 * step has this form, because a rank that stops halfway leaves its peers stranded:
 *
 * <pre>{@code run.enter(); try { ... } catch (Throwable thrown) { throw run.fail(thrown); } run.exit();}</pre>
 */
public final class Run {
    private static final int IDLE = 0;
    private static final int IN_CALL = 1;

    /** The program is over, but not what it left pending. */
    private static final int LEFT = 2;

    private static final int ENDED = 3;

    final Backend backend;
    final boolean strict;
    final Mailbox mailbox;
    final Progress progress;
    final Engine engine;
    final OpenRequests requests = new OpenRequests();
    final Allocations allocations;
    final Receipts receipts = new Receipts();
    final Spare spare = new Spare();

    /** Null unless the run is recorded, and then testing it is all that a call pays. */
    final @Nullable Recorder recorder;

    private final Facade facade;
    private final Supervisor supervisor;
    private final Gate gate = new Gate();

    /** Held round a brief stay in the gate, which other threads wait for in place of being refused. */
    private final Object briefly = new Object();

    private @Nullable Windows windows;

    /** Written inside the gate. */
    private int state = IDLE;

    /** The job's first failure, once this rank has stopped. By then the job's memory may be gone. */
    private volatile @Nullable RuntimeException failure;

    /** No team of this rank has this context or a later one. */
    long freeContext = Group.CONTEXTS;

    public Run(Backend backend, boolean strict, @Nullable Recorder recorder, Facade facade) {
        Endpoint endpoint = backend.endpoint();
        this.facade = facade;
        this.recorder = recorder;
        this.backend = backend;
        this.strict = strict;
        this.supervisor = backend.supervisor();
        this.mailbox = new Mailbox(backend.rank(), backend.size(), endpoint.transport(), supervisor, recorder != null);
        this.progress = new Progress(mailbox, supervisor, endpoint.topology().isCrowded(), recorder);
        this.engine = new Engine(endpoint, supervisor, mailbox, progress, strict);
        this.allocations = new Allocations(endpoint.memory(), requests);
        supervisor.beginRun();
        if (recorder != null) recorder.beginRun();
    }

    public void execute(Facade.Program program) {
        try {
            Reserve.hold();
            program.run(world(null));
        } catch (Throwable thrown) {
            Reserve.releaseFor(thrown);
            throw expelOtherThreads(thrown);
        }
        finish();
    }

    /** The job's memory goes once its ranks have ended, so a rank must outlast a call that another thread makes. */
    private RuntimeException expelOtherThreads(Throwable thrown) {
        RuntimeException first = fail(thrown);
        try (var _ = gate.enter()) {
            markFailed();
        }
        return first;
    }

    /** A rank that is alone has nobody to wait for, so it can end the run as it leaves. */
    public Communicator join(boolean alone) {
        return world(() -> {
            state = LEFT;
            supervisor.leaveRun();
            if (alone) finish();
        });
    }

    private Communicator world(@Nullable Runnable onClose) {
        Group group = Group.ofJob(backend.rank(), backend.size());
        return new Communicator(this, group, engine.ofJob(group), onClose);
    }

    Windows windows() {
        if (windows == null) windows = new Windows(backend.endpoint(), mailbox, progress, requests::use);
        return windows;
    }

    /** Keeps the rank's other threads out, or refuses this one. The same thread may take further holds meanwhile. */
    public Hold hold() {
        if (!tryHold()) throw refusal();
        try {
            supervisor.check();
        } catch (Throwable failed) {
            gate.close();
            throw failed instanceof JobFailure first ? facade.exceptionOf(first.failure()) : fail(failed);
        }
        return gate;
    }

    /** Closes something, which any thread may do between the rank's calls. Returns false if one is under way. */
    public boolean tryClose(Runnable closing) {
        synchronized (briefly) {
            if (!tryHold()) return false;
            try (gate) {
                closing.run();
            }
            return true;
        }
    }

    /** If it returns true, {@link #release} must follow. */
    public boolean tryHold() {
        // Looking first keeps late callers from getting in the way of the end of the run.
        if (state >= LEFT || !(gate.tryEnter() || enterAfterClosing())) return false;
        if (state == IDLE) return true;
        gate.close();
        return false;
    }

    private boolean enterAfterClosing() {
        synchronized (briefly) {
            return gate.tryEnter();
        }
    }

    public void release() {
        gate.close();
    }

    void enter(Activity activity) {
        enter();
        if (recorder != null) recorder.begin(activity);
    }

    /** For a call that has more than its name to tell the recorder, and so begins the record itself. */
    void enter() {
        state = IN_CALL;
    }

    void exit() {
        state = IDLE;
        if (recorder != null) recorder.end();
    }

    public RuntimeException refusal() {
        RuntimeException first = failure;
        if (first != null) return first;
        return new IllegalStateException(
                hasLeft()
                        ? "The team's run has ended"
                        : "Rank " + backend.rank() + " is inside another Rondo call. A rank uses its teams from one"
                                + " thread at a time, and an operator must not use them.");
    }

    public boolean hasLeft() {
        return state >= LEFT;
    }

    /** Fails the job because of what this rank threw, unless it has failed already. */
    public RuntimeException fail(Throwable thrown) {
        return fail(Failure.thrown(backend.rank(), thrown));
    }

    /** Any thread may call it. If another is inside the gate, that one stops as it learns of the failure. */
    public synchronized RuntimeException fail(Failure cause) {
        boolean inside = gate.tryEnter();
        try {
            if (inside && recorder != null) recorder.endRun(true);
            RuntimeException first = failure;
            if (first == null)
                failure = first = facade.exceptionOf(supervisor.fail(cause).failure());
            return first;
        } finally {
            if (inside) {
                // Only now is this thread done with the job's memory.
                VarHandle.releaseFence();
                state = ENDED;
                gate.close();
            }
        }
    }

    private void markFailed() {
        if (recorder != null) recorder.endRun(true);
        state = ENDED;
    }

    /** The monitor keeps the run from ending, and the job's memory from going, meanwhile. */
    public synchronized RuntimeException abort(int status) {
        if (state == ENDED) throw refusal();
        String report =
                "Abort: rank " + backend.rank() + " called abort(" + status + ")" + CallSite.at(CallSite.here());
        return fail(new Failure(Failure.Kind.RANK, backend.rank(), status, report, null));
    }

    /** Ends the run together with the other ranks. */
    public void finish() {
        end(false);
    }

    /** Ends the run as the JVM exits, waiting for as little as the back end allows. */
    public void abandon() {
        end(true);
    }

    private void end(boolean exiting) {
        if (state == ENDED && failure == null) return;
        if (hasLeft()) gate.enter();
        else if (!tryHold()) {
            throw expelOtherThreads(new IllegalStateException("The rank's program returned while another thread was"
                    + " inside a call of its team. Wait for that thread before returning."));
        }
        try (gate) {
            if (markEnded()) settle(exiting);
        }
    }

    /** Returns false if another thread has ended the run. */
    private synchronized boolean markEnded() {
        RuntimeException first = failure;
        if (first != null) {
            markFailed();
            throw first;
        }
        boolean running = state != ENDED;
        state = ENDED;
        return running;
    }

    private void settle(boolean exiting) {
        try {
            supervisor.check();
            if (recorder != null) recorder.beginEnding();

            requests.awaitAllButReceives(progress);
            if (windows != null) windows.endService();
            boolean alone = exiting && backend.barrier().abandon();
            if (!alone) awaitQuiet(backend.barrier());
            requests.endReceives(mailbox, progress);
            reportUnreceived();
            if (!alone) endTogether();
        } catch (Throwable thrown) {
            throw fail(thrown);
        }
        if (recorder != null) recorder.endRun(false);
    }

    /** Waits until every rank has come, and all that they sent has reached this rank's mailbox. */
    private void awaitQuiet(RunBarrier barrier) {
        do {
            barrier.arrive();
            for (int idle = 0; !barrier.isPassed(); ) idle = progress.step(idle, Finished.WAIT);
        } while (!barrier.isQuiet());
        progress.drain();
    }

    /** It does not poll, since no message of the next run may reach this run's mailbox. */
    private void endTogether() {
        RunBarrier barrier = backend.barrier();
        barrier.depart();
        for (int idle = 0; !barrier.isPassed(); ) idle = progress.pause(idle, Finished.WAIT);
        supervisor.check();
        supervisor.leaveRun();
        engine.release();
        allocations.freeAll();
        if (windows != null) windows.freeAll();
    }

    private void reportUnreceived() {
        String unreceived = mailbox.describeUnreceived();
        if (mailbox.discardUnreceived()) throw fail(Mismatches.ofCallNeverMade(backend.rank()));
        if (unreceived != null)
            System.err.println("Warning: rank " + backend.rank() + " never received " + unreceived + ".");
    }

    public boolean isStrict() {
        return strict;
    }

    public int rank() {
        return backend.rank();
    }

    private enum Finished implements Awaited {
        WAIT;

        @Override
        public Wait describe() {
            return Wait.FINISHED;
        }
    }
}
