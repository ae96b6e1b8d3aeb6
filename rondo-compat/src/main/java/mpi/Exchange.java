package mpi;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.rondo.bridge.Bridge;

/**
 * One collective as plain messages, all started at once. The ranks start their collectives in the same order, and
 * messages do not overtake, so successive ones need no tags to tell them apart.
 */
final class Exchange {
    private final Messages channel;
    private final Peers peers;

    /** This rank among the peers, of which it is none if they are remote. */
    private final int ownRank;

    // Nothing starts until all are checked, so that a bad argument leaves no rank halfway.
    private final List<Prepared> sends = new ArrayList<>();
    private final List<Prepared> receives = new ArrayList<>();
    private final List<Region> targets = new ArrayList<>();
    private boolean exact;

    Exchange(Messages channel, Peers peers) {
        this.channel = channel;
        this.peers = peers;
        this.ownRank = peers.areRemote() ? MPI.UNDEFINED : peers.all().rank();
    }

    void send(Region data, int dest, int tag) {
        sends.add(channel.prepareSend(data, dest, tag, Messages.Mode.STANDARD));
    }

    void receive(Region into, int source, int tag) {
        receives.add(channel.prepareReceive(into, source, tag));
        targets.add(into);
    }

    /** Whether a message must fill its receive. Programs often give a gather more room than it needs. */
    Exchange exactly(boolean filled) {
        exact = filled;
        return this;
    }

    /** To a remote group. The data is null on the rest of the root's. */
    Request broadcast(@Nullable Region data, int root) {
        peers.checkRoot(root);
        if (data != null && peers.isRoot(root)) withAll(rank -> send(data, rank, 0), false);
        else if (data != null) receive(data, root, 0);
        return exactly(true).start();
    }

    /** The root's part is null if it is in place. */
    Request gather(@Nullable Region part, @Nullable Blocks whole, int root) {
        peers.checkRoot(root);
        if (part != null) send(part, root, 0);
        if (whole != null) withAll(rank -> receive(whole.get(rank), rank, 0), part != null);
        return start();
    }

    /** The root's part is null if it stays in place. */
    Request scatter(@Nullable Blocks whole, @Nullable Region part, int root) {
        peers.checkRoot(root);
        if (whole != null) withAll(rank -> send(whole.get(rank), rank, 0), part != null);
        if (part != null) receive(part, root, 0);
        return start();
    }

    /** The part is null if it is in place. */
    Request allGather(@Nullable Region part, Blocks whole) {
        if (part == null && peers.areRemote()) throw Intercomm.refuse("An all-gather in place");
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
        if (peers.areRemote()) throw Intercomm.refuse("A scan");
        Movements.refuseObjects(in);
        Op.checked(op).checkTakes(in.type);
        in.checkNumbers();
        int reach = inclusive ? 0 : 1;
        for (int rank = ownRank + reach; rank < peers.count(); rank++) send(in, rank, 0);
        return fold(ownRank + 1 - reach, out, op);
    }

    /** Starts, and combines the items that the first so many ranks send. */
    Request fold(int ranks, Region out, Op op) {
        if (ranks == 0) return start();
        out.checkWritable();
        out.checkNumbers();
        Region[] operands = new Region[ranks];
        for (int rank = 0; rank < ranks; rank++) {
            operands[rank] = out.blank();
            receive(operands[rank], rank, 0);
        }
        return exactly(true)
                .start()
                .then(() -> out.store(Reductions.fold(operands, op).read()));
    }

    private void withAll(IntConsumer transfer, boolean withSelf) {
        for (int rank = 0; rank < peers.count(); rank++) {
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
            for (int i = 0; i < started.size(); i++) {
                Status status = started.get(i).finish();
                if (status.isCancelled()) throw new MPIException(MPI.ERR_REQUEST, "A collective cannot be cancelled");
                if (exact && i < targets.size()) checkFilled(targets.get(i), status);
            }
            return new Status();
        }));
    }

    private void checkFilled(Region target, Status status) {
        if (status.getCount(target.type) == target.count || target.bytes == 0) return;
        throw Bridge.mismatch(
                peers.all(),
                "Mismatch: the ranks disagree about the count of a collective, which rank "
                        + Session.world().rank() + " completes at " + Bridge.callSite() + ".\nIt expects "
                        + target.count + " items of " + target.type + " from the communicator's rank " + status.source
                        + ", which gave fewer.");
    }
}
