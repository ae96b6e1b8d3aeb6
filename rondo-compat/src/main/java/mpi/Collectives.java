package mpi;

import mpi.Reductions.Kind;
import org.jspecify.annotations.Nullable;

/**
 * The collectives that work differently within a group and between two. The others are an {@link Exchange}.
 *
 * <p>A side that this rank does not have is null, and so is a part that is in place. {@code varying} says that the ranks'
 * parts may differ in size.
 */
sealed interface Collectives permits WithinGroup, BetweenGroups {
    void broadcast(@Nullable Region data, int root);

    Request startBroadcast(@Nullable Region data, int root);

    void gather(@Nullable Region part, @Nullable Blocks whole, int root, boolean varying);

    void scatter(@Nullable Blocks whole, @Nullable Region part, int root, boolean varying);

    void allGather(@Nullable Region part, Blocks whole, boolean varying);

    void allToAll(Blocks sent, Blocks received, boolean varying);

    void reduce(Kind kind, @Nullable Region in, @Nullable Region out, Op op, int root);

    Request startReduce(Kind kind, @Nullable Region in, @Nullable Region out, Op op, int root);

    /** The regions only mark where the buffers start. */
    void reduceScatter(Region from, Region to, int[] counts, Op op);
}
