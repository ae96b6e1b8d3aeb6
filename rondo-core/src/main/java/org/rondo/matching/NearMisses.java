package org.rondo.matching;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.rondo.matching.Unexpected.Arrival;

/** Explains a long wait by the program's messages that have come but do not match, which are its usual cause. */
public final class NearMisses {
    // A rank looks whenever a wait gets long, so the work is bounded.
    private static final int MOST_MESSAGES = 10_000;
    private static final int MOST_RECEIVES = 16;

    /** Older teams are known by their number alone. */
    private static final int NAMED_TEAMS = 256;

    private enum Field {
        TEAM,
        TAG,
        SOURCE
    }

    private record Named(int number, String maker) {}

    private final int rank;
    private final Unexpected unexpected;
    private final MatchQueue<Operation> posted;
    private final @Nullable Named[] teams = new Named[NAMED_TEAMS];

    NearMisses(int rank, Unexpected unexpected, MatchQueue<Operation> posted) {
        this.rank = rank;
        this.unexpected = unexpected;
        this.posted = posted;
    }

    /** Remembers what a new team is called. */
    public void note(Group team) {
        teams[team.number() % NAMED_TEAMS] = new Named(team.number(), team.maker());
    }

    /** The waiting message that differs least from a receive, as the end of a sentence about it; or nothing. */
    String nearestTo(Operation receive) {
        Arrival nearest = null;
        for (Arrival message : messages()) {
            if (nearest == null
                    || differences(receive, message).size()
                            < differences(receive, nearest).size()) nearest = message;
        }
        return nearest == null ? "" : ", which does not match " + nearest.describeMessage();
    }

    /** A line for each field in which alone a message differs from a receive; failing that, one for any message. */
    String remark(@Nullable Operation awaited) {
        List<Arrival> messages = messages();
        StringJoiner lines = new StringJoiner("\n");
        Set<Field> shown = EnumSet.noneOf(Field.class);
        for (Operation receive : receives(awaited)) {
            for (Arrival message : messages) {
                Set<Field> fields = differences(receive, message);
                if (fields.size() == 1 && shown.addAll(fields))
                    lines.add(line(receive, message, fields.iterator().next()));
            }
        }
        if (awaited != null || !shown.isEmpty()) return lines.toString();
        // The sender of a rendezvous still waits, and so has a row that tells of it.
        return messages.stream()
                .filter(message -> !message.rendezvous)
                .findFirst()
                .map(message -> "Rank " + rank + " has not received " + message.describeMessage()
                        + (message.context == 0 ? "" : ", on " + teamOf(message)) + ".")
                .orElse("");
    }

    private String line(Operation receive, Arrival message, Field field) {
        String difference = switch (field) {
            case TEAM -> "team: it was sent on " + teamOf(message) + ", not on " + receive.group.name();
            case TAG -> "tag";
            case SOURCE -> "source";
        };
        return "Near miss on rank " + rank + ": a message from rank " + message.peer + " with tag " + message.tag
                + " differs from " + receive.describe().text() + " only in its " + difference + ".";
    }

    private String teamOf(Arrival message) {
        int number = message.context / Group.CONTEXTS;
        Named team = teams[number % NAMED_TEAMS];
        return Group.name(number, team != null && team.number == number ? team.maker : "");
    }

    private static Set<Field> differences(Operation receive, Arrival message) {
        Set<Field> fields = EnumSet.noneOf(Field.class);
        if (receive.context != message.context) fields.add(Field.TEAM);
        if (receive.tag != message.tag && receive.tag != Group.ANY_TAG) fields.add(Field.TAG);
        if (receive.peer != message.peer && receive.peer != Group.ANY_SOURCE) fields.add(Field.SOURCE);
        return fields;
    }

    private List<Arrival> messages() {
        List<Arrival> messages = new ArrayList<>();
        Envelope message = unexpected.first();
        for (int seen = 0; message != null && seen < MOST_MESSAGES; message = message.next, seen++) {
            if (message.isPrograms()) messages.add((Arrival) message);
        }
        return messages;
    }

    private List<Operation> receives(@Nullable Operation awaited) {
        List<Operation> receives = new ArrayList<>();
        if (awaited != null) receives.add(awaited);
        Envelope receive = posted.first();
        for (int seen = 0; receive != null && seen < MOST_RECEIVES; receive = receive.next, seen++) {
            if (receive.isPrograms()) receives.add((Operation) receive);
        }
        return receives;
    }
}
