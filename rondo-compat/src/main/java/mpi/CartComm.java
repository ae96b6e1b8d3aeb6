package mpi;

import java.util.Arrays;

/** A communicator whose ranks form a grid, in Open MPI's dialect. Threads may share it as any {@link Comm}. */
public sealed class CartComm extends Intracomm permits Cartcomm {
    final Lattice lattice;

    CartComm(Lattice lattice) {
        this.lattice = lattice;
    }

    /** An unbound communicator of the same dialect. */
    CartComm blank(Lattice shape) {
        return new CartComm(shape);
    }

    @Override
    final Links links() {
        int[] ranks = new int[2 * lattice.dimensions()];
        Arrays.setAll(ranks, i -> lattice.neighbor(getRank(), i / 2, i % 2 == 0 ? -1 : 1));
        return new Links(ranks, ranks, true);
    }

    @Override
    public final CartComm dup() throws MPIException {
        return duplicateInto(blank(lattice));
    }

    @Override
    public final CartComm iDup() throws MPIException {
        return (CartComm) super.iDup();
    }

    @Override
    public CartComm clone() {
        return dup();
    }

    @Override
    public final CartComm dupWithInfo(Info info) throws MPIException {
        return (CartComm) super.dupWithInfo(info);
    }

    @Override
    public final int getTopology() throws MPIException {
        return MPI.CART;
    }

    /** {@return the grid's shape, and this rank's place in it} */
    public final CartParms getTopo() throws MPIException {
        return lattice.describe(getRank());
    }

    /**
     * {@return the rank at some coordinates, which wrap where the grid does}
     *
     * @param coords the coordinates
     */
    public final int getRank(int[] coords) throws MPIException {
        return callLocally(() -> lattice.rank(coords));
    }

    /**
     * {@return the coordinates of a rank}
     *
     * @param rank the rank
     */
    public final int[] getCoords(int rank) throws MPIException {
        return callLocally(() -> lattice.coordinates(rank));
    }

    /**
     * {@return the ranks so far behind and ahead of this one; {@link MPI#PROC_NULL} beyond an edge}
     *
     * @param direction the dimension
     * @param disp the distance
     */
    public final ShiftParms shift(int direction, int disp) throws MPIException {
        return callLocally(() -> new ShiftParms(
                lattice.neighbor(getRank(), direction, -(long) disp), lattice.neighbor(getRank(), direction, disp)));
    }

    /**
     * {@return the grid of the kept dimensions that holds this rank} Collective and blocking.
     *
     * @param remainDims whether each dimension is kept
     */
    public final CartComm sub(boolean[] remainDims) throws MPIException {
        return call(() -> adopt(blank(lattice.keeping(remainDims)), divide(lattice.corner(getRank(), remainDims), 0)));
    }

    /**
     * {@return the rank that this one would have in another grid, or {@link MPI#UNDEFINED}}
     *
     * @param dims the length of each dimension
     * @param periods whether each dimension wraps
     */
    public final int map(int[] dims, boolean[] periods) throws MPIException {
        return callLocally(() -> rankAmongFirst(new Lattice(dims, periods).size()));
    }

    /**
     * Replaces each 0 among the dimensions, so that they make a grid of so many ranks that is as square as can be.
     *
     * @param nodes the number of ranks
     * @param dims the length of each dimension
     */
    public static void createDims(int nodes, int[] dims) throws MPIException {
        Lattice.balance(nodes, dims);
    }
}
