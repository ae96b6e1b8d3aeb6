package org.rondo.memory;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** How two ranges of memory lie relative to each other. Contiguous views are compared without allocating. */
public enum Overlap {
    NONE,
    /** The same bytes in the same order. */
    SAME,
    PARTIAL;

    private static final Object NATIVE = new Object();

    private record Run(Object base, long start, long end) {
        @SuppressWarnings("ReferenceEquality") // Bases are arrays, which are the same only by identity.
        boolean sameBase(Run other) {
            return base == other.base;
        }
    }

    /** Compares all of {@code part} with {@code whole}: it is the same if it is the range at {@code offset}. */
    public static Overlap of(Memory part, Memory whole, long offset) {
        if (part.size() == 0 || whole.size() == 0) return NONE;
        if (part.equals(whole)) return offset == 0 ? SAME : PARTIAL;
        if (part.scatter() != null || whole.scatter() != null) return ofScattered(part, whole, offset);
        if (!base(part).equals(base(whole))) return NONE;
        long distance = start(part) - start(whole);
        if (distance >= whole.size() || -distance >= part.size()) return NONE;
        return distance == offset && offset + part.size() <= whole.size() ? SAME : PARTIAL;
    }

    private static Overlap ofScattered(Memory part, Memory whole, long offset) {
        List<Run> own = runs(part, 0, part.size());
        IdentityHashMap<Object, List<Run>> others = new IdentityHashMap<>();
        for (Run run : own) others.computeIfAbsent(run.base, _ -> new ArrayList<>());
        for (Run run : runs(whole, 0, whole.size())) {
            List<Run> near = others.get(run.base);
            if (near != null) near.add(run);
        }
        if (others.values().stream().allMatch(List::isEmpty)) return NONE;
        if (offset + part.size() <= whole.size() && own.equals(runs(whole, offset, part.size()))) return SAME;
        IdentityHashMap<Object, List<Run>> mine = new IdentityHashMap<>();
        for (Run run : own)
            mine.computeIfAbsent(run.base, _ -> new ArrayList<>()).add(run);
        for (Map.Entry<Object, List<Run>> entry : mine.entrySet()) {
            if (intersect(entry.getValue(), requireNonNull(others.get(entry.getKey())))) return PARTIAL;
        }
        return NONE;
    }

    private static boolean intersect(List<Run> first, List<Run> second) {
        first.sort(Comparator.comparingLong(Run::start));
        second.sort(Comparator.comparingLong(Run::start));
        for (int i = 0, j = 0; i < first.size() && j < second.size(); ) {
            if (first.get(i).end <= second.get(j).start) i++;
            else if (second.get(j).end <= first.get(i).start) j++;
            else return true;
        }
        return false;
    }

    /** The longest possible runs, so that equal ranges give equal lists. */
    private static List<Run> runs(Memory memory, long offset, long length) {
        List<Run> runs = new ArrayList<>();
        Scatter.forEachRun(memory, offset, length, (source, at, bytes) -> {
            Run run = new Run(base(source), start(source) + at, start(source) + at + bytes);
            if (!runs.isEmpty() && runs.getLast().sameBase(run) && runs.getLast().end == run.start) {
                run = new Run(run.base, runs.removeLast().start, run.end);
            }
            runs.add(run);
        });
        return runs;
    }

    private static Object base(Memory memory) {
        Object array = memory.array();
        if (array != null) return array;
        // A read-only heap segment hides its array.
        MemorySegment segment = requireNonNull(memory.segment());
        return segment.isNative() ? NATIVE : segment;
    }

    private static long start(Memory memory) {
        return memory.array() != null
                ? memory.arrayOffset()
                : requireNonNull(memory.segment()).address();
    }
}
