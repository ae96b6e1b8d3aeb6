package org.rondo.matching;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.Awaited;
import org.rondo.fault.CallSite;
import org.rondo.fault.Reports;
import org.rondo.fault.Wait;
import org.rondo.matching.Unexpected.Arrival;
import org.rondo.simulate.Seat;
import org.rondo.spi.Condition;
import org.rondo.spi.Transport;

/**
 * What a rank does under a seed where timing would otherwise decide. A call that looks at something which other ranks change
 * first waits for its <em>turn</em>, which comes only while the whole job is quiet. Any poll acts on a grant, by giving a call
 * its turn or a held receive its message.
 */
public final class Choices implements Progress.Task {
    /** A grant chooses among so many of the oldest receives that could meet a message. */
    private static final int MOST_READY = 16;

    private static final class Turn implements Condition, Awaited {
        final String call;
        int @Nullable [] rivals;

        Turn(String call) {
            this.call = call;
        }

        @Override
        public boolean holds() {
            return rivals != null;
        }

        @Override
        public Wait describe() {
            return Wait.of(Wait.Kind.OTHER, call);
        }
    }

    final Seat seat;
    private final Progress progress;
    private final Wildcards wildcards;
    private final int rank;
    private final List<Turn> turns = new ArrayList<>();

    Choices(Seat seat, Progress progress, Mailbox mailbox) {
        this.seat = seat;
        this.progress = progress;
        this.wildcards = mailbox.holdWildcards(seat);
        this.rank = mailbox.rank;
    }

    boolean hasAny() {
        return !turns.isEmpty() || !wildcards.ready(1).isEmpty();
    }

    @Override
    public boolean advance() {
        int[] rivals = seat.takeGrant();
        if (rivals == null) return false;
        List<Operation> receives = wildcards.ready(MOST_READY);
        if (receives.isEmpty() && turns.isEmpty()) return true;
        int chosen = seat.pick(receives.size() + turns.size());
        if (chosen < receives.size()) wildcards.choose(receives.get(chosen));
        else turns.remove(chosen - receives.size()).rivals = rivals;
        return true;
    }

    @Override
    public boolean isDone() {
        return false;
    }

    @Override
    public @Nullable Operation blocker() {
        return null;
    }

    /** Once all that was sent has come, lets each held receive meet a message if it can. */
    public void matchAll() {
        for (List<Operation> ready = wildcards.ready(1); !ready.isEmpty(); ready = wildcards.ready(1))
            wildcards.choose(ready.getFirst());
    }

    /** Returns the ranks that also had a choice to make. */
    private int[] takeTurn(String call) {
        Turn turn = new Turn(call);
        turns.add(turn);
        progress.await(turn, turn);
        return requireNonNull(turn.rivals);
    }

    public void awaitTurn(String call) {
        int[] _ = takeTurn(call);
    }

    /** The same for a call that others may race with. */
    public void awaitTurnToAct(String call) {
        int[] rivals = takeTurn(call);
        if (rivals.length > 0) note(call + " went ahead of " + Reports.ranks(rivals));
    }

    /** Records a choice of the calling line. */
    public void note(String choice) {
        seat.note(choice, CallSite.here());
    }

    /** One of so many alternatives. */
    public int pick(int count) {
        return seat.pick(count);
    }

    /** Whether a send that may be buffered is. The seed leaves a large one, and one to the rank itself, as it is. */
    public boolean buffers(int jobRank, long bytes) {
        return jobRank == rank || bytes > Transport.EAGER_BYTES || seat.buffers();
    }

    /** For one that is not, in an operation that is not used again before it is done. */
    public void noteUnbuffered(Operation send) {
        long number = send.number;
        seat.note(
                send.describe().text() + " was not buffered",
                CallSite.here(),
                () -> send.number == number && !send.done);
    }

    /**
     * Answers a call that asks, without waiting, whether something has happened.
     *
     * @param peer the rank of the job that it depends on, if that is known
     */
    public boolean poll(String call, int peer, BooleanSupplier happened) {
        boolean delayed = peer != rank && seat.delays();
        if (!delayed) awaitTurn(call);
        boolean found = !delayed && happened.getAsBoolean();
        if (!delayed) seat.setPolling(!found);
        note(call + (found ? " succeeded" : " came too early"));
        return found;
    }

    /** Null only if it does not wait. */
    public @Nullable Envelope probe(Operation probe, boolean waits) {
        Arrival pinned = wildcards.pinnedFor(probe);
        if (pinned != null) return pinned;
        boolean sure = waits || wildcards.hasSeen(probe);
        if (!sure) {
            String call = probe.describeCall(
                    probe.kind == Operation.Kind.CLAIM ? "tryClaim" : "tryProbe", "from", probe.group);
            int peer = wildcards.hasOwnMessage(probe, rank) ? rank : probe.peer;
            if (!poll(call, peer, () -> !wildcards.visible(probe).isEmpty())) return null;
        }
        // Another thread of the rank may take the message before the turn.
        for (boolean chosen = !sure; !chosen; chosen = !wildcards.visible(probe).isEmpty()) {
            if (!waits && wildcards.visible(probe).isEmpty()) return null;
            progress.await(() -> !wildcards.visible(probe).isEmpty(), probe);
            if (probe.peer == Group.ANY_SOURCE) awaitTurn("probe");
        }
        return wildcards.chooseForProbe(probe, wildcards.visible(probe));
    }
}
