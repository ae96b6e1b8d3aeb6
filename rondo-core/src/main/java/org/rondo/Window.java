package org.rondo;

import org.jspecify.annotations.Nullable;
import org.rondo.matching.Group;
import org.rondo.memory.Memory;
import org.rondo.runtime.Arguments;
import org.rondo.runtime.Run;
import org.rondo.runtime.WindowCalls;
import org.rondo.trace.Activity;

/**
 * Memory that the ranks of a team read and write one-sidedly; see {@link Team#window}. Each rank has one region, which
 * is addressed in elements. Only {@link #fence} is collective.
 *
 * <p>One rank's operations take effect in the order in which it makes them. Another rank is sure to see a put after a
 * fence, after a later signal, or once it takes a lock that was held during the put. On one machine an operation is a
 * plain copy or one atomic instruction. Between hosts it is a message, which the owner serves even while it computes.
 *
 * <p>A range that is not wholly inside its region throws {@link IndexOutOfBoundsException}, a span of another type or a
 * bad rank {@link IllegalArgumentException}, and a closed window {@link IllegalStateException}, before anything is
 * written. A put, get, accumulate or signal with {@link Team#NO_RANK} does nothing.
 *
 * <p>Any thread may call at any time, but only one may be in a {@link #fence}. The threads of a rank take turns at a
 * lock.
 */
public final class Window implements AutoCloseable {
    private final WindowCalls calls;
    private final Run run;
    private final Group group;
    private final DataType type;
    private final WindowChecks checks;

    private final Span local;
    private final @Nullable WindowLock[] locks;
    private final long width;

    Window(WindowCalls calls, DataType type) {
        this.calls = calls;
        this.run = calls.team.run;
        this.group = calls.team.group;
        this.type = type;
        this.checks = new WindowChecks(group, type, calls.counts, calls.lease);
        this.local = new Span(calls.elements(), type);
        this.locks = new WindowLock[group.size()];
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
            Memory source = Span.readable(data, "data");
            if (checks.range("put", data, rank, offset)) calls.put(source, rank, offset * width);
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
            Memory source = Span.readable(data, "data");
            if (!checks.tile("put", data, rank, offset, length, pitch)) return;
            calls.putTile(source, rank, offset * width, length * width, pitch * width);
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
            Memory target = Span.writable(into, "into");
            if (checks.range("get", into, rank, offset)) calls.get(target, rank, offset * width);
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
            Memory target = Span.writable(into, "into");
            if (!checks.tile("get", into, rank, offset, length, pitch)) return;
            calls.getTile(target, rank, offset * width, length * width, pitch * width);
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
            Memory source = Span.readable(data, "data");
            checks.operator(op);
            if (checks.range("accumulate", data, rank, offset))
                calls.accumulate(source, op.operator, rank, offset * width);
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
            return checks.widen(calls.fetchAndAdd(delta, rank, offset * width));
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
            return checks.widen(calls.compareAndExchange(expected, value, rank, offset * width));
        }
    }

    /**
     * Starts a {@link #put(Span, int, long)}, so that several can be on their way to other hosts at once. It does not wait.
     * Await it before a fence, signal or unlock that is to make it visible.
     *
     * @param data the elements, which must not change until the request is complete
     * @param rank the region's owner
     * @param offset where in the region the first element goes
     * @return the put, which is complete once the elements are in the region
     */
    public Request startPut(Span data, int rank, long offset) {
        try (var _ = run.hold()) {
            Memory source = Span.readable(data, "data");
            boolean _ = checks.range("startPut", data, rank, offset);
            return new Request(calls.start(Activity.START_PUT, source, rank, offset * width));
        }
    }

    /**
     * Starts a {@link #get(Span, int, long)}, so that several can be on their way from other hosts at once. It does not
     * wait. Await it before a fence, signal or unlock after which the region may change.
     *
     * @param into where the elements go
     * @param rank the region's owner
     * @param offset the first element to read
     * @return the get, which is complete once the elements have come
     */
    public Request startGet(Span into, int rank, long offset) {
        try (var _ = run.hold()) {
            Memory target = Span.writable(into, "into");
            boolean _ = checks.range("startGet", into, rank, offset);
            return new Request(calls.start(Activity.START_GET, target, rank, offset * width));
        }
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
            if (checks.peer(rank)) calls.signal(rank);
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
            Arguments.source(group, from, 0);
            return calls.awaitSignal(from);
        }
    }

    /**
     * Waits until this thread alone holds a region's lock. Ranks get it in the order in which they ask. It keeps out only
     * ranks that lock too.
     *
     * @param rank the region's owner
     * @return the lock, which closing releases
     * @throws IllegalStateException if this thread holds that lock already
     */
    public WindowLock lock(int rank) {
        return lock(rank, false);
    }

    /**
     * Waits for a region's lock, which other ranks that call this may hold at the same time.
     *
     * @param rank the region's owner
     * @return the lock, which closing releases
     * @throws IllegalStateException if this thread holds that lock already
     */
    public WindowLock lockShared(int rank) {
        return lock(rank, true);
    }

    private WindowLock lock(int rank, boolean shared) {
        try (var _ = run.hold()) {
            checks.owner(rank);
            if (calls.isLockedByThisThread(rank)) {
                throw new IllegalStateException("Rank " + group.rank() + " already holds the lock of rank " + rank);
            }
            calls.lock(rank, shared);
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
            if (!calls.holdsLock(rank)) {
                throw new IllegalStateException("Rank " + group.rank() + " does not hold the lock of rank " + rank);
            }
            calls.unlock(rank);
            locks[rank] = null;
        }
    }

    void release(WindowLock lock, int rank) {
        if (run.hasLeft()) return;
        try (var _ = run.lock()) {
            if (lock.equals(locks[rank]) && !calls.lease.hasEnded() && !run.hasLeft()) unlock(rank);
        }
    }

    /** Waits until every rank has called it. All earlier operations and writes to {@link #local} are then visible. Collective. */
    public void fence() {
        checks.open();
        calls.fence();
    }

    /**
     * Gives up this window and the locks that this rank holds. It is local, idempotent and never waits: other ranks go on
     * using this rank's region until they close the window too.
     */
    @Override
    public void close() {
        calls.close();
    }

    @Override
    public String toString() {
        return "Window[" + local + " on rank " + group.rank() + " of " + group.size() + "]";
    }
}
