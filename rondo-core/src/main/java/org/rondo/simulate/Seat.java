package org.rondo.simulate;

import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One rank's side of a {@link Schedule}. The rank calls it from inside its gate. */
public final class Seat {
    /** MPI promises that a call which is repeated succeeds in the end. */
    private static final int MOST_DELAYS = 8;

    final int rank;

    // The schedule's, under its monitor.
    int waiters;
    long idleAt = -1;
    boolean chooses;

    volatile boolean granted;

    private final Schedule schedule;
    private final SplittableRandom random;
    private final int eagerness;
    private int[] rivals = {};
    private volatile boolean polling;
    private volatile Runnable waker = () -> {};
    private long polledAt = -1;
    private int delays;

    Seat(Schedule schedule, int rank, SplittableRandom random, int eagerness) {
        this.schedule = schedule;
        this.rank = rank;
        this.random = random;
        this.eagerness = eagerness;
    }

    /** Takes what ends the sleep of the rank's poller, from any thread. */
    public void wakeWith(Runnable waking) {
        waker = waking;
    }

    void wake() {
        waker.run();
    }

    public void noteCaller(Thread thread) {
        schedule.noteThread(thread);
    }

    public void beginWait() {
        schedule.beginWait(this);
    }

    public void endWait() {
        schedule.endWait(this);
    }

    /** The poller is about to look for work. */
    public void beforePoll() {
        polledAt = schedule.epoch();
    }

    /**
     * It has found none, and is about to sleep. {@code changed} says whether the rank has done anything since its last
     * sleep.
     */
    public void idle(boolean changed, boolean hasChoice) {
        schedule.idle(this, changed, polledAt, hasChoice);
    }

    /** In place of {@link #idle}, where another waiter of the rank is awake. That one will say what comes of it. */
    public void stir() {
        schedule.stir(this);
    }

    int weight() {
        return polling ? 1 : eagerness;
    }

    /** A rank that polls in vain must not crowd out the one that it waits for. */
    public void setPolling(boolean inVain) {
        polling = inVain;
    }

    void grant(int[] others) {
        rivals = others;
        granted = true;
    }

    /** If the rank is to make a choice now, returns the other ranks that have one to make. */
    public int @Nullable [] takeGrant() {
        if (!granted) return null;
        int[] others = rivals;
        granted = false;
        return others;
    }

    /** One of so many alternatives. */
    public int pick(int count) {
        return random.nextInt(count);
    }

    /** Whether the next send that may be buffered is. */
    public boolean buffers() {
        return random.nextDouble() < schedule.buffering;
    }

    /** Whether the next call that asks if something has happened says no, as if the news were still on its way. */
    public boolean delays() {
        boolean delayed = random.nextDouble() < schedule.delaying && delays < MOST_DELAYS;
        delays = delayed ? delays + 1 : 0;
        return delayed;
    }

    /** Whether the message of the next non-blocking receive waits for a choice. */
    public boolean isLate() {
        return random.nextDouble() < schedule.delaying / 2;
    }

    /** Records a choice that had alternatives. */
    public void note(String choice, String site) {
        schedule.trail().add(new Trail.Choice(rank, choice, site));
    }

    /** Records a choice that matters only if it is still {@code unsettled} at the end. */
    public void note(String choice, String site, BooleanSupplier unsettled) {
        schedule.trail().add(new Trail.Choice(rank, choice, site), unsettled);
    }
}
