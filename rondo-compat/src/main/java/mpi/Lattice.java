package mpi;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The arithmetic of a Cartesian topology, in which the last coordinate varies fastest. */
final class Lattice {
    private final int[] dims;
    private final boolean[] periods;
    private final int size;

    Lattice(int[] dims, boolean[] periods) {
        MPIException.checkLength("periods", periods.length, dims.length);
        this.dims = dims.clone();
        this.periods = Arrays.copyOf(periods, dims.length);
        long product = 1;
        for (int length : dims) {
            product *= length;
            if (length < 1 || product > Integer.MAX_VALUE) {
                throw new MPIException(MPI.ERR_DIMS, "No grid has the dimensions " + Arrays.toString(dims));
            }
        }
        this.size = (int) product;
    }

    int size() {
        return size;
    }

    int dimensions() {
        return dims.length;
    }

    CartParms describe(int rank) {
        return new CartParms(dims.clone(), periods.clone(), coordinates(rank));
    }

    int[] coordinates(int rank) {
        if (rank < 0 || rank >= size) {
            throw new MPIException(MPI.ERR_RANK, "A grid of " + size + " ranks has no rank " + rank);
        }
        int[] coordinates = new int[dims.length];
        for (int d = dims.length - 1, rest = rank; d >= 0; rest /= dims[d--]) coordinates[d] = rest % dims[d];
        return coordinates;
    }

    int rank(int[] coordinates) {
        MPIException.checkLength("coordinates", coordinates.length, dims.length);
        int rank = 0;
        for (int d = 0; d < dims.length; d++) {
            if (isOutside(d, coordinates[d])) {
                throw new MPIException(
                        MPI.ERR_ARG, Arrays.toString(coordinates) + " is outside the grid " + Arrays.toString(dims));
            }
            rank = rank * dims[d] + Math.floorMod(coordinates[d], dims[d]);
        }
        return rank;
    }

    private boolean isOutside(int dimension, long coordinate) {
        return !periods[dimension] && (coordinate < 0 || coordinate >= dims[dimension]);
    }

    int neighbor(int rank, int dimension, long distance) {
        if (dimension < 0 || dimension >= dims.length) {
            throw new MPIException(
                    MPI.ERR_DIMS, "A grid of " + dims.length + " dimensions has none numbered " + dimension);
        }
        int[] coordinates = coordinates(rank);
        long moved = coordinates[dimension] + distance;
        if (isOutside(dimension, moved)) return MPI.PROC_NULL;
        coordinates[dimension] = Math.floorMod(moved, dims[dimension]);
        return rank(coordinates);
    }

    Lattice keeping(boolean[] kept) {
        MPIException.checkLength("dimensions to keep", kept.length, dims.length);
        int[] chosen = IntStream.range(0, dims.length).filter(d -> kept[d]).toArray();
        boolean[] wraps = new boolean[chosen.length];
        for (int i = 0; i < chosen.length; i++) wraps[i] = periods[chosen[i]];
        return new Lattice(Arrays.stream(chosen).map(d -> dims[d]).toArray(), wraps);
    }

    /** The first rank of the sub-grid that holds a rank. */
    int corner(int rank, boolean[] kept) {
        int[] coordinates = coordinates(rank);
        Arrays.setAll(coordinates, d -> kept[d] ? 0 : coordinates[d]);
        return rank(coordinates);
    }

    /** Replaces each 0 by a length, in falling order and as evenly as can be, so that the product is {@code ranks}. */
    static void balance(int ranks, int[] dims) {
        int rest = ranks;
        for (int length : dims) {
            if (length < 0 || (length > 0 && rest % length != 0)) rest = 0;
            else if (length > 0) rest /= length;
        }
        int[] open = IntStream.range(0, dims.length).filter(d -> dims[d] == 0).toArray();
        int[] factors = new int[open.length];
        if (rest < 1 || !factor(rest, rest, factors, 0)) {
            throw new MPIException(MPI.ERR_DIMS, ranks + " ranks cannot fill a grid of " + Arrays.toString(dims));
        }
        for (int i = 0; i < open.length; i++) dims[open[i]] = factors[i];
    }

    /** Each factor is the least that the later, no greater ones can complete. */
    private static boolean factor(int product, int limit, int[] factors, int at) {
        if (product == 1) Arrays.fill(factors, at, factors.length, 1);
        if (product == 1 || at == factors.length) return product == 1;
        int least = Math.max(2, (int) Math.pow(product, 1.0 / (factors.length - at)));
        for (long factor = least; factor <= Math.min(limit, product); factor++) {
            factors[at] = (int) factor;
            if (product % factor == 0 && factor(product / factors[at], factors[at], factors, at + 1)) return true;
        }
        return false;
    }
}
