package mpi;

import static java.util.Objects.requireNonNull;

import mpi.Reductions.Kind;
import org.jspecify.annotations.Nullable;
import org.rondo.Team;

/** An intra-communicator's collectives, which are the core's. */
record WithinGroup(Team team) implements Collectives {
    @Override
    public void broadcast(@Nullable Region data, int root) {
        Movements.broadcast(team, requireNonNull(data), root);
    }

    @Override
    public Request startBroadcast(@Nullable Region data, int root) {
        return Movements.startBroadcast(team, requireNonNull(data), root);
    }

    @Override
    public void gather(@Nullable Region part, @Nullable Blocks whole, int root, boolean varying) {
        Movements.gather(team, part != null ? part : requireNonNull(whole).get(root), whole, root, varying);
    }

    @Override
    public void scatter(@Nullable Blocks whole, @Nullable Region part, int root, boolean varying) {
        Movements.scatter(team, whole, part, root, varying);
    }

    @Override
    public void allGather(@Nullable Region part, Blocks whole, boolean varying) {
        Movements.allGather(team, part != null ? part : whole.get(team.rank()), whole, varying);
    }

    @Override
    public void allToAll(Blocks sent, Blocks received, boolean varying) {
        Movements.allToAll(team, sent, received, varying);
    }

    @Override
    public void reduce(Kind kind, @Nullable Region in, @Nullable Region out, Op op, int root) {
        Reductions.reduce(team, kind, requireNonNull(in), out, op, root);
    }

    @Override
    public Request startReduce(Kind kind, @Nullable Region in, @Nullable Region out, Op op, int root) {
        return Reductions.start(team, kind, requireNonNull(in), out, op, root);
    }

    @Override
    public void reduceScatter(Region from, Region to, int[] counts, Op op) {
        Reductions.reduceScatter(team, Reductions.Shares.of(team, from, to, counts), op);
    }
}
