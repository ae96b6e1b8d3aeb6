package org.rondo.matching;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.CallSite;
import org.rondo.fault.Reports;
import org.rondo.matching.Unexpected.Arrival;
import org.rondo.simulate.Seat;

/**
 * Matches the program's messages under a seed. A receive from any source, and now and then another, is held until the
 * rank is granted a choice. While one is held, messages wait among the unexpected, and a receive may take one only if
 * that keeps the order: it is the first such of its sender, and no older receive matches it.
 */
final class Wildcards {
    /** Each costs a choice. */
    private static final int MOST_LATE = 4;

    private final Mailbox mailbox;
    private final MatchQueue<Operation> posted;
    private final Unexpected unexpected;
    private final Seat seat;

    /** With their lines. */
    private final IdentityHashMap<Operation, String> held = new IdentityHashMap<>();

    private long pins;

    Wildcards(Mailbox mailbox, MatchQueue<Operation> posted, Unexpected unexpected, Seat seat) {
        this.mailbox = mailbox;
        this.posted = posted;
        this.unexpected = unexpected;
        this.seat = seat;
    }

    /** Whether a message of this context must wait for {@link #matchForced}. */
    boolean defers(int context) {
        return !held.isEmpty() && isProgramContext(context);
    }

    private static boolean isProgramContext(int context) {
        return context % Group.CONTEXTS == 0;
    }

    /** Posts a receive or a claim, unless it returns false because the mailbox may match that in its usual way. */
    boolean tryStart(Operation receive) {
        if (!isProgramContext(receive.context)) return false;
        boolean holds = receive.peer == Group.ANY_SOURCE || isLate(receive);
        if (!holds && held.isEmpty()) return false;
        mailbox.enqueue(receive);
        Arrival probed = receive.peer == Group.ANY_SOURCE ? pinned(candidates(receive, receive)) : null;
        if (probed != null) mailbox.meet(receive, probed);
        else if (holds) held.put(receive, receive.site != null ? receive.site : CallSite.here());
        else matchForced(receive);
        return true;
    }

    /** Whether the message of a non-blocking receive is to be slow, so that a test or a cancel can come first. */
    private boolean isLate(Operation receive) {
        return receive.number != 0
                && receive.collective == null
                && receive.peer != mailbox.rank
                && held.size() < MOST_LATE
                && seat.isLate();
    }

    /** A receive has been withdrawn. */
    void forget(Operation receive) {
        boolean deferred = !held.isEmpty();
        held.remove(receive);
        if (deferred) matchForced();
    }

    /** Messages may have come. */
    void noteArrival() {
        if (!held.isEmpty()) matchForced();
    }

    /** Makes the matches that leave no choice. */
    private void matchForced() {
        for (Envelope receive = posted.first(), next; receive != null; receive = next) {
            next = receive.next;
            if (isProgramContext(receive.context) && !held.containsKey(receive)) matchForced((Operation) receive);
        }
    }

    private void matchForced(Operation receive) {
        Arrival message = available(receive, receive.peer, receive);
        if (message != null) mailbox.meet(receive, message);
    }

    /** The first message of a sender that fits a pattern, if the oldest receive that matches it is {@code taker}. */
    @SuppressWarnings("ReferenceEquality")
    private @Nullable Arrival available(Operation pattern, int sender, @Nullable Operation taker) {
        Arrival message = unexpected.find(pattern.context, sender, pattern.tag);
        return message != null && mailbox.oldestReceiveFor(message.context, message.peer, message.tag) == taker
                ? message
                : null;
    }

    /** By sender, since the order in which they came depends on timing. */
    private List<Arrival> candidates(Operation pattern, @Nullable Operation taker) {
        List<Arrival> messages = new ArrayList<>();
        if (unexpected.find(pattern) == null) return messages;
        boolean any = pattern.peer == Group.ANY_SOURCE;
        for (int rank = 0; rank < (any ? pattern.group.size() : 1); rank++) {
            Arrival message = available(pattern, any ? pattern.group.toJob(rank) : pattern.peer, taker);
            if (message != null) messages.add(message);
        }
        return messages;
    }

    private static @Nullable Arrival pinned(List<Arrival> messages) {
        Arrival earliest = null;
        for (Arrival message : messages) {
            if (message.pin != 0 && (earliest == null || message.pin < earliest.pin)) earliest = message;
        }
        return earliest;
    }

    /** The held receives that could meet a message now, oldest first, and at most so many. */
    List<Operation> ready(int most) {
        List<Operation> ready = new ArrayList<>();
        if (held.isEmpty() || unexpected.size() == 0) return ready;
        for (Envelope next = posted.first(); next != null && ready.size() < most; next = next.next) {
            Operation receive = (Operation) next;
            if (held.containsKey(receive) && !candidates(receive, receive).isEmpty()) ready.add(receive);
        }
        return ready;
    }

    /** Lets one of those meet one of its senders. */
    void choose(Operation receive) {
        String site = String.valueOf(held.remove(receive));
        List<Arrival> messages = candidates(receive, receive);
        mailbox.meet(receive, receive.peer == Group.ANY_SOURCE ? pick(receive, messages, site) : messages.getFirst());
        matchForced();
    }

    private Arrival pick(Operation pattern, List<Arrival> messages, String site) {
        Arrival chosen = messages.get(seat.pick(messages.size()));
        int[] others = new int[messages.size() - 1];
        int count = 0;
        for (Arrival message : messages) {
            if (!message.equals(chosen)) others[count++] = message.peer;
        }
        // One that had no rival may yet have come first only because of an earlier choice.
        seat.note(
                pattern.describe().text() + " met rank " + chosen.peer
                        + (count > 0 ? ", and not " + Reports.ranks(others) : ""),
                site);
        return chosen;
    }

    /** What a probe could find now: no posted receive is to take it. */
    List<Arrival> visible(Operation probe) {
        return candidates(probe, null);
    }

    /** Whether the rank has sent itself what a probe looks for, which is there at once. */
    boolean hasOwnMessage(Operation probe, int rank) {
        return unexpected.find(probe.context, rank, probe.tag) != null
                && (probe.peer == rank || probe.peer == Group.ANY_SOURCE);
    }

    /** What a probe must find with no choice, because an earlier one has. */
    @Nullable
    Arrival pinnedFor(Operation probe) {
        return pinned(visible(probe));
    }

    /** Whether a probe is sure to find something, because an earlier one has. */
    boolean hasSeen(Operation probe) {
        return visible(probe).stream().anyMatch(message -> message.seen);
    }

    /** Lets a probe find one of the {@link #visible} messages. */
    Arrival chooseForProbe(Operation probe, List<Arrival> messages) {
        Arrival message = messages.getFirst();
        if (probe.peer == Group.ANY_SOURCE) {
            message = pick(probe, messages, CallSite.here());
            if (message.pin == 0) message.pin = ++pins;
        }
        message.seen = true;
        return message;
    }
}
