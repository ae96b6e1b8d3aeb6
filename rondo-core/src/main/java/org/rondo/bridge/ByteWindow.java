package org.rondo.bridge;

import static org.rondo.bridge.Bridge.Api.INTERNALS;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.rondo.Op;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.memory.Memory;
import org.rondo.reduce.Element;
import org.rondo.runtime.Run;
import org.rondo.runtime.WindowCalls;
import org.rondo.window.Runs;
import org.rondo.window.Update;

/**
 * A window as MPI has them: its regions are bytes, which may be the program's own, and each call says what type it takes
 * them for. Offsets are in bytes. The caller checks ranks and ranges; all else is as in {@link org.rondo.Window}.
 */
public final class ByteWindow {
    private final WindowCalls calls;
    private final Run run;

    /** The pieces of a dynamic region, by their offsets. */
    private final NavigableMap<Long, Memory> attached;

    private ByteWindow(Team team, @Nullable Memory own, long bytes, NavigableMap<Long, Memory> attached) {
        this.calls = WindowCalls.ofBytes(Bridge.of(team), own, bytes);
        this.run = calls.team.run;
        this.attached = attached;
    }

    /** Collective. Peers reach the span directly if it is {@link Bridge#collectedMemory}, and otherwise by messages. */
    public static ByteWindow over(Team team, Span own) {
        return own.count() == 0
                ? allocate(team, 0)
                : new ByteWindow(team, exposed(own), own.byteSize(), new TreeMap<>());
    }

    /** Collective. */
    public static ByteWindow allocate(Team team, long bytes) {
        return new ByteWindow(team, null, bytes, new TreeMap<>());
    }

    /** A window whose regions are what is {@linkplain #attach attached}. Collective. */
    public static ByteWindow dynamic(Team team) {
        NavigableMap<Long, Memory> attached = new TreeMap<>();
        return new ByteWindow(team, Memory.ofPieces(attached), 0, attached);
    }

    private static Memory exposed(Span span) {
        Memory memory = writable(span);
        if (memory.isConfined()) {
            throw new IllegalArgumentException("The span of a window cannot be confined to one thread");
        }
        return memory;
    }

    private static Memory readable(Span span) {
        return INTERNALS.memoryOf(span, "data", false);
    }

    private static Memory writable(Span span) {
        return INTERNALS.memoryOf(span, "into", true);
    }

    /** The window's own, whose messages nothing else uses. */
    public Team team() {
        return INTERNALS.teamOf(calls.team);
    }

    /** The size of a region that is not dynamic. */
    public long bytes(int rank) {
        return calls.counts[rank];
    }

    /** This rank's region, which is not dynamic. */
    public Span local() {
        return INTERNALS.spanOf(calls.elements(), Element.BYTE);
    }

    /** Adds a span, which is not empty, to this rank's dynamic region. Returns its offset: where the last one ends. */
    public long attach(Span span) {
        try (var _ = run.hold()) {
            Map.Entry<Long, Memory> last = attached.lastEntry();
            long offset = last == null ? 0 : last.getKey() + last.getValue().size();
            attached.put(offset, exposed(span));
            return offset;
        }
    }

    public void detach(long offset) {
        try (var _ = run.hold()) {
            attached.remove(offset);
        }
    }

    /** Whether a range lies within one of the spans that a rank has attached. It asks that rank. */
    public boolean covers(int rank, long offset, long length) {
        try (var _ = run.hold()) {
            return calls.covers(rank, offset, length);
        }
    }

    public void put(Span data, int rank, long offset) {
        try (var _ = run.hold()) {
            calls.put(readable(data), rank, offset);
        }
    }

    public void get(Span into, int rank, long offset) {
        try (var _ = run.hold()) {
            calls.get(writable(into), rank, offset);
        }
    }

    public void putTile(Span data, int rank, long offset, long length, long pitch) {
        try (var _ = run.hold()) {
            calls.putTile(readable(data), rank, offset, length, pitch);
        }
    }

    public void getTile(Span into, int rank, long offset, long length, long pitch) {
        try (var _ = run.hold()) {
            calls.getTile(writable(into), rank, offset, length, pitch);
        }
    }

    /** The runs say where the data goes: the offset and then the length of each. */
    public void putRuns(Span data, int rank, long[] runs) {
        try (var _ = run.hold()) {
            calls.putRuns(readable(data), rank, new Runs(runs));
        }
    }

    public void getRuns(Span into, int rank, long[] runs) {
        try (var _ = run.hold()) {
            calls.getRuns(writable(into), rank, new Runs(runs));
        }
    }

    /**
     * Changes each element of some runs atomically: by a predefined operator, or with none by replacing it. The elements as
     * they were go to {@code previous}, which must not overlap the data.
     */
    public void accumulate(Span data, @Nullable Op op, @Nullable Span previous, int rank, long[] runs) {
        Element type = INTERNALS.typeOf(data);
        Update update = op == null
                ? new Update(Update.Kind.REPLACE, type, null)
                : new Update(Update.Kind.COMBINE, type, INTERNALS.operatorOf(op));
        update(update, readable(data), previous == null ? Memory.EMPTY : writable(previous), rank, runs);
    }

    /** Reads each element of some runs atomically. */
    public void read(Span into, int rank, long[] runs) {
        update(new Update(Update.Kind.READ, INTERNALS.typeOf(into), null), Memory.EMPTY, writable(into), rank, runs);
    }

    private void update(Update update, Memory data, Memory previous, int rank, long[] runs) {
        try (var _ = run.hold()) {
            calls.updateRuns(update, data, previous, rank, new Runs(runs));
        }
    }

    /** Replaces one element, or a few bytes as one, if it has the expected bits. The spans are alike, and may overlap. */
    public void compareAndExchange(Span expected, Span value, Span previous, int rank, long offset) {
        long bytes = previous.byteSize();
        Memory both = Memory.zeros(2 * bytes);
        Memory.copy(readable(expected), 0, both, 0, bytes);
        Memory.copy(readable(value), 0, both, bytes, bytes);
        Update update = new Update(Update.Kind.COMPARE_AND_EXCHANGE, INTERNALS.typeOf(previous), null);
        try (var _ = run.hold()) {
            calls.update(update, both, writable(previous), rank, offset);
        }
    }

    public boolean isLockedByThisThread(int rank) {
        try (var _ = run.hold()) {
            return calls.isLockedByThisThread(rank);
        }
    }

    public void lock(int rank, boolean shared) {
        try (var _ = run.hold()) {
            calls.lock(rank, shared);
        }
    }

    public void unlock(int rank) {
        try (var _ = run.hold()) {
            calls.unlock(rank);
        }
    }

    /** Orders this thread's loads and stores, and lets other ranks go on, for which the program may be polling. */
    public void poll() {
        try (var _ = run.hold()) {
            calls.poll();
        }
    }

    /** Collective. */
    public void fence() {
        calls.fence();
    }

    /** It is local, so the ranks must first make sure that none will use the window again. */
    public void close() {
        calls.close();
    }
}
