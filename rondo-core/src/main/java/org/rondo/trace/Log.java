package org.rondo.trace;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;

/**
 * The layout of all that one rank records: a header, its open regions, its {@link Topics}, how long it waited for each
 * rank, and a ring of its latest {@link Event}s. The rank is the only writer. Since even the call that is under way is
 * in this memory, the log can be completed and read after the rank has been killed.
 */
public final class Log {
    /** The run is the outermost region. */
    static final int MAX_DEPTH = 256;

    /** Polls that follow each other more closely than this become one event. */
    private static final long POLL_GAP_NANOS = 5_000;

    /** A viewer nests slices by their times, so those that end together are kept this far apart. */
    private static final long NESTING_NANOS = 2;

    private static final int SEAL_RETRIES = 2;

    private static final long ALIGNMENT = 128;

    private static final long COUNT = 0;
    private static final long TORN_BEFORE = 8;
    private static final long WAITING_NANOS = 16;
    private static final long TOO_DEEP = 24;
    private static final long DEPTH = 32;
    private static final long STACK = 40;

    // Within an entry of the stack.
    private static final long REGION_TOPIC = 0;
    private static final long REGION_BEGIN = 8;
    private static final long REGION_WAITING = 16;
    private static final long ENTRY_BYTES = 24;

    private static final long TOPICS = STACK + MAX_DEPTH * ENTRY_BYTES;
    private static final long WAITS = TOPICS + Topics.BYTES;

    private final MemorySegment memory;
    private final int ranks;
    private final int capacity;
    private final Topics topics;
    private final Event previous;

    /** The slot after the latest event, which holds the call that is under way. */
    private final Event current;

    private long slot;

    /** {@code memory} is zeroed, or holds a log. The ring keeps {@code capacity} events, which may be 0. */
    public Log(MemorySegment memory, int ranks, int capacity) {
        this.memory = memory;
        this.ranks = ranks;
        this.capacity = capacity;
        this.topics = new Topics(memory.asSlice(TOPICS, Topics.BYTES));
        this.previous = cursor();
        this.slot = slotOf(count());
        this.current = cursor().moveTo(slot);
    }

    /** An empty log, in memory that the collector frees. */
    public static Log allocate(int ranks, int capacity) {
        return new Log(Arena.ofAuto().allocate(bytes(ranks, capacity), ALIGNMENT), ranks, capacity);
    }

    public static long bytes(int ranks, int capacity) {
        return aligned(ringAt(ranks) + (capacity + 1L) * Event.BYTES);
    }

    private static long ringAt(int ranks) {
        return aligned(WAITS + (long) ranks * Long.BYTES);
    }

    private static long aligned(long bytes) {
        return Math.ceilDiv(bytes, ALIGNMENT) * ALIGNMENT;
    }

    /** The start of the memory, which is all that a reader needs. */
    public MemorySegment content() {
        return memory.asSlice(0, bytes(ranks, (int) Math.min(capacity, count())));
    }

    int ranks() {
        return ranks;
    }

    Topics topics() {
        return topics;
    }

    Event cursor() {
        return new Event(memory.asSlice(ringAt(ranks)));
    }

    long slotOf(long index) {
        return index % (capacity + 1L);
    }

    /** How many events there have been. */
    long count() {
        return memory.get(JAVA_LONG, COUNT);
    }

    /** The index of the oldest event that is still there, and so the number of those that were dropped. */
    long first() {
        return Math.max(count() - capacity, memory.get(JAVA_LONG, TORN_BEFORE));
    }

    /** How many regions went unrecorded, since they were nested too deeply. */
    long tooDeep() {
        return memory.get(JAVA_LONG, TOO_DEEP);
    }

    long waitedFor(int rank) {
        return memory.get(JAVA_LONG, WAITS + (long) rank * Long.BYTES);
    }

    void addWait(int rank, long nanos) {
        add(WAITS + (long) rank * Long.BYTES, nanos);
    }

    Event current() {
        return current;
    }

    boolean isInCall() {
        return current.state() == Event.OPEN;
    }

    void endCall(long now, int state) {
        long begin = current.begin();
        topics.countCall(current.topic(), current.bytes(), now - begin);
        add(WAITING_NANOS, now - begin);
        current.setEnd(now);
        current.setState(state);
        if (state == Event.FRUITLESS && repeatsPrevious()) previous.extend(now);
        else commit();
    }

    private boolean repeatsPrevious() {
        if (capacity == 0 || count() == 0) return false;
        previous.moveTo(slot == 0 ? capacity : slot - 1);
        return previous.state() == Event.FRUITLESS
                && previous.topic() == current.topic()
                && previous.rank(Event.Side.FROM) == current.rank(Event.Side.FROM)
                && previous.tag(Event.Side.FROM) == current.tag(Event.Side.FROM)
                && previous.calls() < Integer.MAX_VALUE
                && current.begin() - previous.end() < POLL_GAP_NANOS;
    }

    /** The fences let {@link #seal} tell from the count which events are whole. */
    private void commit() {
        VarHandle.storeStoreFence();
        add(COUNT, 1);
        VarHandle.storeStoreFence();
        slot = slot == capacity ? 0 : slot + 1;
        current.moveTo(slot);
    }

    int depth() {
        return memory.get(JAVA_INT, DEPTH);
    }

    /** Returns whether there was room. */
    boolean openRegion(int topic, long now) {
        int depth = depth();
        if (depth == MAX_DEPTH) {
            add(TOO_DEEP, 1);
            return false;
        }
        memory.set(JAVA_INT, entry(depth) + REGION_TOPIC, topic);
        memory.set(JAVA_LONG, entry(depth) + REGION_BEGIN, now);
        memory.set(JAVA_LONG, entry(depth) + REGION_WAITING, memory.get(JAVA_LONG, WAITING_NANOS));
        VarHandle.storeStoreFence();
        memory.set(JAVA_INT, DEPTH, depth + 1);
        return true;
    }

    /** Ends any call, and closes regions until {@code depth} are left. Those inside the last count as unfinished. */
    void unwind(int depth, long now, int state) {
        long end = now;
        if (isInCall()) endCall(end, state);
        for (int open = depth(); open > depth; open--) {
            if (previous.moveTo(slotOf(Math.max(0, count() - 1))).end() == end) end += NESTING_NANOS;
            closeRegion(open - 1, end, open - 1 == depth ? state : Event.UNFINISHED);
        }
    }

    private void closeRegion(int level, long now, int state) {
        int topic = topicAt(level);
        long begin = memory.get(JAVA_LONG, entry(level) + REGION_BEGIN);
        long waiting = memory.get(JAVA_LONG, WAITING_NANOS) - memory.get(JAVA_LONG, entry(level) + REGION_WAITING);
        if (isRecursive(level)) topics.countRegion(topic, 0, 0);
        else topics.countRegion(topic, now - begin, waiting);
        current.reset(begin, 0);
        current.setTopic(topic);
        current.setEnd(now);
        current.setState(state);
        commit();
        memory.set(JAVA_INT, DEPTH, level);
    }

    /** Whether an outer region of the same name will count the time. */
    private boolean isRecursive(int level) {
        for (int outer = 0; outer < level; outer++) {
            if (topicAt(outer) == topicAt(level)) return true;
        }
        return false;
    }

    private int topicAt(int level) {
        return memory.get(JAVA_INT, entry(level) + REGION_TOPIC);
    }

    private static long entry(int level) {
        return STACK + level * ENTRY_BYTES;
    }

    private void add(long offset, long amount) {
        memory.set(JAVA_LONG, offset, memory.get(JAVA_LONG, offset) + amount);
    }

    /**
     * A log to read, in which nothing is open. If the rank is in a run, alive or not, that is a copy in which whatever
     * it was doing ends now.
     */
    public Log seal() {
        return seal(SEAL_RETRIES);
    }

    private Log seal(int retries) {
        if (depth() == 0) return new Log(memory, ranks, capacity);
        long whole = count();
        VarHandle.acquireFence();
        long bytes = bytes(ranks, (int) Math.min(capacity, whole + MAX_DEPTH + 1));
        MemorySegment copy = Arena.ofAuto().allocate(bytes, ALIGNMENT);
        MemorySegment.copy(memory, JAVA_LONG, 0, copy, JAVA_LONG, 0, bytes / Long.BYTES);
        VarHandle.acquireFence();
        long later = count();
        // A rank that is just learning of a failure adds its last events, and those matter most.
        if (later != whole && retries > 0) return seal(retries - 1);
        copy.set(JAVA_LONG, COUNT, whole);
        copy.set(JAVA_LONG, TORN_BEFORE, Math.clamp(later - capacity, 0, whole));
        Log sealed = new Log(copy, ranks, capacity);
        if (later != whole) sealed.current.setState(Event.COMPLETE);
        sealed.unwind(0, System.nanoTime(), Event.UNFINISHED);
        return sealed;
    }
}
