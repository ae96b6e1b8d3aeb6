package mpi;

import org.jspecify.annotations.Nullable;

/** A communicator whose ranks form a graph, in Open MPI's dialect. Threads may share it as any {@link Comm}. */
public sealed class GraphComm extends Intracomm permits Graphcomm {
    // Exactly one of these two is set.
    private final @Nullable GraphParms whole;
    private final @Nullable DistGraphNeighbors distributed;

    GraphComm(@Nullable GraphParms whole, @Nullable DistGraphNeighbors distributed) {
        this.whole = whole;
        this.distributed = distributed;
    }

    final GraphParms graph() {
        if (whole == null) throw new MPIException(MPI.ERR_TOPOLOGY, "No rank knows the whole of a distributed graph");
        return whole;
    }

    @Override
    final Links links() {
        if (distributed != null) return distributed.links();
        int[] neighbors = graph().neighbors(getRank());
        return new Links(neighbors, neighbors, false);
    }

    @Override
    public GraphComm dup() throws MPIException {
        return duplicateInto(new GraphComm(whole, distributed));
    }

    @Override
    public final GraphComm iDup() throws MPIException {
        return (GraphComm) super.iDup();
    }

    @Override
    public GraphComm clone() {
        return dup();
    }

    @Override
    public final GraphComm dupWithInfo(Info info) throws MPIException {
        return (GraphComm) super.dupWithInfo(info);
    }

    @Override
    public final int getTopology() throws MPIException {
        return whole != null ? MPI.GRAPH : MPI.DIST_GRAPH;
    }

    /** {@return a copy of the graph} */
    public final GraphParms getDims() throws MPIException {
        return callLocally(() -> GraphParms.checked(graph().index, graph().edges));
    }

    /** {@return this rank's edges in a distributed graph} */
    public final DistGraphNeighbors getDistGraphNeighbors() throws MPIException {
        return callLocally(() -> {
            if (distributed == null) throw new MPIException(MPI.ERR_TOPOLOGY, "The graph is not a distributed one");
            return distributed;
        });
    }

    /**
     * {@return the neighbours of a rank}
     *
     * @param rank the rank
     */
    public final int[] getNeighbors(int rank) throws MPIException {
        return callLocally(() -> graph().neighbors(rank));
    }

    /**
     * {@return the rank that this one would have in another graph, or {@link MPI#UNDEFINED}}
     *
     * @param index where each rank's neighbours end in {@code edges}
     * @param edges the neighbours of each rank in turn
     */
    public final int map(int[] index, int[] edges) throws MPIException {
        return rankAmongFirst(index.length);
    }
}
