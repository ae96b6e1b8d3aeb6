package org.rondo.cluster;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.rondo.cluster.Notice.Kind;
import org.rondo.watch.Failure;
import org.rondo.watch.Naps;
import org.rondo.watch.Place;
import org.rondo.watch.Reports;

/**
 * Acts for a rank whatever its program is doing: keeps the library moving, answers notices, watches the time limit, and
 * ends the job. Rank 0's also chairs the job, which is why no rank leaves MPI before all programs are over.
 */
final class Sentinel {
    private static final long IDLE_PERIOD_NANOS = 20_000_000;

    /** While a message may need this rank to call the library, though its program has gone on. */
    private static final long BUSY_PERIOD_NANOS = 4_000_000;

    /** From a failure's report to the end of the job: time for {@code finally} blocks, and for output to get out. */
    private static final long GRACE_NANOS = 300_000_000;

    /** How long another rank gets to do its duty before this one does it. */
    private static final long STAND_IN_NANOS = 3_000_000_000L;

    private static final long ROLL_CALL_NANOS = 1_000_000_000;

    private final World world;
    private final Notices notices;
    private final ClusterWatch watch;
    private final MpiTransport transport;
    private final @Nullable TimeLimit limit;
    private final @Nullable ClusterRecording recording;
    private final AtomicLong runs = new AtomicLong();
    private volatile boolean exiting;
    private @Nullable Notice lastRun;
    private boolean finished;
    private long failedAt;
    private long rollCallAt;

    // Rank 0's alone.
    private boolean decided;
    private int exits;

    /** {@code startNanos} is as {@link System#nanoTime} gives it. */
    record TimeLimit(Duration length, long startNanos) {
        long overdueNanos() {
            return System.nanoTime() - startNanos - TimeUnit.NANOSECONDS.convert(length);
        }
    }

    Sentinel(
            World world,
            Notices notices,
            ClusterWatch watch,
            MpiTransport transport,
            @Nullable TimeLimit limit,
            @Nullable ClusterRecording recording) {
        this.recording = recording;
        this.world = world;
        this.notices = notices;
        this.watch = watch;
        this.transport = transport;
        this.limit = limit;
    }

    void countRun() {
        runs.incrementAndGet();
    }

    /** The program is over. If another rank goes on to a further run, the job fails with {@code ifMissed}. */
    void exit(Failure ifMissed) {
        exiting = true;
        watch.markExited();
        notices.post(0, new Notice(Kind.EXITED, world.rank(), runs.get(), ifMissed));
    }

    /** Returns once every rank's program is over. If the job fails, it ends the process instead. */
    void serve() {
        while (!finished || notices.isSending() || watch.hasFailed()) {
            try {
                if (watch.hasFailed()) endAfterGrace();
                notices.poll(this::read);
                look();
            } catch (OutOfMemoryError passing) {
                // The rank reports that itself, and may yet recover; the watch must go on either way.
            } catch (RuntimeException broken) {
                watch.settle(Failure.thrown(world.rank(), broken), true);
            }
            boolean urgent = exiting || watch.hasClaimed() || notices.isSending();
            LockSupport.parkNanos(
                    urgent ? Naps.LONGEST_NANOS : transport.isBusy() ? BUSY_PERIOD_NANOS : IDLE_PERIOD_NANOS);
            Thread.interrupted();
        }
    }

    private void read(Notice notice) {
        switch (notice.kind()) {
            case CLAIM -> {
                if (!decided) notices.postToAll(notice.as(Kind.VERDICT));
                decided = true;
            }
            case VERDICT -> watch.onVerdict(notice);
            case QUESTION ->
                notices.post(
                        notice.origin(),
                        Notice.of(Kind.ANSWER, world.rank(), 0, watch.locate().encode()));
            case ANSWER -> watch.onAnswer(notice);
            case EXITED -> {
                if (exits++ == 0) notices.postToAll(notice.as(Kind.LAST_RUN));
                if (exits == world.size() && !decided) notices.postToAll(notice.as(Kind.FINISH));
            }
            case LAST_RUN -> lastRun = notice;
            case FINISH -> finished = true;
        }
    }

    private void look() {
        watch.settleIfOverdue();
        if (lastRun != null && runs.get() > lastRun.number()) watch.claim(lastRun.failure());
        if (limit == null || finished || watch.hasClaimed() || watch.hasFailed()) return;
        // The last rank is the least likely to share the fate of rank 0.
        long turn = world.rank() == 0 ? 0 : world.rank() == world.size() - 1 ? STAND_IN_NANOS : Long.MAX_VALUE;
        if (limit.overdueNanos() > turn) callRoll(limit.length());
    }

    private void callRoll(Duration length) {
        if (rollCallAt == 0) {
            rollCallAt = System.nanoTime();
            notices.postToAll(Notice.of(Kind.QUESTION, world.rank(), 0, ""));
        }
        if (watch.answers().size() < world.size() && System.nanoTime() - rollCallAt < ROLL_CALL_NANOS) return;
        Place silent = new Place("does not answer: stopped, collecting or cut off", "");
        List<Place> places = new ArrayList<>();
        for (int rank = 0; rank < world.size(); rank++) {
            places.add(watch.answers().getOrDefault(rank, silent));
        }
        Failure timeout = Reports.timeLimit(length, places);
        if (watch.answers().containsKey(0)) watch.claim(timeout);
        else watch.settle(timeout, true);
    }

    /** The rank that made the report ends the job, so that the launcher's own remarks name the same rank. */
    private void endAfterGrace() {
        if (recording != null) recording.publishFailure(watch.failureMessage());
        if (failedAt == 0) failedAt = System.nanoTime();
        if (System.nanoTime() - failedAt < (watch.hasReported() ? GRACE_NANOS : STAND_IN_NANOS)) return;
        try {
            Mpi.abort(watch.status(), GRACE_NANOS);
        } finally {
            Runtime.getRuntime().halt(watch.status());
        }
    }
}
