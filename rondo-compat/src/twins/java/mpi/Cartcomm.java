package mpi;

/** A communicator whose ranks form a grid, in MPJ Express's dialect. Threads may share it as any {@link Comm}. */
public final class Cartcomm extends CartComm {
    Cartcomm(Lattice lattice) {
        super(lattice);
    }

    @Override
    Cartcomm blank(Lattice shape) {
        return new Cartcomm(shape);
    }

    @Override
    public Cartcomm clone() {
        return (Cartcomm) dup();
    }

    /** {@return the grid's shape, and this rank's place in it} */
    public CartParms Get() throws MPIException {
        return getTopo();
    }

    /**
     * {@return the rank at some coordinates, which wrap where the grid does}
     *
     * @param coords the coordinates
     */
    public int Rank(int[] coords) throws MPIException {
        return getRank(coords);
    }

    /**
     * {@return the coordinates of a rank}
     *
     * @param rank the rank
     */
    public int[] Coords(int rank) throws MPIException {
        return getCoords(rank);
    }

    /**
     * {@return what {@link #shift} gives}
     *
     * @param direction the dimension
     * @param disp the distance
     */
    public ShiftParms Shift(int direction, int disp) throws MPIException {
        return shift(direction, disp);
    }

    /**
     * {@return what {@link #sub} gives} Collective and blocking.
     *
     * @param remainDims whether each dimension is kept
     */
    public Cartcomm Sub(boolean[] remainDims) throws MPIException {
        return (Cartcomm) sub(remainDims);
    }

    /**
     * {@return what {@link #map} gives}
     *
     * @param dims the length of each dimension
     * @param periods whether each dimension wraps
     */
    public int Map(int[] dims, boolean[] periods) throws MPIException {
        return map(dims, periods);
    }

    /**
     * As {@link #createDims}.
     *
     * @param nodes the number of ranks
     * @param dims the length of each dimension
     */
    public static void Dims_create(int nodes, int[] dims) throws MPIException {
        createDims(nodes, dims);
    }

    /**
     * {@return the dimensions of a grid of so many ranks that is as square as can be}
     *
     * @param nodes the number of ranks
     * @param dimensions the number of dimensions
     */
    public static int[] Dims_create(int nodes, int dimensions) throws MPIException {
        int[] dims = new int[dimensions];
        createDims(nodes, dims);
        return dims;
    }
}
