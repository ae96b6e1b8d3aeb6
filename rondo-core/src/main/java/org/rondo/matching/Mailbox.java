package org.rondo.matching;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.Awaited;
import org.rondo.fault.Failure;
import org.rondo.fault.LibraryCall;
import org.rondo.fault.Mismatches;
import org.rondo.fault.Wait;
import org.rondo.matching.Unexpected.Arrival;
import org.rondo.memory.Memory;
import org.rondo.simulate.Seat;
import org.rondo.spi.Inbox;
import org.rondo.spi.Transport;
import org.rondo.supervise.Supervisor;

/** Pairs one rank's receives with the messages that reach it, and checks that they fit. Nothing here waits. */
public final class Mailbox implements Inbox {
    /** The short cut attends to one peer, so a rank whose messages are always there must take the long way at times. */
    private static final int SHORT_CUTS_PER_POLL = 256;

    final int rank;
    private final Transport transport;
    private final Supervisor supervisor;
    private final Outbox outbox;
    private final Unexpected unexpected;
    private final MatchQueue<Operation> posted = new MatchQueue<>(true);
    private final NearMisses nearMisses;

    /** The tasks that may be able to go on. Those that sleep on a receive come back here when it meets its message. */
    final List<Progress.Task> awake = new ArrayList<>();

    /** The receive of a blocking call. It needs no place in the queue for as long as it is the youngest. */
    private final Operation blocking = new Operation();

    /** How many of the program's messages have come from each rank; null unless the run is recorded. */
    private final int @Nullable [] arrived;

    /** The operations on confined spans that the present call has started. Some may be done. */
    private final List<Operation> confined = new ArrayList<>();

    /** Null unless the run has a seed. */
    private @Nullable Wildcards wildcards;

    private boolean blockingIsPosted;
    private int shortCuts;

    public Mailbox(int rank, int ranks, Transport transport, Supervisor supervisor, boolean recorded) {
        this.arrived = recorded ? new int[ranks] : null;
        this.rank = rank;
        this.transport = transport;
        this.supervisor = supervisor;
        this.outbox = new Outbox(transport, ranks);
        this.unexpected = new Unexpected(transport, rank);
        this.nearMisses = new NearMisses(rank, unexpected, posted);
    }

    Wildcards holdWildcards(Seat seat) {
        wildcards = new Wildcards(this, posted, unexpected, seat);
        return wildcards;
    }

    /** The short cut for a small message that may be buffered. {@code to} is a rank of the job. */
    public boolean trySend(int to, int context, int tag, int type, Memory data, long bytes) {
        return to != rank && outbox.trySend(to, context, tag, type, data, bytes);
    }

    /** The short cut for a receive without wildcards, open while nothing else could match first; see the transport's. */
    public int tryReceive(int from, int context, int tag, int type, Memory into, int polls) {
        if ((posted.size() | unexpected.size()) != 0 || blockingIsPosted || outbox.isBacklogged()) return -1;
        if ((++shortCuts & (SHORT_CUTS_PER_POLL - 1)) == 0) return -1;
        return transport.tryReceive(from, context, tag, type, into, polls);
    }

    /**
     * Counts a message of a recorded program as it arrives, and returns which of its sender's it is, from 1; otherwise
     * 0. That is how a trace finds its send. The caller of {@link #tryReceive} must count what that takes.
     */
    public int numberArrival(int source, int context) {
        return arrived == null || context % Group.CONTEXTS != 0 ? 0 : ++arrived[source];
    }

    public void startSend(Operation send) {
        if (send.peer != rank) {
            outbox.start(send);
        } else if (send.kind == Operation.Kind.SYNCHRONOUS_SEND
                && !takesData(findReceive(send.context, rank, send.tag))) {
            Arrival arrival = unexpected.add(rank, send.context, send.tag, send.type, send.bytes, true);
            arrival.ordinal = numberArrival(rank, send.context);
            arrival.ownSend = send;
            offer(arrival, findReceive(send.context, rank, send.tag));
        } else {
            deliver(rank, send.context, send.tag, send.type, send.data, send.offset, send.bytes);
            send.complete();
        }
        if (wildcards != null && send.peer == rank) wildcards.noteArrival();
        if (!send.done && send.data.isConfined()) noteConfined(send);
    }

    /** Once it is done, the receive has the message's peer, tag, type and size. */
    public void startReceive(Operation receive) {
        if (wildcards == null || !wildcards.tryStart(receive)) {
            Arrival arrival = unexpected.find(receive);
            if (arrival != null) take(receive, arrival);
            else post(receive);
        }
        if (!receive.done && receive.data.isConfined()) noteConfined(receive);
    }

    /** Posts a receive in the queue, even if it is the blocking one. */
    void enqueue(Operation receive) {
        if (blockingIsPosted) posted.add(blocking);
        blockingIsPosted = false;
        posted.add(receive);
    }

    /** Gives a waiting message to a receive or claim that is posted. */
    void meet(Operation receive, Arrival arrival) {
        unpost(receive);
        if (receive.kind == Operation.Kind.CLAIM) reserve(arrival, receive);
        else take(receive, arrival);
    }

    private void post(Operation receive) {
        if (blockingIsPosted) posted.add(blocking);
        blockingIsPosted = receive.equals(blocking);
        if (!blockingIsPosted) posted.add(receive);
    }

    private void noteConfined(Operation operation) {
        if (!usesConfined() || !confined.getLast().equals(operation)) confined.add(operation);
    }

    /** Whether an operation is under way that only this thread can move. */
    boolean usesConfined() {
        while (!confined.isEmpty() && !isConfined(confined.getLast())) confined.removeLast();
        return !confined.isEmpty();
    }

    private static boolean isConfined(Operation operation) {
        return !operation.done && operation.data.isConfined();
    }

    /** Lets all such operations go on from copies. To be called before another thread can come in. */
    public void releaseConfined() {
        while (usesConfined()) {
            Operation operation = confined.removeLast();
            operation.replaceData(operation.ticket == 0 && !(blockingIsPosted && operation.equals(blocking)));
        }
    }

    /** The operation for a blocking receive, unless another thread is in the middle of a call. */
    public Operation blockingReceive() {
        return blocking;
    }

    private @Nullable Operation findReceive(int context, int source, int tag) {
        return wildcards != null && wildcards.defers(context) ? null : oldestReceiveFor(context, source, tag);
    }

    @Nullable
    Operation oldestReceiveFor(int context, int source, int tag) {
        Operation receive = posted.find(context, source, tag);
        return receive == null && blockingIsPosted && blocking.matches(context, source, tag) ? blocking : receive;
    }

    private void unpost(Operation receive) {
        if (receive.ticket == 0) {
            blockingIsPosted = false;
            return;
        }
        posted.remove(receive);
        receive.wakeSleeper();
    }

    private void take(Operation receive, Arrival arrival) {
        match(receive, arrival.peer, arrival.tag, arrival.type, arrival.bytes, arrival.ordinal);
        Operation ownSend = arrival.ownSend;
        if (ownSend != null) {
            fill(receive, ownSend.data, ownSend.offset);
            ownSend.complete();
        } else if (arrival.rendezvous) {
            transport.accept(receive, arrival.rendezvousId, arrival.token);
        } else {
            fill(receive, arrival.data, arrival.offset);
        }
        unexpected.remove(arrival);
    }

    /** The first waiting message that the probe matches. */
    public @Nullable Envelope peek(Operation probe) {
        return unexpected.find(probe);
    }

    /** Once it is done, its message is hidden from all but {@link #startReceive(Operation, Envelope)}. */
    public void startClaim(Operation claim) {
        if (wildcards != null && wildcards.tryStart(claim)) return;
        Arrival arrival = unexpected.find(claim);
        if (arrival != null) reserve(arrival, claim);
        else post(claim);
    }

    private static boolean takesData(@Nullable Operation receive) {
        return receive != null && receive.kind != Operation.Kind.CLAIM;
    }

    /** Gives a message that has just come to the posted claim that it matches, if there is one. */
    private void offer(Arrival arrival, @Nullable Operation claim) {
        if (claim == null) return;
        unpost(claim);
        reserve(arrival, claim);
    }

    private void reserve(Arrival arrival, Operation claim) {
        unexpected.claim(arrival);
        claim.claimed = arrival;
        claim.complete();
    }

    /** Receives a claimed message. */
    public void startReceive(Operation receive, Envelope claimed) {
        take(receive, (Arrival) claimed);
        if (!receive.done && receive.data.isConfined()) noteConfined(receive);
    }

    /** Withdraws a receive that has not met its message. */
    public boolean cancel(Operation receive) {
        if (receive.ticket == 0) return false;
        unpost(receive);
        receive.cancelled = true;
        receive.complete();
        if (wildcards != null) wildcards.forget(receive);
        return true;
    }

    /** Returns whether anything happened. */
    public boolean poll() {
        boolean arrived = transport.poll(this);
        if (arrived && wildcards != null) wildcards.noteArrival();
        return (outbox.isBacklogged() && outbox.flush()) || arrived;
    }

    @Override
    public int waitingReceives() {
        // Each poll also advances every task that is awake, so one must take enough to repay that.
        return posted.size() + awake.size();
    }

    @Override
    public void onMessage(int source, int context, int tag, int type, Memory payload, long offset, int bytes) {
        deliver(source, context, tag, type, payload, offset, bytes);
    }

    private void deliver(int source, int context, int tag, int type, Memory payload, long offset, long bytes) {
        Operation receive = findReceive(context, source, tag);
        int ordinal = numberArrival(source, context);
        if (receive == null || receive.kind == Operation.Kind.CLAIM) {
            offer(unexpected.addMessage(source, context, tag, type, payload, offset, bytes, ordinal), receive);
            return;
        }
        unpost(receive);
        match(receive, source, tag, type, bytes, ordinal);
        fill(receive, payload, offset);
    }

    @Override
    public void onRendezvous(int source, int context, int tag, int type, long bytes, int id, long token) {
        Operation receive = findReceive(context, source, tag);
        int ordinal = numberArrival(source, context);
        if (receive == null || receive.kind == Operation.Kind.CLAIM) {
            Arrival arrival = unexpected.add(source, context, tag, type, bytes, true);
            arrival.ordinal = ordinal;
            arrival.rendezvousId = id;
            arrival.token = token;
            offer(arrival, receive);
            return;
        }
        unpost(receive);
        match(receive, source, tag, type, bytes, ordinal);
        transport.accept(receive, id, token);
    }

    private static void fill(Operation receive, Memory payload, long offset) {
        Memory.copy(payload, offset, receive.data, receive.offset, receive.bytes);
        receive.complete();
    }

    private void match(Operation receive, int source, int tag, int type, long bytes, int ordinal) {
        if (type != receive.type || bytes != receive.bytes) adapt(receive, source, tag, type, bytes);
        receive.makeRoom();
        receive.peer = source;
        receive.tag = tag;
        receive.ordinal = ordinal;
    }

    private void adapt(Operation receive, int source, int tag, int type, long bytes) {
        boolean typeFits = type == receive.type
                || (receive.type == Envelope.ANY_TYPE && type != Envelope.OBJECT)
                || (type == Envelope.ANY_TYPE && (receive.type != Envelope.OBJECT || bytes == 0));
        boolean anySize = receive.bytes == Operation.ANY_SIZE;
        if (receive.collective != null || !typeFits || (!anySize && bytes > receive.bytes)) {
            throw supervisor.fail(
                    receive.collective != null
                            ? collectiveMismatch(receive, receive.collective, source, typeFits ? bytes : -1)
                            : messageMismatch(receive, source, tag, type, bytes, typeFits));
        }
        if (anySize) {
            receive.data = receive.type == Envelope.OBJECT ? Memory.of(new byte[(int) bytes]) : Memory.zeros(bytes);
        }
        receive.type = type;
        receive.bytes = bytes;
    }

    /** {@code bytes} is the message's size, if only that is wrong. */
    private Failure collectiveMismatch(Operation receive, Awaited call, int source, long bytes) {
        Wait own = call.describe().at(receive.line());
        if (bytes >= 0 && call.hasOwnSizes()) return Mismatches.ofBlock(rank, own, source, bytes, receive.bytes);
        Wait theirs = supervisor.exchangeCalls(source, own);
        if (call instanceof LibraryCall) return Mismatches.ofLibraryCall(rank, own, source, theirs);
        if (theirs == null) return Mismatches.ofCollective(rank, own, source);
        return Mismatches.ofCollective(call.difference(theirs), rank, own, source, theirs);
    }

    int ranksPerJvm() {
        return transport.ranksPerHeap();
    }

    public NearMisses nearMisses() {
        return nearMisses;
    }

    private Failure messageMismatch(Operation receive, int source, int tag, int type, long bytes, boolean typeFits) {
        String expected = receive.bytes == Operation.ANY_SIZE && receive.type == Envelope.ANY_TYPE
                ? "a span"
                : Envelope.describeData(receive.type, receive.bytes);
        String call = receive.describe().text() + " of " + expected + receive.origin();
        return Mismatches.ofMessage(typeFits, source, Envelope.describeData(type, bytes), tag, rank, call);
    }

    /** Describes the messages that no receive has taken; null if there are none. */
    public @Nullable String describeUnreceived() {
        unexpected.dropClaims();
        Arrival first = unexpected.first();
        // The messages of collectives are not the user's.
        while (first != null && first.context % Group.CONTEXTS != 0) first = (Arrival) first.next;
        if (first == null) return null;
        return first.describeMessage() + (unexpected.size() > 1 ? ", and " + (unexpected.size() - 1) + " more" : "");
    }

    /** Forgets the messages that no receive has taken, and returns whether a collective had sent any of them. */
    public boolean discardUnreceived() {
        boolean collective = false;
        for (Arrival arrival = unexpected.first(); arrival != null; arrival = unexpected.first()) {
            collective |= arrival.context % Group.CONTEXTS != 0;
            unexpected.remove(arrival);
        }
        return collective;
    }
}
