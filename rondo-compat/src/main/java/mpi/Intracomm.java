package mpi;

import org.jspecify.annotations.Nullable;
import org.rondo.Team;
import org.rondo.bridge.Bridge;

/**
 * A communicator within one group. On a rank that a new communicator leaves out, Open MPI's calls give one that
 * {@linkplain #isNull is null}, and MPJ Express's give {@code null} itself, which is {@link MPI#COMM_NULL}. Threads may
 * share it as any {@link Comm}.
 */
public sealed class Intracomm extends SpawnCalls permits CartComm, GraphComm {
    Intracomm() {}

    /** Null if the colour is {@code UNDEFINED}. */
    final @Nullable Team divide(int color, int key) {
        Team part = team().split(color, key);
        if (color != MPI.UNDEFINED) return part;
        part.close();
        return null;
    }

    /** The first ranks keep their numbers. */
    private <C extends Comm> C ofFirstRanks(C blank, int ranks) {
        if (ranks > getSize()) {
            throw new MPIException(
                    MPI.ERR_ARG, "The topology has " + ranks + " ranks, but the communicator only " + getSize());
        }
        return adopt(blank, divide(getRank() < ranks ? 0 : MPI.UNDEFINED, 0));
    }

    final int rankAmongFirst(int ranks) {
        return getRank() < ranks ? getRank() : MPI.UNDEFINED;
    }

    private static <C extends Comm> @Nullable C orNull(C comm) {
        return comm.isNull() ? null : comm;
    }

    @Override
    public Intracomm dup() throws MPIException {
        return duplicateInto(new Intracomm());
    }

    @Override
    public Intracomm iDup() throws MPIException {
        return (Intracomm) super.iDup();
    }

    @Override
    public Intracomm clone() {
        return dup();
    }

    @Override
    public Intracomm dupWithInfo(Info info) throws MPIException {
        return (Intracomm) super.dupWithInfo(info);
    }

    /**
     * {@return the ranks that gave this colour, ordered by key and then by rank} Collective and blocking.
     *
     * @param color which communicator this rank joins, or {@link MPI#UNDEFINED}
     * @param key this rank's place in the order
     */
    public final Intracomm split(int color, int key) throws MPIException {
        return Turn.call(() -> adopt(new Intracomm(), divide(color, key)));
    }

    /**
     * {@return the ranks of this machine, for {@link #TYPE_SHARED}, ordered by key} Collective and blocking.
     *
     * @param splitType {@link #TYPE_SHARED} or {@link MPI#UNDEFINED}
     * @param key this rank's place in the order
     * @param info the hints
     */
    public final Intracomm splitType(int splitType, int key, Info info) throws MPIException {
        return call(() -> {
            if (splitType != TYPE_SHARED && splitType != MPI.UNDEFINED) {
                throw new MPIException(
                        MPI.ERR_ARG, "The split type must be TYPE_SHARED or UNDEFINED, not " + splitType);
            }
            Intracomm node = adopt(new Intracomm(), team().node());
            Intracomm ordered = node.split(splitType, key);
            node.free();
            return ordered;
        });
    }

    /**
     * {@return the ranks of a group, in its order} Ranks may give disjoint groups. Collective and blocking.
     *
     * @param group the group
     */
    public final Intracomm create(Group group) throws MPIException {
        return call(() -> {
            int[] ranks = group.ranksIn(getGroup(), "communicator");
            int rank = group.getRank();
            return split(rank == MPI.UNDEFINED ? MPI.UNDEFINED : ranks[0], rank);
        });
    }

    /**
     * {@return the ranks of a group, in its order} Collective and blocking, among those ranks alone.
     *
     * @param group the group
     * @param tag the same number on all its ranks
     */
    public final Intracomm createGroup(Group group, int tag) throws MPIException {
        return call(() -> {
            int[] ranks = group.ranksIn(getGroup(), "communicator");
            return adopt(new Intracomm(), group.getRank() == MPI.UNDEFINED ? null : Bridge.subteam(team(), ranks, tag));
        });
    }

    /**
     * {@return a grid of the first ranks, which are never reordered} Collective and blocking.
     *
     * @param dims the length of each dimension
     * @param periods whether each dimension wraps
     * @param reorder ignored
     */
    public final CartComm createCart(int[] dims, boolean[] periods, boolean reorder) throws MPIException {
        return call(() -> {
            Lattice lattice = new Lattice(dims, periods);
            return ofFirstRanks(new CartComm(lattice), lattice.size());
        });
    }

    /**
     * {@return a graph of the first ranks, which are never reordered} Collective and blocking.
     *
     * @param index where each rank's neighbours end in {@code edges}
     * @param edges the neighbours of each rank in turn
     * @param reorder ignored
     */
    public final GraphComm createGraph(int[] index, int[] edges, boolean reorder) throws MPIException {
        return call(() -> ofFirstRanks(new GraphComm(GraphParms.checked(index, edges), null), index.length));
    }

    /**
     * {@return a graph of all ranks, to which each adds any edges} Collective and blocking.
     *
     * @param sources the ranks at which the edges start
     * @param degrees how many edges start at each
     * @param destinations where the edges of each source end, in turn
     * @param weights the edges' weights
     * @param info ignored
     * @param reorder ignored
     */
    public final GraphComm createDistGraph(
            int[] sources, int[] degrees, int[] destinations, int @Nullable [] weights, Info info, boolean reorder)
            throws MPIException {
        return call(() -> ofAllRanks(DistGraphNeighbors.gathered(team(), sources, degrees, destinations, weights)));
    }

    /**
     * {@return a graph of all ranks, to which each adds any edges, without weights} Collective and blocking.
     *
     * @param sources the ranks at which the edges start
     * @param degrees how many edges start at each
     * @param destinations where the edges of each source end, in turn
     * @param info ignored
     * @param reorder ignored
     */
    public final GraphComm createDistGraph(int[] sources, int[] degrees, int[] destinations, Info info, boolean reorder)
            throws MPIException {
        return createDistGraph(sources, degrees, destinations, null, info, reorder);
    }

    /**
     * {@return a graph of all ranks, of which each names its own neighbours} Collective and blocking.
     *
     * @param sources the ranks with an edge to this one
     * @param sourceWeights those edges' weights
     * @param destinations the ranks with an edge from this one
     * @param destWeights those edges' weights
     * @param info ignored
     * @param reorder ignored
     */
    public final GraphComm createDistGraphAdjacent(
            int[] sources,
            int @Nullable [] sourceWeights,
            int[] destinations,
            int @Nullable [] destWeights,
            Info info,
            boolean reorder)
            throws MPIException {
        return call(
                () -> ofAllRanks(new DistGraphNeighbors(getSize(), sources, sourceWeights, destinations, destWeights)));
    }

    /**
     * {@return a graph of all ranks, of which each names its own neighbours, without weights} Collective and blocking.
     *
     * @param sources the ranks with an edge to this one
     * @param destinations the ranks with an edge from this one
     * @param info ignored
     * @param reorder ignored
     */
    public final GraphComm createDistGraphAdjacent(int[] sources, int[] destinations, Info info, boolean reorder)
            throws MPIException {
        return createDistGraphAdjacent(sources, null, destinations, null, info, reorder);
    }

    private GraphComm ofAllRanks(DistGraphNeighbors neighbors) {
        return adopt(new GraphComm(null, neighbors), team().duplicate());
    }

    /**
     * {@return what {@link #split} gives, or null} Collective and blocking.
     *
     * @param color which communicator this rank joins, or {@link MPI#UNDEFINED}
     * @param key this rank's place in the order
     */
    public final @Nullable Intracomm Split(int color, int key) throws MPIException {
        return orNull(split(color, key));
    }

    /**
     * {@return what {@link #create} gives, or null} Collective and blocking.
     *
     * @param group the group
     */
    public final @Nullable Intracomm Create(Group group) throws MPIException {
        return orNull(create(group));
    }

    /**
     * {@return what {@link #Create} gives} It is mpiJava's spelling. Collective and blocking.
     *
     * @param group the group
     */
    public final @Nullable Intracomm Creat(Group group) throws MPIException {
        return Create(group);
    }

    /**
     * {@return a grid as from {@link #createCart}, or null} Collective and blocking.
     *
     * @param dims the length of each dimension
     * @param periods whether each dimension wraps
     * @param reorder ignored
     */
    public final @Nullable Cartcomm Create_cart(int[] dims, boolean[] periods, boolean reorder) throws MPIException {
        return orNull(call(() -> {
            Lattice lattice = new Lattice(dims, periods);
            return ofFirstRanks(new Cartcomm(lattice), lattice.size());
        }));
    }

    /**
     * {@return a graph as from {@link #createGraph}, or null} Collective and blocking.
     *
     * @param index where each rank's neighbours end in {@code edges}
     * @param edges the neighbours of each rank in turn
     * @param reorder ignored
     */
    public final @Nullable Graphcomm Create_graph(int[] index, int[] edges, boolean reorder) throws MPIException {
        return orNull(call(() -> ofFirstRanks(new Graphcomm(GraphParms.checked(index, edges)), index.length)));
    }
}
