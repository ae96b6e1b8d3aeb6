package mpi;

import java.util.Arrays;

/** The graph of a {@link GraphComm}. A plain value that the caller owns, with no guard against other threads. */
public final class GraphParms {
    /** Where each rank's neighbours end in {@link #edges}. */
    public int[] index = {};

    /** The neighbours of each rank in turn. */
    public int[] edges = {};

    /** Makes an empty graph. */
    public GraphParms() {}

    static GraphParms checked(int[] index, int[] edges) {
        int end = 0;
        for (int next : index) {
            if (next < end)
                throw new MPIException(MPI.ERR_ARG, "The index of a graph must never fall, nor be negative");
            end = next;
        }
        MPIException.checkLength("edges", edges.length, end);
        GraphParms graph = new GraphParms();
        graph.index = index.clone();
        graph.edges = Arrays.copyOf(edges, end);
        for (int rank : graph.edges) check(index.length, rank);
        return graph;
    }

    static void check(int ranks, int rank) {
        if (rank < 0 || rank >= ranks) {
            throw new MPIException(MPI.ERR_RANK, "A graph of " + ranks + " ranks has no rank " + rank);
        }
    }

    int[] neighbors(int rank) {
        check(index.length, rank);
        return Arrays.copyOfRange(edges, rank == 0 ? 0 : index[rank - 1], index[rank]);
    }

    /** {@return the number of ranks} */
    public int getIndexCount() {
        return index.length;
    }

    /**
     * {@return an entry of {@link #index}}
     *
     * @param i which one, from 0
     */
    public int getIndex(int i) {
        return index[i];
    }

    /** {@return the number of edges} */
    public int getEdgeCount() {
        return edges.length;
    }

    /**
     * {@return an entry of {@link #edges}}
     *
     * @param i which one, from 0
     */
    public int getEdge(int i) {
        return edges[i];
    }
}
