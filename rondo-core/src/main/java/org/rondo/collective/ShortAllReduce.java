package org.rondo.collective;

import org.jspecify.annotations.Nullable;
import org.rondo.matching.Mailbox;
import org.rondo.matching.Operation;
import org.rondo.matching.Progress;
import org.rondo.memory.Memory;
import org.rondo.reduce.Element;
import org.rondo.reduce.Partial;
import org.rondo.transport.Transport;

/**
 * The blocking all-reduce of what fits one packet, on which iterative programs wait most. It sends the very messages of
 * {@link ReducePlans}' recursive doubling, but without a plan, which would take longer than they do.
 */
final class ShortAllReduce {
    private static final int MAX_BYTES = Transport.EAGER_BYTES;

    /** Enough for the different all-reduces of one loop. */
    private static final int KEPT = 8;

    private record Kept(Object operator, Element type, Partial partial) {}

    private final Mailbox mailbox;
    private final Progress progress;
    private final Operation send = new Operation();
    private final Operation receive = new Operation();
    private final @Nullable Kept[] kept = new Kept[KEPT];
    private int oldest;

    ShortAllReduce(Mailbox mailbox, Progress progress) {
        this.mailbox = mailbox;
        this.progress = progress;
    }

    static boolean suits(Call call) {
        return call.pattern() == Pattern.ALL_REDUCE
                && call.wholeBytes > 0
                && call.wholeBytes <= MAX_BYTES
                && call.size() > 1
                && Integer.bitCount(call.size()) == 1;
    }

    void run(Call call) {
        Partial partial = partialFor(call);
        int type = call.hash();
        Memory.copy(call.source, 0, partial.own, 0, call.wholeBytes);
        for (int distance = 1; distance < call.size(); distance *= 2) {
            int partner = call.rank() ^ distance;
            swap(call, partner, type, partial);
            partial.absorb(partner < call.rank(), (int) call.wholeBytes);
        }
        Memory.copy(partial.own, 0, call.target, 0, call.wholeBytes);
    }

    private Partial partialFor(Call call) {
        for (Kept entry : kept) {
            if (entry != null && entry.type == call.type && entry.operator.equals(call.operator())) {
                return entry.partial;
            }
        }
        Partial partial = new Partial(call.operator(), call.type, MAX_BYTES);
        kept[oldest] = new Kept(call.operator(), call.type, partial);
        oldest = (oldest + 1) % KEPT;
        return partial;
    }

    /** The type stands for the size too, so a message that the short cut takes has the right one. */
    private void swap(Call call, int partner, int type, Partial partial) {
        int peer = call.group.toJob(partner);
        int context = call.group.collectiveContext();
        boolean sent = mailbox.trySend(peer, context, call.tag(), type, partial.own, call.wholeBytes);
        if (!sent) mailbox.startSend(prepare(send, Operation.Kind.SEND, call, partner, type, partial.own));
        if (mailbox.tryReceive(peer, context, call.tag(), type, partial.other, progress.eagerPolls()) < 0) {
            mailbox.startReceive(prepare(receive, Operation.Kind.RECEIVE, call, partner, type, partial.other));
            progress.await(receive, call);
        }
        if (!sent) progress.await(send, call);
    }

    private static Operation prepare(
            Operation operation, Operation.Kind kind, Call call, int partner, int type, Memory data) {
        operation.collective = call;
        return operation
                .address(kind, call.group, call.group.collectiveContext(), partner, call.tag())
                .carry(type, data, 0, call.wholeBytes);
    }
}
