package mpi;

/**
 * The shape of a grid, and a rank's place in it. A plain value that the caller owns, with no guard against other
 * threads.
 */
public final class CartParms {
    /** The length of each dimension. */
    public int[] dims;

    /** Whether each dimension wraps. */
    public boolean[] periods;

    /** The rank's coordinates. */
    public int[] coords;

    CartParms(int[] dims, boolean[] periods, int[] coords) {
        this.dims = dims;
        this.periods = periods;
        this.coords = coords;
    }

    /** {@return the number of dimensions} */
    public int getDimCount() {
        return dims.length;
    }

    /**
     * {@return the length of a dimension}
     *
     * @param i which one, from 0
     */
    public int getDim(int i) {
        return dims[i];
    }

    /**
     * {@return whether a dimension wraps}
     *
     * @param i which one, from 0
     */
    public boolean getPeriod(int i) {
        return periods[i];
    }

    /**
     * {@return the rank's coordinate in a dimension}
     *
     * @param i which one, from 0
     */
    public int getCoord(int i) {
        return coords[i];
    }
}
