package org.rondo.matching;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.Awaited;
import org.rondo.fault.Wait;
import org.rondo.gate.Gate;
import org.rondo.gate.SideThread;
import org.rondo.matching.WaitDescriptions.Sleeper;
import org.rondo.spi.Condition;
import org.rondo.spi.Naps;
import org.rondo.supervise.Supervisor;

/**
 * The threads of a rank that are in the middle of a call, and have left the gate to the others while they wait. All
 * fields are the gate's.
 *
 * <p>A waiter first yields, and polls in between. Then it sleeps. One sleeper, the <em>poller</em>, sleeps on the rank's
 * doorbell, polls for all, and answers for them to the {@link Supervisor}. The others park, each as a {@link Waiter}
 * that any poll wakes once its condition holds. Whenever they are left without a poller, the rank's progress thread
 * becomes one. A virtual thread never does, since a sleep on the doorbell would pin its carrier.
 */
@SuppressWarnings("ThreadPriorityCheck") // Yielding is for speed; no result depends on it.
public final class Waiters implements Supervisor.Sleepers {
    /** Long enough that the 50 µs of a wake-up add little to the wait. */
    private static final long YIELD_NANOS = 2_000_000;

    /** The yield of a virtual thread keeps its carrier on the core, which a peer may need. */
    private static final long VIRTUAL_YIELD_NANOS = 50_000;

    /** More would only take the core and the gate from each other. */
    private static final int MOST_YIELDING = 4;

    /** While other threads make calls the poller naps so long, or each of their messages would ring it awake. */
    private static final long BUSY_NAP_NANOS = 500_000;

    /** A yield beside a thread that computes loses a time slice, whereas a sleeper is woken at once. */
    private static final long YIELDLESS_NANOS = 20_000_000;

    /** No thread tells a rank with a choice to make that it has ended, or has begun to wait outside Rondo. */
    private static final long CHOOSING_NAP_NANOS = 2_000_000;

    /** What the waiters need of their rank's run. */
    public interface Rank {
        /** The thread is about to leave the gate in the middle of a call. */
        void suspendCall();

        /** It is back inside. Throws if the run has failed meanwhile. */
        void resumeCall();

        /** Whether the run is ending, so that no other thread may come in any more. */
        boolean isEnding();

        /** Whether more than one of the program's threads has made calls. */
        boolean hasSeveralThreads();

        /** Has the progress thread call {@link #pollForParked}. */
        void summonPoller();

        /** A thread has stopped spinning. {@code rank} is as {@link Awaited#awaitedRank} gives it. */
        void resting(int rank, long now);
    }

    private final Progress progress;
    private final Mailbox mailbox;
    private final Supervisor supervisor;
    private final Gate gate;
    private final Rank rank;
    private final Spinning spinning;
    private final Set<Waiter> parked = new LinkedHashSet<>();
    private int count;
    private int timedParked;
    private long yieldsFrom = System.nanoTime();
    private long sliceLostAt = yieldsFrom - 2 * YIELDLESS_NANOS;
    private boolean pollingForParked;

    private @Nullable Thread poller;

    /** The poller's own condition, from when it leaves the gate to sleep until it is woken. */
    private @Nullable Condition pollersCondition;

    private @Nullable Awaited pollersWait;

    /** Counts all that may let a sleeper go on, apart from calls. The rank is blocked for as long as this stands still. */
    private long changes;

    /** Counts the calls that have ended while threads waited. */
    private long calls;

    private @Nullable Thread lastCaller;

    // What the poller saw before its last sleep.
    private long changesSeen;
    private long callsSeen;
    private long unchangedSince;

    Waiters(Progress progress, Mailbox mailbox, Supervisor supervisor, Gate gate, Rank rank, Spinning spinning) {
        this.progress = progress;
        this.mailbox = mailbox;
        this.supervisor = supervisor;
        this.gate = gate;
        this.rank = rank;
        this.spinning = spinning;
    }

    /** If it is, no other thread is in the middle of a call, so the objects that blocking calls reuse are free. */
    public boolean isEmpty() {
        return count == 0;
    }

    /** Whether any is a thread of the program's. */
    public boolean includesCaller() {
        return count > (pollingForParked ? 1 : 0);
    }

    /** A call has ended, which may have done without a poll what a sleeper waits for. */
    public void noteCall() {
        calls++;
        lastCaller = Thread.currentThread();
        wakeSatisfied();
    }

    private void wakeSatisfied() {
        while (progress.advanceTasks()) {
            // One task may wait for another.
            changes++;
        }
        wakeSatisfiedPoller();
    }

    void noteChange() {
        changes++;
        wakeSatisfiedPoller();
    }

    private void wakeSatisfiedPoller() {
        if (pollersCondition != null && pollersCondition.holds()) wakePoller();
    }

    private void wakePoller() {
        pollersCondition = null;
        supervisor.wake();
        LockSupport.unpark(poller);
    }

    /** Lets the threads in that want the gate, though this one has work to do. */
    void giveWay() {
        arrive();
        try {
            int depth = leaveGate();
            Thread.yield();
            reenter(depth);
        } finally {
            depart();
        }
    }

    /** Returns once the condition holds, or something has happened that makes it worth spinning again. */
    void rest(Condition over, Awaited what, boolean polls) {
        arrive();
        changes++;
        Choices choices = progress.choices;
        if (choices != null) choices.seat.beginWait();
        try {
            long since = System.nanoTime();

            for (long now = since; ; now = System.nanoTime()) {
                supervisor.check();
                rank.resting(what.awaitedRank(), now);
                // The tasks that were advanced on arrival may have ended this very wait.
                if (count > 1 && over.holds()) return;
                long callsBefore = calls;
                if (choices != null || !tryYield(now, now - since, now == since)) sleep(over, what, now, since);
                if (choices != null && Thread.currentThread().equals(poller)) choices.seat.beforePoll();
                if (over.holds()) return;
                boolean found = polls && progress.poll();
                if (found && over.holds()) return;
                // Beside a thread that polls or keeps calling, what has come was probably that one's.
                if (found && calls == callsBefore && count == parked.size() + 1) return;
            }
        } finally {
            if (choices != null) choices.seat.endWait();
            changes++;
            depart();
        }
    }

    private void arrive() {
        if (count > 0) wakeSatisfied();
        count++;
    }

    private void depart() {
        count--;
        if (Thread.currentThread().equals(poller)) poller = null;
        if (poller == null && !parked.isEmpty()) rank.summonPoller();
    }

    private boolean tryYield(long now, long waitedNanos, boolean firstOfWait) {
        boolean virtual = Thread.currentThread().isVirtual();
        if (waitedNanos >= (virtual ? VIRTUAL_YIELD_NANOS : YIELD_NANOS)
                || Thread.currentThread() instanceof SideThread
                || count - parked.size() > MOST_YIELDING
                || now - yieldsFrom < 0
                || !spinning.mayYield(now, firstOfWait || count > 1)) return false;
        long callsBefore = calls;
        int depth = leaveGate();
        Thread.yield();
        long end = System.nanoTime();
        reenter(depth);
        if (end - now > OtherLoad.SLICE_NANOS && calls == callsBefore && rank.hasSeveralThreads()) {
            // One lost slice may have been the compiler's.
            if (now - sliceLostAt < 2 * YIELDLESS_NANOS) yieldsFrom = end + YIELDLESS_NANOS;
            sliceLostAt = end;
        }
        if (!virtual && spinning.noteYield(now)) {
            depth = leaveGate();
            Naps.take(1);
            reenter(depth);
        }
        return true;
    }

    private void sleep(Condition over, Awaited what, long now, long since) {
        Thread self = Thread.currentThread();
        if (poller == null && (!self.isVirtual() || rank.isEnding())) {
            poller = self;
            changesSeen = changes - 1;
            callsSeen = calls;
        }
        if (self.equals(poller)) sleepAsPoller(over, what, now, since);
        else park(over, what);
    }

    private void sleepAsPoller(Condition over, Awaited what, long now, long since) {
        pollersWait = what;
        boolean blocked = changes == changesSeen && count == parked.size() + 1;
        boolean busy = calls != callsSeen;
        Choices choices = progress.choices;
        boolean chooses = progress.hasChoice();
        if (choices != null && count > parked.size() + 1) choices.seat.stir();
        else if (choices != null) choices.seat.idle(!blocked || busy, chooses);
        // A rank that has a choice to make is part of no deadlock.
        if (!blocked || chooses) unchangedSince = now;
        changesSeen = changes;
        callsSeen = calls;
        boolean endless = timedParked == 0 && what.nanosLeft() == Awaited.FOR_EVER;
        supervisor.beforeSleep(this, now - unchangedSince, rank.isEnding(), !endless, busy ? lastCaller : null);
        pollersCondition = over;
        int depth = leaveGate();
        try {
            if (busy && choices == null) Naps.take(Math.min(BUSY_NAP_NANOS, what.nanosLeft()));
            else
                supervisor.sleep(
                        now - since, Math.min(chooses ? CHOOSING_NAP_NANOS : Awaited.FOR_EVER, what.nanosLeft()));
        } finally {
            if (depth > 0) gate.resume(depth);
            pollersCondition = null;
        }
        if (depth > 0) rank.resumeCall();
    }

    private void park(Condition over, Awaited what) {
        if (poller == null) rank.summonPoller();
        Waiter waiter = new Waiter(over, what, parked);
        int timed = what.nanosLeft() == Awaited.FOR_EVER ? 0 : 1;
        mailbox.releaseConfined();
        progress.add(waiter);
        parked.add(waiter);
        timedParked += timed;
        changes++;
        // The poller tells the schedule of this wait.
        if (progress.choices != null && poller != null) wakePoller();
        rank.suspendCall();
        int depth = gate.suspend();
        waiter.park();
        gate.resume(depth);
        parked.remove(waiter);
        timedParked -= timed;
        noteChange();
        rank.resumeCall();
    }

    /** Returns 0 if the thread stays inside. It does so to save copying a confined span, until another wants in. */
    private int leaveGate() {
        if (rank.isEnding()) return 0;
        if (mailbox.usesConfined()) {
            if (!rank.hasSeveralThreads() && !gate.isWanted()) return 0;
            mailbox.releaseConfined();
        }
        rank.suspendCall();
        return gate.suspend();
    }

    private void reenter(int depth) {
        if (depth == 0) return;
        gate.resume(depth);
        rank.resumeCall();
    }

    /** For the progress thread: polls until no parked thread, and no receive that is held for a choice, depends on it. */
    public void pollForParked() {
        Condition relieved =
                () -> (parked.isEmpty() && !progress.hasChoice()) || (poller != null && pollersWait != ForParked.WAIT);
        pollingForParked = true;
        try {
            progress.await(relieved, ForParked.WAIT);
        } finally {
            pollingForParked = false;
        }
    }

    /** Wakes all, so that they learn that the run has failed. */
    public void wakeAll() {
        for (Waiter waiter : List.copyOf(parked)) waiter.wake();
        if (pollersCondition != null) wakePoller();
    }

    /** Waits until all have left a run that has ended. */
    public void expel() {
        while (count > 0) {
            wakeAll();
            int depth = gate.suspend();
            Naps.take(Naps.LONGEST_NANOS);
            gate.resume(depth);
        }
    }

    @Override
    public Wait describe(Thread rankThread) {
        List<Sleeper> all = new ArrayList<>();
        if (pollersWait != ForParked.WAIT) all.add(new Sleeper(Thread.currentThread(), requireNonNull(pollersWait)));
        for (Waiter waiter : parked) all.add(new Sleeper(waiter.thread, waiter.what));

        return new WaitDescriptions(mailbox.nearMisses(), progress.libraryCalls).of(all, rankThread);
    }

    /** The wait of the progress thread, which has none of its own. */
    private enum ForParked implements Awaited {
        WAIT;

        @Override
        public Wait describe() {
            return Wait.RUNNING;
        }
    }
}
