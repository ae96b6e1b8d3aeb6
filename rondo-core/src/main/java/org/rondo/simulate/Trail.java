package org.rondo.simulate;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** The latest choices of a run, for the report of its failure. */
public final class Trail {
    private static final int MOST_KEPT = 10_000;

    record Choice(int rank, String text, String site) {}

    private record Place(int rank, String site) {}

    /** A choice, and which of those at its line and rank it is, from 1. Two runs share it only if they chose alike there. */
    record Step(Choice choice, int ordinal) {}

    private record Unsettled(Choice choice, BooleanSupplier holds) {}

    private final ArrayDeque<Step> steps = new ArrayDeque<>();
    private final Map<Place, Integer> counts = new HashMap<>();
    private final List<Unsettled> unsettled = new ArrayList<>();
    private int sweepAt = MOST_KEPT;

    synchronized void add(Choice choice) {
        if (steps.size() == MOST_KEPT) steps.removeFirst();
        steps.add(new Step(choice, counts.merge(new Place(choice.rank, choice.site), 1, Integer::sum)));
    }

    synchronized void add(Choice choice, BooleanSupplier holds) {
        if (unsettled.size() >= sweepAt) {
            unsettled.removeIf(earlier -> !earlier.holds.getAsBoolean());
            sweepAt = Math.max(MOST_KEPT, 2 * unsettled.size());
        }
        unsettled.add(new Unsettled(choice, holds));
    }

    synchronized List<Step> steps() {
        return List.copyOf(steps);
    }

    /** By rank. */
    synchronized List<Choice> unsettled() {
        return unsettled.stream()
                .filter(each -> each.holds.getAsBoolean())
                .map(Unsettled::choice)
                .sorted(Comparator.comparingInt(Choice::rank))
                .toList();
    }
}
