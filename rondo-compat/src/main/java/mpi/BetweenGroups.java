package mpi;

import java.util.Arrays;
import java.util.function.Supplier;
import mpi.Reductions.Kind;
import org.jspecify.annotations.Nullable;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.bridge.Bridge;

/**
 * An inter-communicator's collectives, whose data crosses as an {@link Exchange}. Messages alone cannot tell that ranks
 * disagree, so each blocking call has all of them compare their arguments too.
 */
final class BetweenGroups implements Collectives {
    private static final String[] COMPARED = {"root", "amount of data", "operator"};

    /** What a rank says about an argument that it does not have. */
    private static final long UNKNOWN = Long.MIN_VALUE;

    private final Endpoint endpoint;
    private final Peers peers;

    BetweenGroups(Endpoint endpoint, Peers peers) {
        this.endpoint = endpoint;
        this.peers = peers;
    }

    @Override
    public void broadcast(@Nullable Region data, int root) {
        cross("bcast", root, data, () -> startBroadcast(data, root));
    }

    @Override
    public Request startBroadcast(@Nullable Region data, int root) {
        return endpoint.exchange().broadcast(data, root);
    }

    @Override
    public void gather(@Nullable Region part, @Nullable Blocks whole, int root, boolean varying) {
        cross("gather", root, varying ? null : part, () -> endpoint.exchange().gather(part, whole, root));
    }

    @Override
    public void scatter(@Nullable Blocks whole, @Nullable Region part, int root, boolean varying) {
        cross(
                "scatter",
                root,
                varying ? null : whole != null ? whole.get(0) : part,
                () -> endpoint.exchange().scatter(whole, part, root));
    }

    @Override
    public void allGather(@Nullable Region part, Blocks whole, boolean varying) {
        cross(
                "allGather",
                MPI.UNDEFINED,
                null,
                () -> endpoint.exchange().exactly(!varying).allGather(part, whole));
    }

    @Override
    public void allToAll(Blocks sent, Blocks received, boolean varying) {
        cross(
                "allToAll",
                MPI.UNDEFINED,
                null,
                () -> endpoint.exchange().exactly(!varying).allToAll(sent, received));
    }

    /** The messages start outside the library call of {@link #agree}, which would refuse bytes or objects as another type. */
    private void cross(String call, int root, @Nullable Region alike, Supplier<Request> start) {
        endpoint.complete(() -> {
            Request started = start.get();
            agree(call, root, alike, null);
            return started;
        });
    }

    /** Each group combines its own items first, so that one result crosses for each rank that wants it. */
    @Override
    public void reduce(Kind kind, @Nullable Region in, @Nullable Region out, Op op, int root) {
        check(kind, in, out, op, root);
        Team local = peers.local();
        endpoint.complete(() -> {
            Exchange exchange = endpoint.exchange();
            if (kind == Kind.REDUCE) agree("reduce", root, in != null ? in : out, op);
            else agree("allReduce", MPI.UNDEFINED, in, op);
            if (in != null) {
                Region combined = in.blank();
                Reductions.reduce(local, Kind.ALL_REDUCE, in, combined, op, 0);
                for (int rank = local.rank(); rank < peers.count(); rank += local.size()) {
                    if (kind == Kind.ALL_REDUCE || rank == root) exchange.send(combined, rank, 0);
                }
            }
            if (out != null) exchange.receive(out, local.rank() % peers.count(), 0);
            return exchange.start();
        });
    }

    @Override
    public Request startReduce(Kind kind, @Nullable Region in, @Nullable Region out, Op op, int root) {
        check(kind, in, out, op, root);
        Exchange exchange = endpoint.exchange();
        for (int rank = 0; in != null && rank < peers.count(); rank++) {
            if (kind == Kind.ALL_REDUCE || rank == root) exchange.send(in, rank, 0);
        }
        return out == null ? exchange.start() : exchange.fold(peers.count(), out, op);
    }

    @Override
    public void reduceScatter(Region from, Region to, int[] counts, Op op) {
        Reductions.Shares shares = Reductions.Shares.of(peers.local(), from, to, counts);
        Region all = shares.in().blank();
        reduce(Kind.ALL_REDUCE, shares.in(), all, op, 0);
        shares.takeFrom(all);
    }

    private void check(Kind kind, @Nullable Region in, @Nullable Region out, Op op, int root) {
        if (kind != Kind.REDUCE && kind != Kind.ALL_REDUCE) throw Intercomm.refuse("A scan");
        if (kind == Kind.REDUCE) peers.checkRoot(root);
        if (in != null) in.checkAccess();
        if (out != null) out.checkWritable();
        if (out != null) out.checkNumbers();
        Region items = in != null ? in : out;
        if (items != null) Op.checked(op).checkTakes(items.type);
        if (in != null) in.checkNumbers();
    }

    /** The root is {@code UNDEFINED} if there is none. */
    private void agree(String call, int root, @Nullable Region alike, @Nullable Op op) {
        Team all = peers.all();
        long[] own = {
            root == MPI.ROOT ? all.rank() : root >= 0 ? peers.first() + root : UNKNOWN,
            alike == null ? UNKNOWN : alike.bytes,
            alike == null || op == null ? UNKNOWN : op.toString().hashCode()
        };
        // The greatest of each value, and of its negation. That of UNKNOWN is itself.
        long[] extremes = Arrays.copyOf(own, 2 * own.length);
        for (int i = 0; i < own.length; i++) extremes[own.length + i] = -own[i];
        try (var _ = Bridge.enter(all, "Intercomm." + call)) {
            all.allReduce(Span.of(extremes), Span.of(extremes), org.rondo.Op.MAX);
        }
        for (int i = 0; i < own.length; i++) {
            if (extremes[i] != -extremes[own.length + i]) throw disagreement(call, COMPARED[i]);
        }
        boolean rootIsRemote = extremes[0] >= peers.first() && extremes[0] < peers.first() + peers.count();
        if (root == MPI.PROC_NULL && (rootIsRemote || extremes[0] == all.rank())) throw disagreement(call, COMPARED[0]);
    }

    private RuntimeException disagreement(String call, String about) {
        String remedy = about.equals(COMPARED[0])
                ? "The root gives MPI.ROOT, the rest of its group MPI.PROC_NULL, and the other group the root's rank."
                : "Give the same on the ranks of both groups.";
        return Bridge.mismatch(
                peers.all(),
                "Mismatch: the ranks of an inter-communicator disagree about the " + about + " of " + call
                        + ", which rank " + Session.world().rank() + " calls at " + Bridge.callSite() + ".\n" + remedy);
    }
}
