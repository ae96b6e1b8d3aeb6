package org.rondo;

import org.jspecify.annotations.Nullable;
import org.rondo.collective.Collective;
import org.rondo.memory.Lease;
import org.rondo.memory.Memory;
import org.rondo.trace.Activity;
import org.rondo.window.Member;

/**
 * Memory that the ranks of a team read and write one-sidedly; see {@link Team#window}. Each rank has one region, which
 * is addressed in elements. Only {@link #fence} is collective.
 *
 * <p>One rank's operations take effect in the order in which it makes them. Another rank is sure to see a put after a
 * fence, after a later signal, or once it takes a lock that was held during the put. On one machine an operation is a
 * plain copy or one atomic instruction. On MPI it waits until the region's owner is inside Rondo.
 *
 * <p>A range that is not wholly inside its region throws {@link IndexOutOfBoundsException}, a span of another type or a
 * bad rank {@link IllegalArgumentException}, and a closed window {@link IllegalStateException}, before anything is
 * written. A put, get, accumulate or signal with {@link Team#NO_RANK} does nothing.
 *
 * <p>As with its {@link Team}, a call throws {@link IllegalStateException} and has no effect while another thread of
 * the rank is inside one. Any thread may use the {@link #local} span.
 */
public final class Window implements AutoCloseable {
    private final Team team;
    private final Run run;
    private final DataType type;
    private final WindowChecks checks;
    private final Member member;
    private final Lease lease = new Lease();
    private final Span local;
    private final @Nullable WindowLock[] locks;
    private final long width;

    Window(Team team, DataType type, long[] counts, Member member) {
        this.team = team;
        this.run = team.run;
        this.type = type;
        this.checks = new WindowChecks(team.group, type, counts, lease);
        this.member = member;
        this.local = new Span(member.elements().under(lease), type);
        this.locks = new WindowLock[counts.length];
        this.width = type.byteSize();
    }

    /** {@return this rank's region} Using it or any view of it after {@link #close} throws. */
    public Span local() {
        checks.open();
        local.memory.checkAccess();
        return local;
    }

    /** {@return the type of the elements} */
    public DataType type() {
        return type;
    }

    /**
     * {@return the number of elements in a region}
     *
     * @param rank its owner
     */
    public long count(int rank) {
        return checks.count(rank);
    }

    /**
     * Writes to a region. It returns when {@code data} may be changed.
     *
     * @param data the elements
     * @param rank the region's owner
     * @param offset where in the region the first element goes
     */
    public void put(Span data, int rank, long offset) {
        try (var _ = run.hold()) {
            Memory source = Arguments.readable(data, "data");
            if (!checks.range("put", data, rank, offset)) return;
            enter(Activity.PUT, rank, source.size());
            try {
                member.target(rank).put(source, offset * width);
            } catch (Throwable thrown) {
                throw run.fail(thrown);
            }
            run.exit();
        }
    }

    /**
     * Writes to a tile of a region. It returns when {@code data} may be changed.
     *
     * @param data the tile's rows, one after another
     * @param rank the region's owner
     * @param offset where in the region the first row goes
     * @param length the elements in a row
     * @param pitch the distance between the starts of rows in the region; at least {@code length}
     */
    public void put(Span data, int rank, long offset, long length, long pitch) {
        try (var _ = run.hold()) {
            Memory source = Arguments.readable(data, "data");
            if (!checks.tile("put", data, rank, offset, length, pitch)) return;
            inCall(
                    Activity.PUT,
                    rank,
                    source.size(),
                    () -> member.target(rank).putTile(source, offset * width, length * width, pitch * width));
        }
    }

    /**
     * Reads from a region. It returns with the data.
     *
     * @param into where the elements go
     * @param rank the region's owner
     * @param offset the first element to read
     */
    public void get(Span into, int rank, long offset) {
        try (var _ = run.hold()) {
            Memory target = Arguments.writable(into, "into");
            if (!checks.range("get", into, rank, offset)) return;
            enter(Activity.GET, rank, target.size());
            try {
                member.target(rank).get(target, offset * width);
            } catch (Throwable thrown) {
                throw run.fail(thrown);
            }
            run.exit();
        }
    }

    /**
     * Reads a tile of a region. It returns with the data.
     *
     * @param into where the tile's rows go, one after another
     * @param rank the region's owner
     * @param offset where in the region the first row starts
     * @param length the elements in a row
     * @param pitch the distance between the starts of rows in the region; at least {@code length}
     */
    public void get(Span into, int rank, long offset, long length, long pitch) {
        try (var _ = run.hold()) {
            Memory target = Arguments.writable(into, "into");
            if (!checks.tile("get", into, rank, offset, length, pitch)) return;
            inCall(
                    Activity.GET,
                    rank,
                    target.size(),
                    () -> member.target(rank).getTile(target, offset * width, length * width, pitch * width));
        }
    }

    /**
     * Combines elements into a region. Each element changes atomically with respect to other accumulations,
     * {@link #fetchAndAdd} and {@link #compareAndExchange}. Ranks apply theirs in no fixed order, so a floating-point sum
     * may round differently from run to run.
     *
     * @param data the right operands, which must not overlap the elements that change
     * @param op a predefined operator
     * @param rank the region's owner
     * @param offset the first element to change
     */
    public void accumulate(Span data, Op op, int rank, long offset) {
        try (var _ = run.hold()) {
            Memory source = Arguments.readable(data, "data");
            checks.operator(op);
            if (!checks.range("accumulate", data, rank, offset)) return;
            inCall(
                    Activity.ACCUMULATE,
                    rank,
                    source.size(),
                    () -> member.target(rank).accumulate(source, op.operator, offset * width));
        }
    }

    /**
     * Adds to one element atomically. The sum wraps, and adding 0 is an atomic read.
     *
     * @param delta what to add
     * @param rank the region's owner
     * @param offset the element
     * @return its value before
     * @throws UnsupportedOperationException unless the elements are integers of 32 or 64 bits
     */
    public long fetchAndAdd(long delta, int rank, long offset) {
        try (var _ = run.hold()) {
            checks.atomic("fetchAndAdd", rank, offset);
            enter(Activity.FETCH_AND_ADD, rank, width);
            long old;
            try {
                old = member.target(rank).fetchAndAdd(delta, offset * width);
                if (delta == 0) relax();
            } catch (Throwable thrown) {
                throw run.fail(thrown);
            }
            run.exit();
            return checks.widen(old);
        }
    }

    /**
     * Sets one element atomically, if it has the expected value.
     *
     * @param expected the value that it must have
     * @param value its new value
     * @param rank the region's owner
     * @param offset the element
     * @return its value before, which is {@code expected} if it was set
     * @throws UnsupportedOperationException unless the elements are integers of 32 or 64 bits
     * @throws ArithmeticException if a value does not fit the elements
     */
    public long compareAndExchange(long expected, long value, int rank, long offset) {
        try (var _ = run.hold()) {
            checks.atomic("compareAndExchange", rank, offset);
            checks.fits(expected);
            checks.fits(value);
            enter(Activity.COMPARE_AND_EXCHANGE, rank, width);
            long old;
            try {
                old = checks.widen(member.target(rank).compareAndExchange(expected, value, offset * width));
                if (old != expected) relax();
            } catch (Throwable thrown) {
                throw run.fail(thrown);
            }
            run.exit();
            return old;
        }
    }

    /** The caller may be polling, and must not starve the rank that it waits for of messages or of a core. */
    private void relax() {
        run.progress.poll();
        run.progress.relax();
    }

    /**
     * Makes a {@link #put(Span, int, long)} and then a {@link #signal}.
     *
     * @param data the elements
     * @param rank the region's owner
     * @param offset where in the region the first element goes
     */
    public void putAndSignal(Span data, int rank, long offset) {
        try (var _ = run.hold()) {
            put(data, rank, offset);
            signal(rank);
        }
    }

    /**
     * Ends one {@link #awaitSignal} of a rank, now or later, after which that rank sees all of this rank's earlier
     * operations. Signals are counted. It does not wait for the signal to be taken.
     *
     * @param rank the rank to signal
     */
    public void signal(int rank) {
        try (var _ = run.hold()) {
            if (checks.peer(rank))
                inCall(Activity.SIGNAL, rank, 0, () -> member.target(rank).signal());
        }
    }

    /**
     * Waits for a signal, and takes it.
     *
     * @param from a rank, {@link Team#ANY_SOURCE} or {@link Team#NO_RANK}
     * @return the rank that gave the signal, or at once {@link Team#NO_RANK}
     */
    public int awaitSignal(int from) {
        try (var _ = run.hold()) {
            checks.open();
            Arguments.source(team.group, from, 0);
            enter(Activity.AWAIT_SIGNAL, from, 0);
            int source;
            try {
                source = from == Team.NO_RANK ? from : member.awaitSignal(from);
            } catch (Throwable thrown) {
                throw run.fail(thrown);
            }
            if (run.recorder != null) run.recorder.found(team.group.toJob(source));
            run.exit();
            return source;
        }
    }

    /**
     * Waits until this rank alone holds a region's lock. Ranks get it in the order in which they ask. It keeps out only
     * ranks that lock too.
     *
     * @param rank the region's owner
     * @return the lock, which closing releases
     * @throws IllegalStateException if this rank holds that lock already
     */
    public WindowLock lock(int rank) {
        return lock(rank, false);
    }

    /**
     * Waits for a region's lock, which other ranks that call this may hold at the same time.
     *
     * @param rank the region's owner
     * @return the lock, which closing releases
     * @throws IllegalStateException if this rank holds that lock already
     */
    public WindowLock lockShared(int rank) {
        return lock(rank, true);
    }

    private WindowLock lock(int rank, boolean shared) {
        try (var _ = run.hold()) {
            checks.owner(rank);
            if (member.holds(rank)) {
                throw new IllegalStateException("Rank " + team.rank() + " already holds the lock of rank " + rank);
            }
            inCall(shared ? Activity.LOCK_SHARED : Activity.LOCK, rank, 0, () -> member.lock(rank, shared));
            WindowLock lock = new WindowLock(this, rank);
            locks[rank] = lock;
            return lock;
        }
    }

    /**
     * Releases a region's lock. It never waits.
     *
     * @param rank the region's owner
     * @throws IllegalStateException if this rank does not hold that lock
     */
    public void unlock(int rank) {
        try (var _ = run.hold()) {
            checks.owner(rank);
            if (!member.holds(rank)) {
                throw new IllegalStateException("Rank " + team.rank() + " does not hold the lock of rank " + rank);
            }
            inCall(Activity.UNLOCK, rank, 0, () -> member.unlock(rank));
            locks[rank] = null;
        }
    }

    void release(WindowLock lock, int rank) {
        if (lock.equals(locks[rank]) && !lease.hasEnded() && !run.hasLeft()) unlock(rank);
    }

    /** Waits until every rank has called it. All earlier operations and writes to {@link #local} are then visible. Collective. */
    public void fence() {
        checks.open();
        team.collectives().barrier(Collective.FENCE);
    }

    /**
     * Gives up this window and the locks that this rank holds. It is local, idempotent and never waits: other ranks go on
     * using this rank's region until they close the window too.
     */
    @Override
    public void close() {
        if (lease.hasEnded() || run.tryClose(this::leave)) return;
        if (!run.hasLeft()) throw run.refusal();
        lease.end();
        team.close();
    }

    private void leave() {
        if (lease.hasEnded()) return;
        lease.end();
        team.close();
        run.windows().leave(member);
    }

    @Override
    public String toString() {
        return "Window[" + local + " on rank " + team.rank() + " of " + team.size() + "]";
    }

    private void enter(Activity activity, int rank, long bytes) {
        run.enter();
        if (run.recorder != null) run.recorder.begin(activity, team.group.toJob(rank), bytes);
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
