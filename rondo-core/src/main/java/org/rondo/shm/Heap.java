package org.rondo.shm;

import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** Keeps the books of a range of addresses: best fit, and free neighbours merge. */
final class Heap {
    static final long FULL = -1;

    private record Gap(long start, long bytes) implements Comparable<Gap> {
        @Override
        public int compareTo(Gap other) {
            return bytes != other.bytes ? Long.compare(bytes, other.bytes) : Long.compare(start, other.start);
        }
    }

    private final TreeMap<Long, Gap> byStart = new TreeMap<>();
    private final TreeSet<Gap> bySize = new TreeSet<>();

    Heap(long start, long bytes) {
        add(start, bytes);
    }

    /** Returns the start, or {@link #FULL}. {@code alignment} is a power of two. */
    long take(long bytes, long alignment) {
        Gap gap = bySize.ceiling(new Gap(0, bytes));
        if (gap != null && align(gap.start, alignment) + bytes > gap.start + gap.bytes) {
            gap = bySize.ceiling(new Gap(0, bytes + alignment));
        }
        if (gap == null) return FULL;
        remove(gap);
        long start = align(gap.start, alignment);
        add(gap.start, start - gap.start);
        add(start + bytes, gap.start + gap.bytes - start - bytes);
        return start;
    }

    void give(long start, long bytes) {
        long end = start + bytes;
        Map.Entry<Long, Gap> before = byStart.lowerEntry(start);
        if (before != null && before.getKey() + before.getValue().bytes == start) {
            remove(before.getValue());
            start = before.getKey();
        }
        Gap after = byStart.get(end);
        if (after != null) {
            remove(after);
            end += after.bytes;
        }
        add(start, end - start);
    }

    static long align(long value, long alignment) {
        return (value + alignment - 1) & -alignment;
    }

    private void add(long start, long bytes) {
        if (bytes == 0) return;
        Gap gap = new Gap(start, bytes);
        byStart.put(start, gap);
        bySize.add(gap);
    }

    private void remove(Gap gap) {
        byStart.remove(gap.start);
        bySize.remove(gap);
    }
}
