package org.rondo.tests.contract;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import org.rondo.*;
import org.rondo.linalg.*;
import org.rondo.linalg.factor.LeastSquares;
import org.rondo.linalg.solve.*;

/** One case of each way in which the solvers talk. Their arithmetic has its tests on threads. */
public final class SolverChecks {
    private SolverChecks() {}

    private static DistributedSparseMatrix chain(Team team, int size) {
        var a = DistributedSparseMatrix.builder(team, size, size);
        for (int row = team.rank(); row < size; row += team.size()) {
            for (int column = Math.max(0, row - 1); column < Math.min(size, row + 2); column++)
                a.add(row, column, row == column ? 2 : -1);
        }
        return a.build();
    }

    public static void eachMethodFindsTheParabola(Team team) {
        int size = 900;
        var a = chain(team, size);
        var b = DistributedVector.zeros(team, size);
        b.fill(2);
        double[] parabola = new double[size];
        Arrays.setAll(parabola, i -> (i + 1.0) * (size - i));
        LinearOperator multigrid = Preconditioners.multigrid(a);
        for (Solver solver : List.of(Solver.cg(a).exact(), Solver.gmres(a), Solver.biCgStab(a))) {
            var x = DistributedVector.zeros(team, size);
            assertTrue(solver.preconditioner(multigrid).solve(x, b).iterations() < 15);
            assertArrayEquals(parabola, x.allGather(), 0.01);
        }
        var failure = assertThrows(
                ConvergenceException.class, () -> Solver.cg(a).maxIterations(2).solve(b.copy(), b));
        assertEquals(ConvergenceException.Reason.ITERATION_LIMIT, failure.reason());
    }

    public static void theSquareOfAMatrixHasTheSquaresOfItsEigenvalues(Team team) {
        var a = chain(team, 8);
        try (Eigenpairs pairs = EigenSolver.symmetric(DistributedSparseMatrix.productOf(a.transposedCopy(), a))
                .largest(1)) {
            assertEquals(Math.pow(2 + 2 * Math.cos(Math.PI / 9), 2), pairs.values()[0], 1e-12);
        }
    }

    public static void aLineIsFittedThroughAllRanksPoints(Team team) {
        var a = DistributedMatrix.zeros(team, 5, 2);
        var b = DistributedVector.zeros(team, 5);
        a.scatter(DoubleMatrix.wrap(new double[] {1, -2, 1, -1, 1, 0, 1, 1, 1, 2}, 5, 2), 0);
        b.scatter(new double[] {0, 1, 1, 3, 5}, 0);
        assertArrayEquals(new double[] {2, 1.2}, LeastSquares.of(a, b).solution(), 1e-14);
    }
}
