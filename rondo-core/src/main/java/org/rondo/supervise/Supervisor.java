package org.rondo.supervise;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.Awaited;
import org.rondo.fault.CallSite;
import org.rondo.fault.Failure;
import org.rondo.fault.JobFailure;
import org.rondo.fault.Wait;
import org.rondo.spi.Doorbell;
import org.rondo.spi.Naps;
import org.rondo.spi.Topology;

/** One rank's link to the health of its job, on every back end. It outlives a run. */
public final class Supervisor {
    /** A shorter wait is not worth a stack walk. */
    private static final long LONG_WAIT_NANOS = 20_000_000;

    /** How long a peer gets to publish a failure or give an answer. Only a stopped or dead one needs it. */
    private static final long PEER_PATIENCE_NANOS = 500_000_000;

    private final Topology topology;
    private final StatusBoard board;
    private final Doorbell doorbell;
    private final @Nullable RemoteRanks remote;
    private final @Nullable Consumer<Failure> reporter;
    private final int self;

    // The waiting thread's.
    private @Nullable Quiescence quiescence;
    private long publishedInFlight;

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

    /**
     * @param remote null if the job has one domain
     * @param reporter is told if the job's first failure is this rank's
     */
    public Supervisor(
            Topology topology,
            StatusBoard board,
            Doorbell doorbell,
            @Nullable RemoteRanks remote,
            @Nullable Consumer<Failure> reporter) {
        this.topology = topology;
        this.board = board;
        this.doorbell = doorbell;
        this.remote = remote;
        this.reporter = reporter;
        this.self = topology.localIndex(topology.rank());
    }

    /** Names the thread that runs the rank. */
    public void follow(Thread thread) {
        rankThread = thread;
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
     * Sleeps until something may have arrived. The caller has just found nothing to do, and looks again afterwards.
     *
     * @param wait is asked only once the wait is long
     * @param naps how often it has slept since it last made progress
     * @param nanosLeft as {@link Awaited#nanosLeft} gives it
     */
    public void sleep(Supplier<Wait> wait, int naps, long waitedNanos, long nanosLeft) {
        long inFlight = remote == null ? 0 : remote.inFlight();
        if (naps == 0 || inFlight != publishedInFlight) published = null;
        if (published == null && waitedNanos >= LONG_WAIT_NANOS) {
            Wait described = wait.get();
            board.publishWait(self, described, inFlight);
            published = described;
            publishedInFlight = inFlight;
        } else if (published != null && nanosLeft == Awaited.FOR_EVER && !exitsWithFailure) {
            board.countPoll(self);
            if (remote == null && isFirstLivingRank()) detectDeadlock();
        }
        asleep = true;
        doorbell.sleep(waitedNanos, nanosLeft);
        wokenAt = System.nanoTime();
        asleep = false;
    }

    /** In a deadlock every living rank waits, so one of them is enough to look for it. */
    private boolean isFirstLivingRank() {
        for (int other = 0; other < self; other++) {
            if (!board.hasExited(other)) return false;
        }
        return true;
    }

    private void detectDeadlock() {
        if (quiescence == null) quiescence = new Quiescence(board);
        Quiescence.Proof proof = quiescence.tryProve();
        Failure deadlock = proof == null ? null : Quiescence.deadlockOf(proof.waits());
        if (deadlock != null) throw fail(deadlock);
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
