package mpi;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One collective as plain messages, all started at once. The ranks start their collectives in the same order, and
 * messages do not overtake, so successive ones need no tags to tell them apart.
 */
final class Exchange {
    private final Messages channel;
    private final int ownRank;
    private final int size;

    // Nothing starts until all are checked, so that a bad argument leaves no rank halfway.
    private final List<Prepared> sends = new ArrayList<>();
    private final List<Prepared> receives = new ArrayList<>();

    Exchange(Messages channel, int ownRank, int size) {
        this.channel = channel;
        this.ownRank = ownRank;
        this.size = size;
    }

    void send(Region data, int dest, int tag) {
        sends.add(channel.prepareSend(data, dest, tag, Messages.Mode.STANDARD));
    }

    void receive(Region into, int source, int tag) {
        receives.add(channel.prepareReceive(into, source, tag));
    }

    /** The root's part is null if it is in place. */
    Request gather(@Nullable Region part, @Nullable Blocks whole, int root) {
        Movements.checkRoot(root, size);
        if (part != null) send(part, root, 0);
        if (whole != null) withAll(rank -> receive(whole.get(rank), rank, 0), part != null);
        return start();
    }

    /** The root's part is null if it stays in place. */
    Request scatter(@Nullable Blocks whole, @Nullable Region part, int root) {
        Movements.checkRoot(root, size);
        if (whole != null) withAll(rank -> send(whole.get(rank), rank, 0), part != null);
        if (part != null) receive(part, root, 0);
        return start();
    }

    /** The part is null if it is in place. */
    Request allGather(@Nullable Region part, Blocks whole) {
        Region own = part != null ? part : whole.get(ownRank);
        withAll(rank -> send(own, rank, 0), part != null);
        withAll(rank -> receive(whole.get(rank), rank, 0), part != null);
        return start();
    }

    Request allToAll(Blocks sent, Blocks received) {
        withAll(rank -> send(sent.get(rank), rank, 0), true);
        withAll(rank -> receive(received.get(rank), rank, 0), true);
        return start();
    }

    /** Each rank gets the items of all before it, and combines them in the core's order. */
    Request scan(Region in, Region out, Op op, boolean inclusive) {
        Movements.refuseObjects(in);
        Op.checked(op).on(in.type, 0);
        int reach = inclusive ? 0 : 1;
        Region[] operands = new Region[ownRank + 1 - reach];
        if (operands.length > 0) out.checkWritable();
        for (int rank = 0; rank < operands.length; rank++) {
            operands[rank] = in.blank();
            receive(operands[rank], rank, 0);
        }
        for (int rank = ownRank + reach; rank < size; rank++) send(in, rank, 0);
        return start().then(() -> {
            if (operands.length > 0) out.store(Reductions.fold(operands, op).read());
        });
    }

    private void withAll(IntConsumer transfer, boolean withSelf) {
        for (int rank = 0; rank < size; rank++) {
            if (rank != ownRank || withSelf) transfer.accept(rank);
        }
    }

    Request start() {
        List<Pending> started = new ArrayList<>();
        for (Prepared one : receives) started.add(one.start());
        for (Prepared one : sends) started.add(one.start());
        List<org.rondo.Request> parts = new ArrayList<>();
        for (Pending one : started) parts.addAll(one.parts());
        return new Request(new Pending(parts, false, () -> {
            for (Pending one : started) {
                if (one.finish().isCancelled())
                    throw new MPIException(MPI.ERR_REQUEST, "A collective cannot be cancelled");
            }
            return new Status();
        }));
    }
}
