package mpi;

import mpi.Reductions.Kind;
import org.jspecify.annotations.Nullable;
import org.rondo.Team;

/**
 * A communicator within one group. On a rank that a new communicator leaves out, Open MPI's calls give one that
 * {@linkplain #isNull is null}, and MPJ Express's give {@code null} itself, which is {@link MPI#COMM_NULL}.
 */
public sealed class Intracomm extends Comm permits CartComm, GraphComm {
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
        return adopt(new Intracomm(), divide(color, key));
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
            if (Group.difference(group, getGroup()).getSize() > 0) {
                throw new MPIException(MPI.ERR_GROUP, "The group has ranks that are not in the communicator");
            }
            int rank = group.getRank();
            return split(rank == MPI.UNDEFINED ? MPI.UNDEFINED : group.member(0), rank);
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
        return call(() -> ofFirstRanks(new GraphComm(GraphParms.checked(index, edges)), index.length));
    }

    /**
     * Combines the items of the ranks up to this one. Collective and blocking.
     *
     * @param sendBuf the buffer to send from
     * @param recvBuf the buffer to receive into
     * @param count the number of items
     * @param type the type of the items
     * @param op the operator
     */
    public final void scan(@Nullable Object sendBuf, @Nullable Object recvBuf, int count, Datatype type, Op op)
            throws MPIException {
        reduceOnAll(Kind.SCAN, sendBuf, 0, recvBuf, 0, count, type, op);
    }

    /**
     * Scans in place. Collective and blocking.
     *
     * @param buf the buffer
     * @param count the number of items
     * @param type the type of the items
     * @param op the operator
     */
    public final void scan(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
        scan(buf, buf, count, type, op);
    }

    /**
     * Combines the items of the ranks before this one, and leaves rank 0's result alone. Collective and blocking.
     *
     * @param sendBuf the buffer to send from
     * @param recvBuf the buffer to receive into
     * @param count the number of items
     * @param type the type of the items
     * @param op the operator
     */
    public final void exScan(@Nullable Object sendBuf, @Nullable Object recvBuf, int count, Datatype type, Op op)
            throws MPIException {
        // Rank 0 need not give a buffer for a result that it does not get.
        Object result = recvBuf == null && isRank(0) ? sendBuf : recvBuf;
        reduceOnAll(Kind.EXCLUSIVE_SCAN, sendBuf, 0, result, 0, count, type, op);
    }

    /**
     * Scans the ranks before this one, in place. Collective and blocking.
     *
     * @param buf the buffer
     * @param count the number of items
     * @param type the type of the items
     * @param op the operator
     */
    public final void exScan(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
        exScan(buf, buf, count, type, op);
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
