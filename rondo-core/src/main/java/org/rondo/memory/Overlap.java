package org.rondo.memory;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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
        MemorySegment hidden = hidden(part);
        if (hidden == null) hidden = hidden(whole);
        if (part.scatter() != null || whole.scatter() != null) return ofScattered(part, whole, offset, hidden);
        if (!base(part, hidden).equals(base(whole, hidden))) return NONE;
        long distance = start(part) - start(whole);
        if (distance >= whole.size() || -distance >= part.size()) return NONE;
        return distance == offset && offset + part.size() <= whole.size() ? SAME : PARTIAL;
    }

    private static Overlap ofScattered(Memory part, Memory whole, long offset, @Nullable MemorySegment hidden) {
        List<Run> own = runs(part, 0, part.size(), hidden);
        IdentityHashMap<Object, List<Run>> others = new IdentityHashMap<>();
        for (Run run : own) others.computeIfAbsent(run.base, _ -> new ArrayList<>());
        for (Run run : runs(whole, 0, whole.size(), hidden)) {
            List<Run> near = others.get(run.base);
            if (near != null) near.add(run);
        }
        if (others.values().stream().allMatch(List::isEmpty)) return NONE;
        if (offset + part.size() <= whole.size() && own.equals(runs(whole, offset, part.size(), hidden))) return SAME;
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
    private static List<Run> runs(Memory memory, long offset, long length, @Nullable MemorySegment hidden) {
        List<Run> runs = new ArrayList<>();
        Scatter.forEachRun(memory, offset, length, (source, at, bytes) -> {
            Run run = new Run(base(source, hidden), start(source) + at, start(source) + at + bytes);
            if (!runs.isEmpty() && runs.getLast().sameBase(run) && runs.getLast().end == run.start) {
                run = new Run(run.base, runs.removeLast().start, run.end);
            }
            runs.add(run);
        });
        return runs;
    }

    /** A heap segment behind the view whose array is hidden, as that of a read-only one is. A view has one at most. */
    private static @Nullable MemorySegment hidden(Memory memory) {
        if (!memory.isReadOnly()) return null;
        for (Scatter scatter = memory.scatter(); scatter != null; scatter = memory.scatter())
            memory = scatter.source(0);
        MemorySegment segment = requireNonNull(memory.segment());
        return segment.isNative() ? null : segment;
    }

    /** The array, or something that stands for it. */
    private static Object base(Memory memory, @Nullable MemorySegment hidden) {
        if (hidden != null
                && hidden.asOverlappingSlice(requireNonNull(memory.segment())).isPresent()) return hidden;
        Object array = memory.array();
        if (array != null) return array;
        MemorySegment segment = requireNonNull(memory.segment());
        return segment.isNative() ? NATIVE : segment;
    }

    private static long start(Memory memory) {
        return memory.array() != null
                ? memory.arrayOffset()
                : requireNonNull(memory.segment()).address();
    }
}
