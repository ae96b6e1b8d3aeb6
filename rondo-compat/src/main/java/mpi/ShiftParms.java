package mpi;

/**
 * The partners of a rank in a shift along a grid. A plain value that the caller owns, with no guard against other
 * threads.
 */
public final class ShiftParms {
    /** The rank to receive from. */
    public int rank_source;

    /** The rank to send to. */
    public int rank_dest;

    ShiftParms(int source, int dest) {
        rank_source = source;
        rank_dest = dest;
    }

    /** {@return the rank to receive from} */
    public int getRankSource() {
        return rank_source;
    }

    /** {@return the rank to send to} */
    public int getRankDest() {
        return rank_dest;
    }
}
