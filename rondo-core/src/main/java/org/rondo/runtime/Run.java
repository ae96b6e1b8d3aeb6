package org.rondo.runtime;

import java.lang.invoke.VarHandle;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rondo.collective.Engine;
import org.rondo.fault.CallSite;
import org.rondo.fault.Failure;
import org.rondo.fault.JobFailure;
import org.rondo.fault.Reports;
import org.rondo.fault.Reserve;
import org.rondo.gate.Gate;
import org.rondo.gate.Hold;
import org.rondo.matching.Choices;
import org.rondo.matching.Group;
import org.rondo.matching.Mailbox;
import org.rondo.matching.Progress;
import org.rondo.matching.Waiters;
import org.rondo.memory.Memory;
import org.rondo.memory.Spare;
import org.rondo.simulate.Seat;
import org.rondo.spi.Endpoint;
import org.rondo.supervise.Supervisor;
import org.rondo.trace.Activity;
import org.rondo.trace.Recorder;
import org.rondo.window.Windows;

/**
 * One rank's part in one run: what all its teams share, and the way in and out of every call. A call touches nothing of
 * the rank's until it has a {@link #hold}, which it keeps over all its steps. Other threads come in only while it waits.
 * Each step has this form, because a rank that stops halfway leaves its peers stranded:
 *
 * <pre>{@code run.enter(); try { ... } catch (Throwable thrown) { throw run.fail(thrown); } run.exit();}</pre>
 */
public final class Run implements Hold {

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
    final Contexts contexts;

    /** Null unless the run is recorded, and then testing it is all that a call pays. */
    final @Nullable Recorder recorder;

    /** Null unless the run is strict. */
    final @Nullable StrictChecks checks;

    /** Null unless the run has a seed. */
    final @Nullable Choices choices;

    private final @Nullable Seat seat;
    private final Queue<Runnable> releases = new ConcurrentLinkedQueue<>();
    private final Facade facade;
    private final Supervisor supervisor;
    private final Threads threads = new Threads();
    private final Gate gate = new Gate(threads);
    private final Waiters waiters;
    private final ProgressThread background = new ProgressThread(this, gate);
    private final Spare spare = new Spare();

    private @Nullable Windows windows;

    /** Written inside the gate. */
    private int state = IDLE;

    /** The job's first failure, once this rank has stopped. By then the job's memory may be gone. */
    private volatile @Nullable RuntimeException failure;

    public Run(Backend backend, boolean strict, @Nullable Recorder recorder, Facade facade) {
        this(backend, strict, recorder, facade, null);
    }

    /** With a seat, the run's choices are made from a seed. */
    public Run(Backend backend, boolean strict, @Nullable Recorder recorder, Facade facade, @Nullable Seat seat) {
        this.seat = seat;
        this.checks = strict ? new StrictChecks(backend.rank()) : null;
        Endpoint endpoint = backend.endpoint();
        this.facade = facade;
        this.recorder = recorder;
        this.backend = backend;
        this.strict = strict;
        this.supervisor = backend.supervisor();
        this.mailbox = new Mailbox(backend.rank(), backend.size(), endpoint.transport(), supervisor, recorder != null);
        this.progress = new Progress(
                mailbox, supervisor, gate, threads, endpoint.topology().isCrowded(), seat);
        this.choices = progress.choices;
        if (seat != null) seat.wakeWith(supervisor::wake);
        this.waiters = progress.waiters;
        this.contexts = new Contexts(backend.rank(), backend.size());
        this.engine = new Engine(endpoint, supervisor, mailbox, progress, strict);
        this.allocations = new Allocations(endpoint.memory(), requests, progress.inUse);
        supervisor.beginRun();
        if (recorder != null) recorder.beginRun();
    }

    public void execute(Facade.Program program) {
        try {
            Reserve.hold();
            program.run(world(null));
            finish();
        } catch (Throwable thrown) {
            Reserve.releaseFor(thrown);
            throw expelOtherThreads(thrown);
        }
    }

    /** The job's memory goes once its ranks have ended, so a rank must outlast a call that another thread makes. */
    private RuntimeException expelOtherThreads(Throwable thrown) {
        RuntimeException first = fail(thrown);
        try (var _ = gate.enter()) {
            markFailed();
            waiters.expel();
        } finally {
            release();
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
        if (windows == null)
            windows = new Windows(
                    backend.endpoint(),
                    mailbox,
                    progress,
                    memory -> requests.use(memory) || progress.inUse.includes(memory));
        return windows;
    }

    /** Waits until no other thread of the rank is at work in a call. The same thread may take further holds meanwhile. */
    public Hold hold() {
        if (!tryHold()) throw refusal();
        try {
            supervisor.check();
        } catch (Throwable failed) {
            gate.close();
            throw failed instanceof JobFailure first ? facade.exceptionOf(first.failure()) : fail(failed);
        }
        return this;
    }

    /** A hold that is never refused, for state beside the rank's own. */
    public Gate lock() {
        gate.enter();
        return gate;
    }

    /** Lets other threads in while the program's own code runs, which may wait for them. An operator keeps them out. */
    public <T> T outsideGate(Supplier<T> body) {
        int depth = gate.depth() == 0 || state == IN_CALL ? 0 : gate.suspend();
        try {
            return body.get();
        } finally {
            gate.resume(depth);
        }
    }

    /** Closes something. Returns false, having done nothing, in an operator and once the program is over. */
    public boolean tryClose(Runnable closing) {
        if (!tryHold()) return false;
        try {
            closing.run();
        } finally {
            close();
        }
        return true;
    }

    /** If it returns true, {@link #close} must follow. */
    public boolean tryHold() {
        // Looking first keeps late callers from getting in the way of the end of the run.
        if (state >= LEFT) return false;
        gate.enter();
        if (state == IDLE) return true;
        gate.close();
        return false;
    }

    /** Gives up a hold. */
    @Override
    public void close() {
        if (!waiters.isEmpty() || background.isAsking()) serveOthers();
        gate.close();
    }

    /** Does, on the way out of a call, what other threads would have to come in for. The call itself has succeeded. */
    private void serveOthers() {
        if (state != IDLE) return;
        state = IN_CALL;
        try {
            if (!waiters.isEmpty()) waiters.noteCall();
            if (background.isAsking()) background.standIn();
            state = IDLE;
        } catch (Throwable thrown) {
            var _ = fail(thrown);
        }
    }

    /** Runs the progress thread's work, inside the gate. Returns false once the run is over. */
    boolean tryServe(Runnable work) {
        if (state == ENDED) return false;
        try {
            supervisor.check();
            threads.resumeCall();
            work.run();
            threads.suspendCall();
            return true;
        } catch (Throwable thrown) {
            if (state != ENDED) {
                var _ = fail(thrown);
            }
            return false;
        }
    }

    /** Whether anything needs this rank to poll, though none of its threads waits. */
    boolean hasBackgroundWork() {
        return requests.hasOpen() || (windows != null && windows.isServing());
    }

    /** The same as a guess, which needs no hold. */
    boolean mayHaveBackgroundWork() {
        return requests.mayHaveOpen() || (windows != null && windows.mayBeServing());
    }

    /** Keeps what a call has just started moving. */
    RequestState track(RequestState request) {
        if (request.isDone()) return request;
        requests.add(request);
        keepMoving();
        return request;
    }

    /** To be called when there is new {@linkplain #hasBackgroundWork background work}. */
    void keepMoving() {
        try {
            mailbox.releaseConfined();
            background.arm();
        } catch (Throwable thrown) {
            throw fail(thrown);
        }
    }

    /** A copy that lasts until the end of this call. */
    Memory spareCopyOf(Memory source) {
        return waiters.isEmpty() ? spare.copyOf(source) : source.copy();
    }

    /** Refuses to end the run while another thread of the program waits in a call. */
    public void checkNotInUse() {
        if (waiters.includesCaller()) throw Arguments.inUse("team");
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

    /** Makes a step of a call that has no record of its own. */
    void step(Runnable work) {
        boolean _ = ask(() -> {
            work.run();
            return true;
        });
    }

    /** The same for a step with an answer. */
    boolean ask(BooleanSupplier work) {
        enter();
        boolean result;
        try {
            result = work.getAsBoolean();
        } catch (Throwable thrown) {
            throw fail(thrown);
        }
        state = IDLE;
        return result;
    }

    public RuntimeException refusal() {
        RuntimeException first = failure;
        if (first != null) return first;
        return new IllegalStateException(
                hasLeft()
                        ? "The team's run has ended"
                        : "Rank " + backend.rank()
                                + " is inside another Rondo call. An operator must not use its teams.");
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
                waiters.wakeAll();
                background.stop();
                gate.close();
            }
        }
    }

    /** Has something local let go of when the run ends, well or not. */
    public void atEnd(Runnable release) {
        releases.add(release);
    }

    private void release() {
        for (Runnable next = releases.poll(); next != null; next = releases.poll()) next.run();
    }

    private void markFailed() {
        if (recorder != null) recorder.endRun(true);
        state = ENDED;
        background.stop();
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
        try (var _ = gate.enter()) {
            if (state == IN_CALL) throw refusal();
            if (state == IDLE && waiters.includesCaller()) {
                throw expelOtherThreads(new IllegalStateException("The rank's program returned while another thread"
                        + " was inside a call of its team. Wait for that thread before returning."));
            }

            if (!markEnded()) return;
            background.stop();
            waiters.expel();
            settle(exiting);
        } finally {
            if (state == ENDED) release();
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
            new RunEnd(this, windows).settle(exiting);
        } catch (Throwable thrown) {
            throw fail(thrown);
        }
        if (recorder != null) recorder.endRun(false);
    }

    public boolean isSeeded() {
        return choices != null;
    }

    public boolean isStrict() {
        return strict;
    }

    public int rank() {
        return backend.rank();
    }

    /** The run as the gate and the waiters see it. They call it inside the gate. */
    private final class Threads implements Waiters.Rank, Gate.Observer {
        private final AtomicBoolean warned = new AtomicBoolean();
        private long firstCaller;
        private boolean several;

        @Override
        public void noteStall(Duration waited) {
            if (background.is(Thread.currentThread()) || hasLeft() || warned.getAndSet(true)) return;
            System.err.println(Reports.stall(rank(), waited));
        }

        @Override
        public void noteNewcomer() {
            Thread entering = Thread.currentThread();
            if (background.is(entering)) return;
            supervisor.noteCaller(entering);
            if (seat != null) seat.noteCaller(entering);
            if (firstCaller == 0) firstCaller = entering.threadId();
            several |= entering.threadId() != firstCaller;
        }

        @Override
        public boolean hasSeveralThreads() {
            return several;
        }

        @Override
        public void suspendCall() {
            if (state == IN_CALL) state = IDLE;
        }

        @Override
        public void resumeCall() {
            if (state == ENDED) throw refusal();
            if (state == IDLE) state = IN_CALL;
        }

        @Override
        public boolean isEnding() {
            return state == ENDED;
        }

        @Override
        public void summonPoller() {
            background.summon();
        }

        @Override
        public void resting(int rank, long now) {
            if (recorder != null && !background.is(Thread.currentThread())) recorder.resting(rank, now);
        }
    }
}
