package org.rondo.simulate;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Picks the choices that mattered to a failed run, by comparing it with the runs that have passed. */
public final class Suspects {
    private static final int MOST_REMEMBERED = 200_000;

    /** The first show where a run left the others, and the last what led to its end. */
    private static final int SHOWN_AT_EACH_END = 6;

    private final Set<Trail.Step> everPassed = new HashSet<>();
    private List<Trail.Step> lastPassed = List.of();

    public synchronized void notePassed(Trail trail) {
        lastPassed = trail.steps();
        if (everPassed.size() < MOST_REMEMBERED) everPassed.addAll(lastPassed);
    }

    /** Whole lines. Sends that were not buffered count only where the ranks are {@code stuck}. */
    public synchronized String describe(Trail failed, boolean stuck) {
        List<Trail.Step> all = failed.steps();
        List<Trail.Choice> choices = without(all, everPassed);
        // The fault may lie in a combination of choices that have each passed.
        if (choices.isEmpty()) choices = without(all, new HashSet<>(lastPassed));
        if (stuck) choices.addAll(failed.unsettled());
        if (choices.isEmpty()) return "No choice of the schedule's seems to have mattered.\n";

        Map<Trail.Choice, Integer> counts = new LinkedHashMap<>();
        for (Trail.Choice choice : choices) counts.merge(choice, 1, Integer::sum);
        List<String> rows = new ArrayList<>();
        counts.forEach((choice, times) -> rows.add(("  rank " + choice.rank() + "  " + choice.text()
                        + (times > 1 ? ", " + times + " times" : "") + "  " + choice.site())
                .stripTrailing()));
        int hidden = rows.size() - 2 * SHOWN_AT_EACH_END;
        if (hidden > 1) {
            rows.subList(SHOWN_AT_EACH_END, SHOWN_AT_EACH_END + hidden).clear();
            rows.add(SHOWN_AT_EACH_END, "  and " + hidden + " more, and then");
        }
        return "The choices that mattered:\n" + String.join("\n", rows) + "\n";
    }

    private static List<Trail.Choice> without(List<Trail.Step> steps, Set<Trail.Step> passed) {
        List<Trail.Choice> choices = new ArrayList<>();
        for (Trail.Step step : steps) {
            if (!passed.contains(step)) choices.add(step.choice());
        }
        return choices;
    }
}
