package org.rondo.supervise;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.Awaited;
import org.rondo.fault.CallSite;
import org.rondo.fault.Failure;
import org.rondo.fault.JobFailure;
import org.rondo.fault.Wait;
import org.rondo.gate.SideThread;
import org.rondo.spi.Doorbell;
import org.rondo.spi.Naps;
import org.rondo.spi.Topology;

/** One rank's link to the health of its job, on every back end. It outlives a run. */
public final class Supervisor {
    /** A shorter wait is not worth a stack walk. */
    private static final long LONG_WAIT_NANOS = 20_000_000;

    /** Beside a rank that computes, the walk and the census cost its time. */
    private static final long LONG_SIDE_WAIT_NANOS = 500_000_000;

    /** How long a peer gets to publish a failure or give an answer. Only a stopped or dead one needs it. */
    private static final long PEER_PATIENCE_NANOS = 500_000_000;

    public static final long OUTSIDE_PERIOD_NANOS = 1_000_000_000;

    /** The threads of the rank that sleep in its calls. */
    public interface Sleepers {
        Wait describe(Thread rankThread);
    }

    private final Topology topology;
    private final StatusBoard board;
    private final Doorbell doorbell;
    private final @Nullable RemoteRanks remote;
    private final @Nullable Consumer<Failure> reporter;
    private final ThreadCensus census;
    private final int self;

    private final ReentrantLock publishing = new ReentrantLock();
    private volatile long polledAt = System.nanoTime();
    private volatile boolean blockedOutside;

    // That lock's.
    private final Standstill standstill = new Standstill();
    private @Nullable Quiescence quiescence;
    private long publishedInFlight;
    private long publishedAt;
    private boolean othersBlocked;
    private @Nullable Thread publishedActive;

    /** The present wait, once it is long; or the last one. */
    private volatile @Nullable Wait published;

    private volatile boolean asleep;
    private volatile long wokenAt;
    private volatile Thread rankThread = Thread.currentThread();
    private volatile @Nullable Thread failedThread;
    private volatile boolean exitsWithFailure;
    private volatile long runs;

    /** Its watchdog's alone. */
    private boolean interrupted;

    private long watchedAt = System.nanoTime();

    /**
     * @param remote null if the job has one domain
     * @param reporter is told if the job's first failure is this rank's
     */
    public Supervisor(
            Topology topology,
            StatusBoard board,
            Doorbell doorbell,
            ThreadCensus census,
            @Nullable RemoteRanks remote,
            @Nullable Consumer<Failure> reporter) {
        this.topology = topology;
        this.board = board;
        this.doorbell = doorbell;
        this.census = census;
        this.remote = remote;
        this.reporter = reporter;
        this.self = topology.localIndex(topology.rank());
    }

    /** Names the thread that runs the rank. */
    public void follow(Thread thread) {
        rankThread = thread;
        census.excuse(this, thread);
    }

    /** A thread makes a call for the rank. */
    public void noteCaller(Thread thread) {
        census.noteCaller(thread);
    }

    /** The rank starts a run. It does not wait. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // Runs take turns.
    public void beginRun() {
        runs++;
        board.setInRun(self, true);
        // A wait of the last run must not pass for one of this run's with the same number.
        if (board.stamp(self) != 0) board.publishWait(self, Wait.RUNNING, 0);
    }

    /** The rank's program is over, though the run may not be. */
    public void leaveRun() {
        board.setInRun(self, false);
    }

    public boolean isInRun() {
        return board.isInRun(self);
    }

    long runs() {
        return runs;
    }

    /** The rank is on its way out with a failure status, which says more than the report of a deadlock would. */
    public void markFailingExit() {
        exitsWithFailure = true;
    }

    /** Throws the job's failure, if it has one. Every call makes this check, so it must be cheap. */
    public void check() {
        if (board.hasFailed()) throw new JobFailure(requireNonNull(board.failure()));
    }

    public boolean hasFailed() {
        return board.hasFailed();
    }

    /** The job's failure, if it has one. */
    public @Nullable Failure failure() {
        return board.failure();
    }

    /** Fails the job, unless it has failed already, and returns the first failure for the caller to throw. */
    public JobFailure fail(Failure failure) {
        failedThread = Thread.currentThread();
        claim(failure);
        long patience = remote == null ? PEER_PATIENCE_NANOS : 2 * RemoteRanks.VERDICT_PATIENCE_NANOS;
        for (long start = System.nanoTime(); !board.hasFailed(); Naps.take(Naps.LONGEST_NANOS)) {
            if (System.nanoTime() - start < patience) continue;
            // Whoever was to publish the first failure is stopped or dead.
            settle(failure);
            if (!board.hasFailed()) return new JobFailure(failure);
        }
        return new JobFailure(requireNonNull(board.failure()));
    }

    /** Like {@link #fail}, but it does not wait to learn which failure was first. */
    public void claim(Failure failure) {
        if (remote == null) settle(failure);
        else if (!board.hasFailed() && board.claim()) remote.claim(failure);
    }

    /** Takes a failure of this rank's for the job's first, unless this domain knows of another. */
    void settle(Failure own) {
        if (!board.publish(own)) return;
        doorbell.ringAll();
        if (reporter != null) reporter.accept(own);
    }

    /**
     * Shows a long wait to the other ranks, and looks for a deadlock. The rank's poller calls it, inside the gate, when it
     * has just found that no sleeper can go on.
     *
     * @param blockedNanos for how long nothing has changed in the rank; 0 if something has since the last call
     * @param ending whether the run refuses further calls, so that other threads do not matter
     * @param timed whether one of the waits ends by itself
     * @param caller a thread that has made a call since the last time, if any has
     */
    public void beforeSleep(
            Sleepers sleepers, long blockedNanos, boolean ending, boolean timed, @Nullable Thread caller) {
        publishing.lock();
        try {
            polledAt = System.nanoTime();
            if (caller != null) census.noteActivity();
            long inFlight = remote == null ? 0 : remote.inFlight();
            boolean disproved = caller != null && publishedActive == null;
            if (blockedNanos == 0 || inFlight != publishedInFlight || disproved || blockedOutside) published = null;
            blockedOutside = false;
            if (published == null) {
                if (blockedNanos
                        < (Thread.currentThread() instanceof SideThread ? LONG_SIDE_WAIT_NANOS : LONG_WAIT_NANOS))
                    return;
                census.excuse(this, Thread.currentThread());
                publishedAt = polledAt;
                publishedInFlight = inFlight;
                othersBlocked = ending;
                publish(sleepers, caller, timed);
                if (!timed && !ending && caller == null) surveyOthers(sleepers);
            } else if (!exitsWithFailure && (timed || othersBlocked || surveyOthers(sleepers))) {
                Failure deadlock = countPoll();
                if (deadlock != null) throw fail(deadlock);
            }
        } catch (OutOfMemoryError passing) {
            // The thread that has filled the heap is to get the blame, and not one that waits.
            published = null;
        } finally {
            publishing.unlock();
        }
    }

    /** Returns whether the published wait now tells truly if a thread outside Rondo may act. */
    private boolean surveyOthers(Sleepers sleepers) {
        ThreadCensus.Finding finding = census.take(publishedAt);
        Thread active = finding.active();
        Thread shown = publishedActive;
        if (active == null && !finding.settled()) return shown != null;
        othersBlocked = active == null;
        if (active == null ? shown == null : shown != null && shown.isAlive()) return true;
        publish(sleepers, active, false);
        return false;
    }

    private void publish(Sleepers sleepers, @Nullable Thread active, boolean timed) {
        Wait wait = sleepers.describe(rankThread);
        if (timed) wait = wait.besideActive("a wait of this rank has a time limit");
        else if (active != null) wait = wait.besideActive(ThreadCensus.describe(active));
        board.publishWait(self, wait, publishedInFlight);
        published = wait;
        publishedActive = active;
    }

    /**
     * Shows a rank whose threads all wait for each other, outside Rondo, as one that waits. A thread that the census does
     * not count may be the one to wake them, so that leads only to a warning. To be called about once a second.
     */
    public void watchOutsideWait() {
        try {
            if (System.nanoTime() - polledAt >= OUTSIDE_PERIOD_NANOS && isBlockedOutside()) showOutsideWait();
        } catch (OutOfMemoryError | LinkageError fullHeap) {
            // The ranks report that themselves.
        }
    }

    private void showOutsideWait() {
        if (!publishing.tryLock()) return;
        try {
            if (System.nanoTime() - polledAt < OUTSIDE_PERIOD_NANOS) return;
            if (!blockedOutside) {
                Wait wait = Wait.of(Wait.Kind.OTHER, "blocked")
                        .at(CallSite.of(rankThread).site());
                board.publishWait(
                        self,
                        wait.besideActive("it waits for a thread, outside Rondo"),
                        remote == null ? 0 : remote.inFlight());
                published = null;
                blockedOutside = true;
            }
            Failure deadlock = countPoll();
            if (deadlock != null) claim(deadlock);
        } finally {
            publishing.unlock();
        }
    }

    private boolean isBlockedOutside() {
        Thread.State state = rankThread.getState();
        boolean blocked = (state == Thread.State.WAITING || state == Thread.State.BLOCKED)
                && isInRun()
                && census.take(System.nanoTime() - OUTSIDE_PERIOD_NANOS).active() == null;
        if (!blocked) blockedOutside = false;
        return blocked;
    }

    /**
     * Sleeps until something may have arrived. The poller calls it after {@link #beforeSleep}, and then looks again.
     *
     * @param nanosLeft as {@link Awaited#nanosLeft} gives it
     */
    public void sleep(long waitedNanos, long nanosLeft) {
        asleep = true;
        doorbell.sleep(waitedNanos, nanosLeft);
        wokenAt = System.nanoTime();
        asleep = false;
    }

    /** As {@link Doorbell#ringOwn}. */
    public void wake() {
        doorbell.ringOwn();
    }

    /** In a deadlock every living rank waits, so one of them is enough to look for it. */
    private boolean isFirstLivingRank() {
        for (int other = 0; other < self; other++) {
            if (!board.hasExited(other)) return false;
        }
        return true;
    }

    /** Counts a poll in vain, and returns the deadlock if that proves one. */
    private @Nullable Failure countPoll() {
        board.countPoll(self);
        if (remote != null || !isFirstLivingRank()) return null;
        if (quiescence == null) quiescence = new Quiescence(board);
        Quiescence.Proof proof = quiescence.tryProve();
        return proof == null ? null : standstill.judge(proof.stamps(), proof.waits());
    }

    /** Where the rank is. Any thread may ask. */
    public Wait locate() {
        Wait answer = board.answerOf(self);
        if (answer != null) return answer;
        boolean sleeping = asleep;
        Wait waiting = published;
        if (sleeping && waiting != null) return waiting;
        Wait seen = CallSite.of(rankThread);
        if (waiting == null || seen.call().equals(Wait.RUNNING.call())) return seen;
        // The rank is between two naps, unless it is on another line or has not napped for long.
        boolean napping = System.nanoTime() - wokenAt < PEER_PATIENCE_NANOS;
        return napping && (waiting.site().isEmpty() || waiting.site().equals(seen.site())) ? waiting : seen;
    }

    /** Says where the rank has come to stay. */
    synchronized void answer(Wait last) {
        board.answer(self, last);
    }

    /** Acts for a rank that may be busy. Its watchdog calls this now and then. */
    public void attend() {
        if (!interrupted && board.hasFailed()) {
            interrupted = true;
            if (!rankThread.equals(failedThread)) rankThread.interrupt();
        }
        if (board.isRollCall()) answer(locate());
        if (System.nanoTime() - watchedAt < OUTSIDE_PERIOD_NANOS) return;
        watchedAt = System.nanoTime();
        watchOutsideWait();
    }

    /**
     * Shows this rank's call to a peer that disagrees with it, and briefly waits to learn the peer's.
     *
     * @return null if the peer is in no such call, or does not say
     */
    public @Nullable Wait exchangeCalls(int peer, Wait own) {
        answer(own);
        doorbell.ringAll();
        for (long start = System.nanoTime(); System.nanoTime() - start < PEER_PATIENCE_NANOS; ) {
            Wait theirs = remote == null || topology.isLocal(peer)
                    ? localCall(topology.localIndex(peer), own)
                    : remote.locate(peer);
            boolean unnumbered = theirs != null
                    && theirs.kind() == Wait.Kind.COLLECTIVE
                    && own.turn().number() == 0;
            if (theirs != null && (unnumbered || theirs.turn().meets(own.turn()))) return theirs;
            check();
            Naps.take(Naps.LONGEST_NANOS);
        }
        return null;
    }

    /** A published wait may be long over, which only a call's number rules out. */
    private @Nullable Wait localCall(int index, Wait own) {
        Wait answer = board.answerOf(index);
        return answer != null || own.turn().number() == 0 ? answer : board.waitOf(index);
    }
}
