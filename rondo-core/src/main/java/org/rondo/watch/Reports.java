package org.rondo.watch;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Writes the reports that say where every rank is. Places are given in rank order. */
public final class Reports {
    /** Up to this many ranks in one place get a row each. */
    private static final int MAX_UNGROUPED = 4;

    private static final int EXAMPLES = 2;

    /** How many teams, and the remarks of how many ranks, a report has room for. */
    private static final int MAX_NOTES = 4;

    private Reports() {}

    public static Failure deadlock(List<Place> places) {
        return Failure.of(
                Failure.Kind.DEADLOCK,
                0,
                "Deadlock: no rank can go on.\n" + table(places) + notes(places) + remedy(places));
    }

    public static Failure timeLimit(Duration limit, List<Place> places) {
        String time = limit.toMillis() % 1000 == 0 ? limit.toSeconds() + " s" : limit.toMillis() + " ms";
        return Failure.of(
                Failure.Kind.TIME_LIMIT,
                0,
                "Timeout: the job did not end within " + time + ".\n" + table(places) + notes(places)
                        + "Look at the ranks that the others wait for, or raise the timeout.");
    }

    /** Names ranks briefly: {@code rank 3}, {@code ranks 0-5, 8}. */
    public static String ranks(int... ranks) {
        StringJoiner text = new StringJoiner(", ", ranks.length == 1 ? "rank " : "ranks ", "");
        for (int first = 0, last = 0; first < ranks.length; first = ++last) {
            while (last + 1 < ranks.length && ranks[last + 1] == ranks[last] + 1) last++;
            text.add(first == last ? "" + ranks[first] : ranks[first] + "-" + ranks[last]);
        }
        return text.toString();
    }

    private static String table(List<Place> places) {
        Map<Place, List<Integer>> groups = new LinkedHashMap<>();
        for (int rank = 0; rank < places.size(); rank++) {
            Place place = places.get(rank);
            groups.computeIfAbsent(new Place(place.name(), place.site()), _ -> new ArrayList<>())
                    .add(rank);
        }
        StringBuilder text = new StringBuilder();
        groups.forEach((shared, members) -> {
            List<Integer> shown = members;
            String indent = "  ";
            if (members.size() > MAX_UNGROUPED) {
                boolean alike = members.stream().map(places::get).distinct().count() == 1;
                String who = ranks(members.stream().mapToInt(rank -> rank).toArray());
                row(text, indent + who, alike ? places.get(members.getFirst()) : shared);
                shown = alike ? List.of() : members.subList(0, EXAMPLES);
                indent = "    such as ";
            }
            for (int rank : shown) row(text, indent + ranks(rank), places.get(rank));
        });
        return text.toString();
    }

    private static void row(StringBuilder text, String who, Place place) {
        text.append((who + "  " + place.call() + "  " + place.site()).stripTrailing())
                .append('\n');
    }

    /** What the rows cannot show: that like calls are in different teams, and which messages nobody takes. */
    private static String notes(List<Place> places) {
        StringBuilder text = new StringBuilder();
        List<String> teams = places.stream()
                .map(Place::team)
                .filter(team -> !team.isEmpty())
                .distinct()
                .toList();
        if (teams.size() > 1) {
            StringJoiner line = new StringJoiner("; ", "They wait in different teams: ", ".\n");
            for (String team : teams.subList(0, Math.min(MAX_NOTES, teams.size()))) {
                line.add(ranks(IntStream.range(0, places.size())
                                .filter(rank -> places.get(rank).team().equals(team))
                                .toArray())
                        + " in " + team);
            }
            text.append(teams.size() > MAX_NOTES ? line.add("and so on") : line);
        }
        List<String> remarks = places.stream()
                .map(Place::remark)
                .filter(remark -> !remark.isEmpty())
                .toList();
        remarks.stream().limit(MAX_NOTES).forEach(remark -> text.append(remark).append('\n'));
        if (remarks.size() > MAX_NOTES) {
            text.append("Ranks with further such messages: " + (remarks.size() - MAX_NOTES) + ".\n");
        }
        return text.toString();
    }

    private static String remedy(List<Place> places) {
        int[] over = IntStream.range(0, places.size())
                .filter(rank -> places.get(rank).isOver())
                .toArray();
        if (any(places, "lock") || any(places, "lockShared")) {
            return "Release a window's lock before waiting for a rank that needs it, and before finishing. Take"
                    + " several locks in the same order on all ranks.";
        }
        if (any(places, "awaitSignal")) {
            return "Give every awaitSignal a signal or putAndSignal of its own, from that rank and on the same window.";
        }
        if (over.length > 0) {
            return "The others wait for " + ranks(over) + ", which finished. Give every send a receive, and make"
                    + " every collective call, Rondo.run included, on all ranks.";
        }
        String each = places.size() == 2 ? "Each waits for the other" : "Each waits for another";
        if (all(places, name -> name.endsWith("send") || name.endsWith("sendSynchronous"))) {
            return each + " to receive. Use sendReceive or startSend, or start the receive before the send.";
        }
        if (all(places, name -> name.endsWith("receive") || name.endsWith("probe"))) {
            return each + ". Use sendReceive, or start the receive before the send.";
        }
        return "Check that every send meets a receive with the same ranks and tag, and that the ranks of a team make"
                + " the same collective calls in the same order.";
    }

    private static boolean any(List<Place> places, String name) {
        return places.stream().map(Place::name).anyMatch(name::equals);
    }

    private static boolean all(List<Place> places, Predicate<String> name) {
        return places.stream().map(Place::name).allMatch(name);
    }
}
