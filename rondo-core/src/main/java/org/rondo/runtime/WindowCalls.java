package org.rondo.runtime;

import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;
import org.rondo.collective.Collective;
import org.rondo.matching.Group;
import org.rondo.matching.Ongoing;
import org.rondo.memory.Lease;
import org.rondo.memory.Memory;
import org.rondo.reduce.Element;
import org.rondo.reduce.Operator;
import org.rondo.trace.Activity;
import org.rondo.window.Member;
import org.rondo.window.Runs;
import org.rondo.window.Site;
import org.rondo.window.Target;
import org.rondo.window.Update;
import org.rondo.window.Windows;

/**
 * One rank's calls on one window, whose arguments the caller has checked under a hold. Offsets and lengths are in bytes.
 * A window has a team of its own, and a region on each rank.
 */
public final class WindowCalls {
    /** The count of a rank that could not allocate its region. */
    private static final long REFUSED = -1;

    public final Communicator team;
    public final long[] counts;
    public final Lease lease = new Lease();

    private final Run run;
    private final Member member;
    private final Element type;
    private final int width;

    private WindowCalls(Communicator team, Element type, long[] counts, Member member) {
        this.team = team;
        this.run = team.run;
        this.counts = counts;
        this.member = member;
        this.type = type;
        this.width = type.bytes();
    }

    /** Collective. */
    public static WindowCalls open(Communicator parent, Element type, long count) {
        return open(parent, type, count, null);
    }

    /** A window of bytes, in memory that the caller has or, if that is null, in new memory. Collective. */
    public static WindowCalls ofBytes(Communicator parent, @Nullable Memory own, long bytes) {
        return open(parent, Element.BYTE, bytes, own);
    }

    private static WindowCalls open(Communicator parent, Element type, long count, @Nullable Memory outside) {
        try (var _ = parent.collectives().hold()) {
            parent.collectives().joinSteps();
            // After this collective, all members have closed the windows that they closed before, so those can go.
            Communicator team = Splits.split(parent, Collective.WINDOW, 0, 0);
            Windows windows = team.run.windows();
            Memory region;
            try {
                region = windows.allocate(team.group.size(), outside == null ? count * type.bytes() : 0);
            } catch (IllegalStateException refused) {
                team.parts().allGatherLongs(Collective.WINDOW_REGIONS, type, REFUSED, Memory.PRIVATE, Memory.PRIVATE);
                team.close();
                throw refused;
            }
            Site own = windows.siteOf(region, outside, count * type.bytes());
            long[] all =
                    team.parts().allGatherLongs(Collective.WINDOW_REGIONS, type, count, own.header(), own.elements());
            long[] counts = new long[team.group.size()];
            Site[] sites = new Site[counts.length];
            for (int rank = 0; rank < counts.length; rank++) {
                counts[rank] = all[3 * rank];
                sites[rank] = new Site(all[3 * rank + 1], all[3 * rank + 2], counts[rank] * type.bytes());

                if (counts[rank] == REFUSED) {
                    windows.discard(region);
                    team.close();
                    throw new IllegalStateException("Rank " + rank + " cannot allocate its region of the window");
                }
            }
            Member member = windows.join(team.group, type, region, outside, sites);
            if (windows.isServing()) team.run.keepMoving();
            return new WindowCalls(team, type, counts, member);
        }
    }

    public Memory elements() {
        return member.elements().under(lease);
    }

    public void put(Memory data, int rank, long offset) {
        enter(Activity.PUT, rank, data.size());
        try {
            member.target(rank).put(data, offset);
        } catch (Throwable thrown) {
            throw run.fail(thrown);
        }
        run.exit();
    }

    public void get(Memory into, int rank, long offset) {
        enter(Activity.GET, rank, into.size());
        try {
            member.target(rank).get(into, offset);
        } catch (Throwable thrown) {
            throw run.fail(thrown);
        }
        run.exit();
    }

    /** {@code activity} is {@link Activity#START_PUT} or {@link Activity#START_GET}. The rank may be none. */
    public RequestState start(Activity activity, Memory span, int rank, long offset) {
        Ongoing work = null;
        if (rank != Group.NO_RANK) {
            enter(activity, rank, span.size());
            try {
                Target target = member.target(rank);
                work = activity == Activity.START_PUT ? target.startPut(span, offset) : target.startGet(span, offset);
            } catch (Throwable thrown) {
                throw run.fail(thrown);
            }
            run.exit();
        }
        RequestState request = new RequestState(run, null, work, false);
        if (run.checks != null && rank != Group.NO_RANK) run.checks.noteOther(request, describe(activity, rank));
        return run.track(request);
    }

    public void putTile(Memory data, int rank, long offset, long length, long pitch) {
        inCall(Activity.PUT, rank, data.size(), () -> member.target(rank).putTile(data, offset, length, pitch));
    }

    public void getTile(Memory into, int rank, long offset, long length, long pitch) {
        inCall(Activity.GET, rank, into.size(), () -> member.target(rank).getTile(into, offset, length, pitch));
    }

    public void accumulate(Memory data, Operator op, int rank, long offset) {
        update(new Update(Update.Kind.COMBINE, type, op), data, Memory.EMPTY, rank, offset);
    }

    /** The elements as they were go to {@code previous}, unless that is empty. */
    public void update(Update update, Memory data, Memory previous, int rank, long offset) {
        Activity activity =
                update.kind() == Update.Kind.COMPARE_AND_EXCHANGE ? Activity.COMPARE_AND_EXCHANGE : Activity.ACCUMULATE;
        inCall(
                activity,
                rank,
                Math.max(data.size(), previous.size()),
                () -> member.target(rank).update(update, data, previous, offset));
    }

    public void putRuns(Memory data, int rank, Runs runs) {
        inCall(Activity.PUT, rank, data.size(), () -> member.target(rank).putRuns(data, runs));
    }

    public void getRuns(Memory into, int rank, Runs runs) {
        inCall(Activity.GET, rank, into.size(), () -> member.target(rank).getRuns(into, runs));
    }

    public void updateRuns(Update update, Memory data, Memory previous, int rank, Runs runs) {
        long bytes = Math.max(data.size(), previous.size());
        inCall(Activity.ACCUMULATE, rank, bytes, () -> member.target(rank).updateRuns(update, data, previous, runs));
    }

    /** Whether a range lies within one of the pieces that are attached to a dynamic region. */
    public boolean covers(int rank, long offset, long length) {
        return run.ask(() -> member.target(rank).covers(offset, length));
    }

    /** One round of a program's own loop that waits for a region to change. */
    public void poll() {
        VarHandle.fullFence();
        run.step(() -> {
            if (run.choices != null) run.windows().awaitTurn(team.group, "a look at a window");
            relax();
        });
    }

    /** Returns the old value, sign-extended. */
    public long fetchAndAdd(long delta, int rank, long offset) {
        enter(Activity.FETCH_AND_ADD, rank, width);
        long old;
        try {
            old = member.target(rank).fetchAndAdd(delta, offset);
            if (delta == 0) relax();
        } catch (Throwable thrown) {
            throw run.fail(thrown);
        }
        run.exit();
        return old;
    }

    /** Returns the old value, sign-extended. */
    public long compareAndExchange(long expected, long value, int rank, long offset) {
        enter(Activity.COMPARE_AND_EXCHANGE, rank, width);
        long old;
        try {
            old = member.target(rank).compareAndExchange(expected, value, offset);
            if (old != (width == Integer.BYTES ? (int) expected : expected)) relax();
        } catch (Throwable thrown) {
            throw run.fail(thrown);
        }
        run.exit();
        return old;
    }

    /** The caller may be polling, and must not starve the rank that it waits for of messages or of a core. */
    private void relax() {
        run.progress.poll();
        run.progress.relax();
    }

    public void signal(int rank) {
        inCall(Activity.SIGNAL, rank, 0, () -> member.target(rank).signal());
    }

    public int awaitSignal(int from) {
        enter(Activity.AWAIT_SIGNAL, from, 0);
        int source;
        try {
            source = from == Group.NO_RANK ? from : member.awaitSignal(from);
        } catch (Throwable thrown) {
            throw run.fail(thrown);
        }
        if (run.recorder != null) run.recorder.found(team.group.toJob(source));
        run.exit();
        return source;
    }

    public boolean holdsLock(int rank) {
        return member.holds(rank);
    }

    public boolean isLockedByThisThread(int rank) {
        return member.isLockedByThisThread(rank);
    }

    public void lock(int rank, boolean shared) {
        inCall(shared ? Activity.LOCK_SHARED : Activity.LOCK, rank, 0, () -> member.lock(rank, shared));
    }

    public void unlock(int rank) {
        inCall(Activity.UNLOCK, rank, 0, () -> member.unlock(rank));
    }

    /** It needs no hold. */
    public void close() {
        if (lease.hasEnded() || run.tryClose(this::leave)) return;
        if (!run.hasLeft()) throw run.refusal();
        lease.end();
        team.close();
    }

    private void leave() {
        if (lease.hasEnded()) return;
        if (run.windows().isAwaited(team.group)) throw Arguments.inUse("window");
        lease.end();
        team.close();
        try {
            run.windows().leave(member);
        } catch (Throwable thrown) {
            throw run.fail(thrown);
        }
    }

    private void enter(Activity activity, int rank, long bytes) {
        run.enter();
        if (run.recorder != null) run.recorder.begin(activity, team.group.toJob(rank), bytes);
        // A signal or an unlock only lets others go on, so its moment changes nothing.
        if (run.choices != null
                && activity != Activity.SIGNAL
                && activity != Activity.AWAIT_SIGNAL
                && activity != Activity.UNLOCK) awaitTurn(describe(activity, rank));
    }

    private static String describe(Activity activity, int rank) {
        return activity.label() + "(rank " + rank + ")";
    }

    private void awaitTurn(String call) {
        try {
            run.windows().awaitTurn(team.group, call);
        } catch (Throwable thrown) {
            throw run.fail(thrown);
        }
    }

    /** Collective. Under a seed, a rank may then fall behind the others' next transfers. */
    public void fence() {
        team.collectives().barrier(Collective.FENCE);
        if (run.choices == null) return;
        try (var _ = run.hold()) {
            if (run.choices.pick(2) == 0)
                run.step(() -> run.windows().awaitTurn(team.group, "the return from fence()"));
        }
    }

    private void inCall(Activity activity, int rank, long bytes, Runnable work) {
        enter(activity, rank, bytes);
        try {
            work.run();
        } catch (Throwable thrown) {
            throw run.fail(thrown);
        }
        run.exit();
    }
}
