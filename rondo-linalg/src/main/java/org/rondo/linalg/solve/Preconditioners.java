package org.rondo.linalg.solve;

import org.rondo.Partition;
import org.rondo.linalg.CompressedSparseRows;
import org.rondo.linalg.DistributedSparseMatrix;
import org.rondo.linalg.DistributedVector;
import org.rondo.linalg.Vectors;
import org.rondo.linalg.call.Channel;
import org.rondo.linalg.kernel.CompressedRows;
import org.rondo.linalg.kernel.IncompleteFactors;
import org.rondo.linalg.multigrid.Hierarchy;
import org.rondo.linalg.sparse.RowBlock;

/**
 * Operators that come near the inverse of a sparse matrix. Each is made once, from the values that the matrix has then, and
 * serves any number of solves. Each is symmetric and definite if the matrix is, and may be applied to a vector in place.
 *
 * <p>A matrix that is not square, or a vector that does not fit it, is an {@link IllegalArgumentException}.
 */
public final class Preconditioners {
    private Preconditioners() {}

    /**
     * {@return division by the diagonal} A zero there counts as 1. It does not depend on the partition. Neither making nor
     * applying it is collective, and threads may share it.
     *
     * @param a the matrix
     */
    public static LinearOperator jacobi(DistributedSparseMatrix a) {
        MatrixOperator.checkSquare(a);
        try (DistributedVector diagonal = a.diagonal()) {
            return new Jacobi(a.partition(), diagonal.local());
        }
    }

    /**
     * {@return the incomplete factors, with no fill, of each rank's diagonal block} That is IC(0) for a symmetric block and
     * ILU(0) for any other. A bad pivot is mended, by a shift of the diagonal or a replacement. Neither making nor applying
     * it is collective, and threads may share it.
     *
     * @param a the matrix
     */
    public static LinearOperator incomplete(DistributedSparseMatrix a) {
        MatrixOperator.checkSquare(a);
        int first = (int) a.partition().start(a.team().rank());
        return new Incomplete(a.partition(), new IncompleteFactors(IncompleteFactors.diagonalBlock(rowsOf(a), first)));
    }

    /**
     * {@return one V-cycle of classical algebraic multigrid} It suits diffusion, convection, networks and other matrices
     * whose entries beside the diagonal mostly have the other sign. Making and applying it are collective calls on the matrix,
     * which must stay open.
     *
     * @param a the matrix
     * @throws IllegalArgumentException on every rank, if the diagonal has a zero or a value is not finite
     */
    public static LinearOperator multigrid(DistributedSparseMatrix a) {
        MatrixOperator.checkSquare(a);
        Channel channel = Channel.of(a);
        try (var _ = channel.enter("Preconditioners.multigrid", channel)) {
            return new Multigrid(
                    a.partition(),
                    channel,
                    new Hierarchy(RowBlock.ofGlobal(a.team(), a.partition(), a.partition(), rowsOf(a))));
        }
    }

    private static CompressedRows rowsOf(DistributedSparseMatrix a) {
        CompressedSparseRows rows = a.localRows();
        return new CompressedRows(rows.rowStarts(), rows.columnIndexes(), rows.values());
    }

    private static void checkFits(Partition partition, DistributedVector y, DistributedVector x) {
        Channel.checkSame(partition, y.partition());
        Channel.checkSame(partition, x.partition());
    }

    private static final class Jacobi implements LinearOperator {
        private final Partition partition;
        private final double[] diagonal;

        Jacobi(Partition partition, double[] diagonal) {
            this.partition = partition;
            this.diagonal = diagonal;
            for (int i = 0; i < diagonal.length; i++) {
                if (diagonal[i] == 0) diagonal[i] = 1;
            }
        }

        @Override
        public void apply(DistributedVector y, DistributedVector x) {
            checkFits(partition, y, x);
            Vectors.setQuotient(y.local(), x.local(), diagonal);
        }
    }

    private record Incomplete(Partition partition, IncompleteFactors factors) implements LinearOperator {
        @Override
        public void apply(DistributedVector y, DistributedVector x) {
            checkFits(partition, y, x);
            factors.solve(y.local(), x.local());
        }
    }

    private record Multigrid(Partition partition, Channel channel, Hierarchy levels) implements LinearOperator {
        @Override
        public void apply(DistributedVector y, DistributedVector x) {
            channel.checkAlike(Channel.of(y));
            channel.checkAlike(Channel.of(x));
            checkFits(partition, y, x);
            try (var _ = channel.enter("multigrid.apply", channel, Channel.of(y), Channel.of(x))) {
                levels.cycle(y.local(), x.local());
            }
        }
    }
}
