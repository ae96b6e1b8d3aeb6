package org.rondo.shared;

import static java.util.Objects.requireNonNull;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rondo.RondoException;
import org.rondo.watch.CallSite;
import org.rondo.watch.Failure;
import org.rondo.watch.Naps;
import org.rondo.watch.Place;
import org.rondo.watch.Watch;

/** Shares failures and long waits with the other ranks of a local job. */
public final class LocalWatch implements Watch {
    /** A shorter wait is not worth a stack walk. */
    private static final long LONG_WAIT_NANOS = 20_000_000;

    private static final long PEER_PATIENCE_NANOS = 300_000_000;

    private final Fabric fabric;
    private final Control control;
    private final Doorbells doorbells;
    private final int rank;
    private @Nullable DeadlockDetector detector;
    private @Nullable Place published;
    private volatile @Nullable Place sleepingAt;

    LocalWatch(Fabric fabric, Doorbells doorbells, int rank) {
        this.fabric = fabric;
        this.control = fabric.control();
        this.doorbells = doorbells;
        this.rank = rank;
    }

    /** Records a failure for somebody who is not a rank. */
    public static void record(Control control, Failure failure) {
        if (control.claimFailure()) control.publishFailure(failure, failure.report());
    }

    @Override
    public void check() {
        if (control.hasFailed()) throw firstFailure().toException();
    }

    @Override
    public RondoException fail(Failure failure) {
        if (control.hasFailed()) return firstFailure().toException();
        // Whatever can throw comes before the claim, so that a claimed failure is always published.
        String report = failure.report();
        if (control.claimFailure()) {
            fabric.onFailure(failure);
            control.publishFailure(failure, report);
            doorbells.ringAll();
        }
        for (long start = System.nanoTime(); !control.hasFailed(); Naps.take(Naps.LONGEST_NANOS)) {
            // The process that claimed the failure was killed before it could publish it.
            if (System.nanoTime() - start > PEER_PATIENCE_NANOS) return failure.toException();
        }
        return firstFailure().toException();
    }

    private Failure firstFailure() {
        Failure local = fabric.localFailure();
        return local != null ? local : requireNonNull(control.failure());
    }

    @Override
    public boolean isCrowded() {
        return control.isCrowded();
    }

    @Override
    public void sleep(Supplier<Place> place, int naps, long waitedNanos) {
        if (naps == 0) published = null;
        if (published != null) {
            control.countPoll(rank);
            if (isFirstLivingRank()) detectDeadlock();
        } else if (waitedNanos >= LONG_WAIT_NANOS) {
            published = place.get();
            control.publishWait(rank, published);
        }
        sleepingAt = published;
        doorbells.sleep(waitedNanos);
        sleepingAt = null;
    }

    /** In a deadlock every living rank waits, so one of them is enough to look for it. */
    private boolean isFirstLivingRank() {
        for (int other = 0; other < rank; other++) {
            if (!control.hasExited(other)) return false;
        }
        return true;
    }

    private void detectDeadlock() {
        if (detector == null) detector = new DeadlockDetector(control);
        Failure deadlock = detector.look();
        if (deadlock != null) throw fail(deadlock);
    }

    /** Says where the rank is. Any thread may ask. */
    public Place locate(Thread rankThread) {
        Place place = sleepingAt;
        return place != null ? place : CallSite.of(rankThread);
    }

    @Override
    public @Nullable Place exchangePlaces(int peer, Place own) {
        control.answer(rank, own);
        doorbells.ringAll();
        for (long start = System.nanoTime(); System.nanoTime() - start < PEER_PATIENCE_NANOS; ) {
            Place answer = control.answerOf(peer);
            if (answer != null) return answer;
            check();
            Naps.take(Naps.LONGEST_NANOS);
        }
        return null;
    }
}
