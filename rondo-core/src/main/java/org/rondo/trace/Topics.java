package org.rondo.trace;

import static java.lang.foreign.ValueLayout.JAVA_CHAR;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;
import org.rondo.collective.Collective;

/**
 * The layout of a rank's totals, with one row per topic: the activities, the blocking collectives, the non-blocking
 * ones, and then the names of regions in the order of their first use.
 */
@SuppressWarnings("EnumOrdinal") // A log never leaves its job.
final class Topics {
    static final int MAX_NAMES = 1024;
    static final int MAX_NAME_CHARS = 500;

    private static final Activity[] ACTIVITIES = Activity.values();
    private static final Collective[] COLLECTIVES = Collective.values();

    /** Stands for the regions whose names found no room. */
    static final int OTHER_REGIONS = ACTIVITIES.length + 2 * COLLECTIVES.length;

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

    static final long BYTES = TEXT + (long) TEXT_CHARS * Character.BYTES;

    private final MemorySegment memory;

    // The writer's alone.
    private int nextTopic = OTHER_REGIONS + 1;
    private int nextChar;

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
        MemorySegment.copy(name.toCharArray(), 0, memory, JAVA_CHAR, textAt(nextChar), name.length());
        memory.set(JAVA_INT, nextTopic * ROW_BYTES + NAME_START, nextChar);
        memory.set(JAVA_INT, nextTopic * ROW_BYTES + NAME_LENGTH, name.length());
        nextChar += name.length();
        return nextTopic++;
    }

    String name(int topic) {
        if (topic < ACTIVITIES.length) return ACTIVITIES[topic].label();
        if (topic < OTHER_REGIONS) {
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
