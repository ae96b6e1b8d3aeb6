package mpi;

/** A communicator whose ranks form a graph, in Open MPI's dialect. */
public sealed class GraphComm extends Intracomm permits Graphcomm {
    final GraphParms graph;

    GraphComm(GraphParms graph) {
        this.graph = graph;
    }

    @Override
    final Neighbors.Links links() {
        return new Neighbors.Links(graph.neighbors(getRank()), false);
    }

    @Override
    public GraphComm dup() throws MPIException {
        return duplicateInto(new GraphComm(graph));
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
        return MPI.GRAPH;
    }

    /** {@return a copy of the graph} */
    public final GraphParms getDims() throws MPIException {
        return GraphParms.checked(graph.index, graph.edges);
    }

    /**
     * {@return the neighbours of a rank}
     *
     * @param rank the rank
     */
    public final int[] getNeighbors(int rank) throws MPIException {
        return call(() -> graph.neighbors(rank));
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
