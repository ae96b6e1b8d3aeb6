package mpi;

/** A communicator whose ranks form a graph, in MPJ Express's dialect. Threads may share it as any {@link Comm}. */
public final class Graphcomm extends GraphComm {
    Graphcomm(GraphParms graph) {
        super(graph, null);
    }

    @Override
    public Graphcomm dup() throws MPIException {
        return duplicateInto(new Graphcomm(graph()));
    }

    @Override
    public Graphcomm clone() {
        return dup();
    }

    /** {@return a copy of the graph} */
    public GraphParms Get() throws MPIException {
        return getDims();
    }

    /**
     * {@return the neighbours of a rank}
     *
     * @param rank the rank
     */
    public int[] Neighbours(int rank) throws MPIException {
        return getNeighbors(rank);
    }

    /**
     * {@return what {@link #map} gives}
     *
     * @param index where each rank's neighbours end in {@code edges}
     * @param edges the neighbours of each rank in turn
     */
    public int Map(int[] index, int[] edges) throws MPIException {
        return map(index, edges);
    }
}
