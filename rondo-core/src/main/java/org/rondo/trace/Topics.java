package org.rondo.trace;

import static java.lang.foreign.ValueLayout.JAVA_CHAR;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;
import org.rondo.collective.Collective;

/**
 * The layout of a rank's totals, with one row per topic: the activities, the blocking collectives, the non-blocking
 * ones, the library calls and then the names of regions, both in the order of their first use.
 */
@SuppressWarnings("EnumOrdinal") // A log never leaves its job.
final class Topics {
    static final int MAX_NAMES = 1024;
    static final int MAX_NAME_CHARS = 500;

    private static final Activity[] ACTIVITIES = Activity.values();
    private static final Collective[] COLLECTIVES = Collective.values();

    /** Not a topic. */
    static final int NONE = -1;

    private static final int FIRST_LIBRARY_CALL = ACTIVITIES.length + 2 * COLLECTIVES.length;
    private static final int MAX_LIBRARY_CALLS = 64;
    private static final int LIBRARY_NAME_CHARS = 48;

    /** Stands for the regions whose names found no room. */
    static final int OTHER_REGIONS = FIRST_LIBRARY_CALL + MAX_LIBRARY_CALLS;

    static final int COUNT = OTHER_REGIONS + 1 + MAX_NAMES;

    private static final long CALLS = 0;
    private static final long MOVED_BYTES = 8;
    private static final long NANOS = 16;
    private static final long WAITING_NANOS = 24;
    private static final long NAME_START = 32;
    private static final long NAME_LENGTH = 36;
    private static final long ROW_BYTES = 40;

    private static final long TEXT = COUNT * ROW_BYTES;
    private static final int TEXT_CHARS = 32 << 10;

    static final long BYTES = TEXT + (TEXT_CHARS + (long) MAX_LIBRARY_CALLS * LIBRARY_NAME_CHARS) * Character.BYTES;

    private final MemorySegment memory;

    // The writer's alone.
    private int nextTopic = OTHER_REGIONS + 1;
    private int nextChar;
    private int libraryCalls;

    Topics(MemorySegment memory) {
        this.memory = memory;
    }

    static int of(Activity activity) {
        return activity.ordinal();
    }

    static int of(Collective collective, boolean blocking) {
        return ACTIVITIES.length + (blocking ? 0 : COLLECTIVES.length) + collective.ordinal();
    }

    static boolean isRegion(int topic) {
        return topic >= OTHER_REGIONS;
    }

    /** Returns a new topic, or {@link #OTHER_REGIONS} if there is no room. */
    int addName(String name) {
        if (nextTopic == COUNT || name.length() > TEXT_CHARS - nextChar) return OTHER_REGIONS;
        setName(nextTopic, name, nextChar);
        nextChar += name.length();
        return nextTopic++;
    }

    /** Returns a new topic, or {@link #NONE} if there is no room. */
    int addLibraryCall(String name) {
        if (libraryCalls == MAX_LIBRARY_CALLS || name.length() > LIBRARY_NAME_CHARS) return NONE;
        setName(FIRST_LIBRARY_CALL + libraryCalls, name, TEXT_CHARS + libraryCalls * LIBRARY_NAME_CHARS);
        return FIRST_LIBRARY_CALL + libraryCalls++;
    }

    private void setName(int topic, String name, int start) {
        MemorySegment.copy(name.toCharArray(), 0, memory, JAVA_CHAR, textAt(start), name.length());
        memory.set(JAVA_INT, topic * ROW_BYTES + NAME_START, start);
        memory.set(JAVA_INT, topic * ROW_BYTES + NAME_LENGTH, name.length());
    }

    String name(int topic) {
        if (topic < ACTIVITIES.length) return ACTIVITIES[topic].label();
        if (topic < FIRST_LIBRARY_CALL) {
            int index = topic - ACTIVITIES.length;
            String label = COLLECTIVES[index % COLLECTIVES.length].label();
            return index < COLLECTIVES.length
                    ? label
                    : "start" + Character.toUpperCase(label.charAt(0)) + label.substring(1);
        }
        if (topic == OTHER_REGIONS) return "(other regions)";
        char[] name = new char[memory.get(JAVA_INT, topic * ROW_BYTES + NAME_LENGTH)];
        long start = textAt(memory.get(JAVA_INT, topic * ROW_BYTES + NAME_START));
        MemorySegment.copy(memory, JAVA_CHAR, start, name, 0, name.length);
        return new String(name);
    }

    private static long textAt(long index) {
        return TEXT + index * Character.BYTES;
    }

    void countCall(int topic, long bytes, long nanos) {
        add(topic, CALLS, 1);
        add(topic, MOVED_BYTES, bytes);
        add(topic, NANOS, nanos);
    }

    /** The step that was counted last belongs to the call before it. */
    void joinCalls(int topic) {
        add(topic, CALLS, -1);
    }

    void countRegion(int topic, long nanos, long waitingNanos) {
        add(topic, CALLS, 1);
        add(topic, NANOS, nanos);
        add(topic, WAITING_NANOS, waitingNanos);
    }

    long calls(int topic) {
        return get(topic, CALLS);
    }

    long bytes(int topic) {
        return get(topic, MOVED_BYTES);
    }

    long nanos(int topic) {
        return get(topic, NANOS);
    }

    /** The part of a region's or the run's time that went into calls. */
    long waitingNanos(int topic) {
        return get(topic, WAITING_NANOS);
    }

    private long get(int topic, long column) {
        return memory.get(JAVA_LONG, topic * ROW_BYTES + column);
    }

    private void add(int topic, long column, long amount) {
        memory.set(JAVA_LONG, topic * ROW_BYTES + column, get(topic, column) + amount);
    }
}
