package org.rondo.matching;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.Awaited;
import org.rondo.fault.CallSite;
import org.rondo.fault.LibraryCall;
import org.rondo.fault.Wait;
import org.rondo.spi.Transfer;
import org.rondo.supervise.Supervisor;

/**
 * Keeps a rank's traffic moving while it waits: spin, then yield, then sleep. Every wait has this form:
 *
 * <pre>{@code for (int idle = 0; !condition; ) idle = progress.step(idle, what);}</pre>
 *
 * Only Rondo calls of ranks may make the condition true, or deadlock detection would raise false alarms.
 */
@SuppressWarnings("ThreadPriorityCheck") // Yielding is for speed; no result depends on it.
public final class Progress implements Supplier<Wait> {
    private static final int MOST_POLLS_TO_CATCH_UP = 1024;

    private static final int RESTING = Integer.MAX_VALUE;

    /** Long enough that the 50 µs of a wake-up add little to the wait. */
    private static final long YIELD_NANOS = 2_000_000;

    /** Work that goes on beside the rank's calls, such as a non-blocking collective. */
    public interface Task {
        /** Does what needs no waiting, and returns whether there was any. */
        boolean advance();

        boolean isDone();

        /** The operation without which it cannot go on, if there is just one. Thousands of such tasks cost no time. */
        @Nullable
        Operation blocker();
    }

    /** Learns for whom the rank waits, once it has stopped spinning. */
    public interface Listener {
        /** {@code rank} is as {@link Awaited#awaitedRank} gives it. */
        void resting(int rank, long now);
    }

    private final Mailbox mailbox;
    private final @Nullable Listener listener;
    private final Supervisor supervisor;
    private final boolean crowded;
    private final Spinning spinning;
    private final List<Task> tasks;
    private @Nullable Awaited awaited;
    private @Nullable LibraryCall library;
    private long restingSince;
    private int naps;

    public Progress(Mailbox mailbox, Supervisor supervisor, boolean crowded, @Nullable Listener listener) {
        this.listener = listener;
        this.mailbox = mailbox;
        this.tasks = mailbox.awake;
        this.supervisor = supervisor;
        this.crowded = crowded;
        this.spinning = new Spinning(crowded, mailbox.ranksPerJvm());
    }

    /** How often a caller may poll for the one thing that it expects, before it must take {@link #step}s. */
    public int eagerPolls() {
        return spinning.eagerPolls;
    }

    public void add(Task task) {
        tasks.add(task);
    }

    public void await(Transfer transfer, Awaited what) {
        for (int idle = 0; !transfer.done; ) idle = step(idle, what);
    }

    /** Takes one step of a wait, and returns the next value of {@code idle}. */
    public int step(int idle, Awaited what) {
        return poll() ? 0 : pause(idle, what);
    }

    /** A step that leaves messages where they are. */
    public int pause(int idle, Awaited what) {
        if (idle >= spinning.steps) return rest(idle, what);
        Thread.onSpinWait();
        return idle + 1;
    }

    /** Returns whether anything happened. */
    public boolean poll() {
        boolean progressed = mailbox.poll();
        return tasks.isEmpty() ? progressed : advanceTasks() || progressed;
    }

    /** Polls until nothing happens, once no rank sends any more. */
    public void drain() {
        while (poll()) {
            // Each poll takes only some of what has come.
        }
    }

    /** Polls until nothing happens, but not for ever, since a peer may keep sending. */
    public void catchUp() {
        for (int polls = 0; polls < MOST_POLLS_TO_CATCH_UP; polls++) {
            if (!poll()) return;
        }
    }

    /** For a user's own polling loop, which must not starve the peer that it waits for. */
    public void relax() {
        if (crowded) Thread.yield();
    }

    private boolean advanceTasks() {
        boolean progressed = false;
        int kept = 0;
        for (int i = 0; i < tasks.size(); i++) {
            Task task = tasks.get(i);
            progressed |= task.advance();
            if (task.isDone()) continue;
            Operation blocker = task.blocker();
            if (blocker != null && blocker.ticket != 0) blocker.sleeper = task;
            else tasks.set(kept++, task);
        }
        while (tasks.size() > kept) tasks.removeLast();
        return progressed;
    }

    private int rest(int idle, Awaited what) {
        supervisor.check();
        long now = System.nanoTime();
        if (listener != null) listener.resting(what.awaitedRank(), now);
        if (idle != RESTING) {
            restingSince = now;
            naps = 0;
        }
        if (now - restingSince >= YIELD_NANOS || !spinning.tryYield(now, idle != RESTING)) {
            awaited = what;
            supervisor.sleep(this, naps, now - restingSince, what.nanosLeft());
            if (naps < Integer.MAX_VALUE) naps++;
            awaited = null;
        }
        return RESTING;
    }

    /** The library call that the rank is in, which reports name in place of its steps. */
    public @Nullable LibraryCall library() {
        return library;
    }

    public void setLibrary(@Nullable LibraryCall call) {
        library = call;
    }

    /** Where the rank sleeps. */
    @Override
    public Wait get() {
        Awaited what = requireNonNull(awaited);
        Operation receive = what instanceof AwaitedOperation one ? one.operation() : null;
        if (receive != null && (receive.isSend() || !receive.isPrograms())) receive = null;
        Wait wait = what.describe();
        if (library != null && what.library() == null) {
            Wait outer = library.describe();
            wait = wait.shownAs(outer.call(), outer.text()).as(Wait.Kind.OTHER, Wait.Turn.NONE);
        }
        NearMisses misses = mailbox.nearMisses();
        if (receive != null) wait = wait.shownAs(wait.call(), wait.text() + misses.nearestTo(receive));
        return wait.at(wait.kind() == Wait.Kind.FINISHED ? "" : CallSite.here()).remarking(misses.remark(receive));
    }
}
