package org.rondo.simulate;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.rondo.fault.CallSite;

/**
 * Makes the choices of one run from a seed.
 *
 * <p>Ranks run freely until they wait, or come to a call whose outcome would depend on timing. That call waits too. Once
 * the whole job is <em>quiet</em>, its state follows from the earlier choices alone, and every sender that could have come
 * has. Then one rank that has a choice to make is <em>granted</em> it, and the job runs on.
 *
 * <p>Each change raises the epoch. The job is quiet when every rank that waits has polled in vain within the present epoch,
 * and no thread runs outside Rondo. A rank makes its choice itself, and it is legal at any moment. So a wrong guess about
 * quiet can make a run unrepeatable, but never wrong.
 */
public final class Schedule {
    /** The system property for how many milliseconds a choice waits for the job to become quiet. */
    public static final String PATIENCE = "rondo.seedTimeout";

    /** Once a run cannot be repeated any more, it had better be quick. */
    private static final long SPENT_PATIENCE_NANOS = 1_000_000;

    /** More time than this between two looks was spent stopped, as in a debugger, and does not count. */
    private static final long LONGEST_TICK_NANOS = 200_000_000;

    // A run draws one of each. Many faults need all choices to go one way, which a fair coin would hardly ever do.
    private static final double[] BUFFERING = {0, 0.5, 1, 1};
    private static final double[] DELAYING = {0, 0.5, 0.75};
    private static final int[] EAGERNESS = {1, 1, 4, 16};

    final double buffering;
    final double delaying;

    private final long seed;
    private final SplittableRandom random;
    private final List<Seat> seats = new ArrayList<>();
    private final Trail trail;
    private final OutsideThreads outside;
    private final Duration patience;
    private volatile long epoch;

    /** That for which the ranks have been woken to poll. */
    private long announced = -1;

    private int choosers;
    private long stalledNanos;
    private long lookedAt = System.nanoTime();
    private boolean impatient;

    public Schedule(long seed, int ranks, Trail trail, Duration patience, OutsideThreads outside) {
        this.trail = trail;
        this.seed = seed;
        this.patience = patience;
        this.outside = outside;
        this.random = new SplittableRandom(seed);
        buffering = BUFFERING[random.nextInt(BUFFERING.length)];
        delaying = DELAYING[random.nextInt(DELAYING.length)];
        for (int rank = 0; rank < ranks; rank++)
            seats.add(new Seat(this, rank, random.split(), EAGERNESS[random.nextInt(EAGERNESS.length)]));
    }

    public Seat seat(int rank) {
        return seats.get(rank);
    }

    Trail trail() {
        return trail;
    }

    long epoch() {
        return epoch;
    }

    /** A rank's own thread, or any that makes a call. */
    public synchronized void noteThread(Thread thread) {
        outside.add(thread);
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Under the monitor.
    private void noteChange() {
        epoch++;
    }

    synchronized void beginWait(Seat seat) {
        outside.beginWait(Thread.currentThread());
        seat.waiters++;
        noteChange();
    }

    synchronized void endWait(Seat seat) {
        outside.endWait(Thread.currentThread());
        if (--seat.waiters == 0) setChooses(seat, false);
        noteChange();
    }

    private void setChooses(Seat seat, boolean chooses) {
        if (chooses && choosers == 0) lookedAt = System.nanoTime();
        choosers += (chooses ? 1 : 0) - (seat.chooses ? 1 : 0);
        seat.chooses = chooses;
    }

    synchronized void stir(Seat seat) {
        seat.idleAt = -1;
    }

    /** A rank is about to sleep. It has polled in vain after {@code polledAt}, unless it has {@code changed}. */
    synchronized void idle(Seat seat, boolean changed, long polledAt, boolean chooses) {
        if (changed) noteChange();
        seat.idleAt = changed ? -1 : polledAt;
        setChooses(seat, chooses && !seat.granted);
        if (choosers > 0 && (isQuiet(seat) || isOverdue())) grant();
    }

    private boolean isQuiet(Seat caller) {
        if (announced != epoch) {
            if (outside.findRunning() != null) return false;
            announced = epoch;
            for (Seat seat : seats) {
                if (isStale(seat)) seat.wake();
            }
        } else if (isStale(caller)) {
            caller.wake();
        }
        for (Seat seat : seats) {
            if (isStale(seat)) return false;
        }
        return outside.findRunning() == null;
    }

    private boolean isStale(Seat seat) {
        return seat.waiters > 0 && seat.idleAt != epoch;
    }

    /** A thread may spin on a field, or on a window's memory, that only the next choice will change. */
    private boolean isOverdue() {
        long now = System.nanoTime();
        stalledNanos += Math.min(now - lookedAt, LONGEST_TICK_NANOS);
        lookedAt = now;
        if (impatient) return stalledNanos > SPENT_PATIENCE_NANOS;
        if (patience.compareTo(Duration.ofNanos(stalledNanos)) > 0) return false;
        impatient = true;
        Thread running = outside.findRunning();
        System.err.println("Warning: a choice has waited for " + patience.toMillis() + " ms, and "
                + (running == null
                        ? "the job"
                        : CallSite.name(running)
                                + CallSite.at(CallSite.of(running).site()))
                + " has not come to rest. The job goes on, but seed " + seed
                + " may not repeat this run. To wait longer, set -D"
                + PATIENCE + " in milliseconds.");
        return true;
    }

    private void grant() {
        List<Seat> ready = new ArrayList<>();
        int total = 0;
        for (Seat seat : seats) {
            if (!seat.chooses) continue;
            ready.add(seat);
            total += seat.weight();
        }
        int place = 0;
        for (int drawn = random.nextInt(total); (drawn -= ready.get(place).weight()) >= 0; ) place++;
        Seat chosen = ready.remove(place);
        int[] rivals = new int[ready.size()];
        for (int i = 0; i < rivals.length; i++) rivals[i] = ready.get(i).rank;
        setChooses(chosen, false);
        stalledNanos = 0;
        // A poll that sees the new epoch must see the grant.
        chosen.grant(rivals);
        noteChange();
        chosen.wake();
    }
}
