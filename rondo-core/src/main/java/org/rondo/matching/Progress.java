package org.rondo.matching;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.Awaited;
import org.rondo.gate.Gate;
import org.rondo.simulate.Seat;
import org.rondo.spi.Condition;
import org.rondo.supervise.Supervisor;

/**
 * Keeps a rank's traffic moving while a thread waits: it spins, and then rests among the {@link Waiters}. The caller is
 * inside the rank's gate, and <em>other threads may have been inside by the time a wait returns</em>.
 */
@SuppressWarnings("ThreadPriorityCheck") // Yielding is for speed; no result depends on it.
public final class Progress {
    private static final int MOST_POLLS_TO_CATCH_UP = 1024;

    /** Work that goes on beside the rank's calls, such as a non-blocking collective. Any thread may advance it. */
    public interface Task {
        /** Does what needs no waiting, and returns whether there was any. */
        boolean advance();

        boolean isDone();

        /** The operation without which it cannot go on, if there is just one. Thousands of such tasks cost no time. */
        @Nullable
        Operation blocker();
    }

    public final Waiters waiters;
    public final MemoryInUse inUse = new MemoryInUse();
    public final LibraryCalls libraryCalls = new LibraryCalls();

    /** Null unless the run has a seed. */
    public final @Nullable Choices choices;

    private final Mailbox mailbox;
    private final Gate gate;
    private final boolean crowded;
    private final Spinning spinning;
    private final List<Task> tasks;

    public Progress(
            Mailbox mailbox,
            Supervisor supervisor,
            Gate gate,
            Waiters.Rank rank,
            boolean crowded,
            @Nullable Seat seat) {
        this.mailbox = mailbox;
        this.tasks = mailbox.awake;
        this.gate = gate;
        this.crowded = crowded;
        this.spinning = new Spinning(crowded || seat != null, mailbox.ranksPerJvm());
        this.waiters = new Waiters(this, mailbox, supervisor, gate, rank, spinning);
        this.choices = seat == null ? null : new Choices(seat, this, mailbox);
        if (choices != null) add(choices);
    }

    /** How often a caller may poll for the one thing that it expects, before it must {@link #await} it. */
    public int eagerPolls() {
        return waiters.isEmpty() ? spinning.eagerPolls : 1;
    }

    /** Whether the rank waits to be granted a choice, under a seed. */
    public boolean hasChoice() {
        return choices != null && choices.hasAny();
    }

    public void add(Task task) {
        tasks.add(task);
    }

    /** Waits until a send or receive is done, and {@linkplain Operation#finish finishes} it. */
    public void finish(Operation operation, Awaited what) {
        for (int idle = 0; !operation.done; ) idle = step(idle, operation, what);
        operation.finish();
    }

    public void await(Condition over, Awaited what) {
        for (int idle = 0; !over.holds(); ) idle = step(idle, over, what);
    }

    /** A wait that leaves messages where they are. */
    public void awaitWithoutPolling(Condition over, Awaited what) {
        for (int idle = 0; !over.holds(); idle++) {
            if (idle < spinning.steps) Thread.onSpinWait();
            else waiters.rest(over, what, false);
        }
    }

    /** Returns the number of steps in a row in which nothing has happened. */
    private int step(int idle, Condition over, Awaited what) {
        boolean alone = waiters.isEmpty();
        if (poll()) {
            if (!alone && idle > 0) spinning.noteAnswerBesideWaiters();
            if (gate.isWanted() && !over.holds()) leaveGate(null, what);
            return 0;
        }
        if (idle < (alone ? spinning.steps : spinning.stepsBesideWaiters) && !gate.isWanted()) {
            Thread.onSpinWait();
            return idle + 1;
        }
        if (!alone) spinning.noteSilenceBesideWaiters();
        leaveGate(over, what);
        return 0;
    }

    /** Rests until {@code over} holds or, with none, only gives way. */
    private void leaveGate(@Nullable Condition over, Awaited what) {
        if (what instanceof MemoryUser user) inUse.add(user);
        if (over == null) waiters.giveWay();
        else waiters.rest(over, what, true);
        if (what instanceof MemoryUser user) inUse.remove(user);
    }

    /** Returns whether anything happened. */
    public boolean poll() {
        boolean progressed = mailbox.poll();
        if (!tasks.isEmpty()) progressed |= advanceTasks();
        if (progressed && !waiters.isEmpty()) waiters.noteChange();
        return progressed;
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

    /** For a user's own polling loop, which must starve neither the peer that it waits for nor the rank's threads. */
    public void relax() {
        // A virtual thread that wants the gate may need this one's carrier first.
        if (gate.isWanted() || Thread.currentThread().isVirtual()) waiters.giveWay();
        else if (crowded) Thread.yield();
    }

    boolean advanceTasks() {
        boolean progressed = false;
        int kept = 0;
        for (int i = 0; i < tasks.size(); i++) {
            Task task = tasks.get(i);
            progressed |= task.advance();
            if (task.isDone()) continue;
            Operation blocker = task.blocker();
            if (blocker == null || !blocker.tryLodge(task, tasks)) tasks.set(kept++, task);
        }
        while (tasks.size() > kept) tasks.removeLast();
        return progressed;
    }
}
