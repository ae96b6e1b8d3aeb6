package org.rondo.linalg.solve;

import static org.assertj.core.api.Assertions.*;
import static org.rondo.linalg.solve.Systems.*;

import java.util.*;
import java.util.function.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.*;
import org.junit.jupiter.params.provider.*;
import org.rondo.*;
import org.rondo.linalg.*;
import org.rondo.linalg.solve.ConvergenceException.Reason;

class EigenSolverTest {
    /** The spectrum of a square grid's Laplacian, in which most values are double. */
    private static double[] spectrum(int side, boolean isInsulated) {
        IntToDoubleFunction wave =
                k -> 2 - 2 * Math.cos(isInsulated ? Math.PI * k / side : Math.PI * (k + 1) / (side + 1));
        double[] values = new double[side * side];
        Arrays.setAll(values, i -> wave.applyAsDouble(i / side) + wave.applyAsDouble(i % side));
        Arrays.sort(values);
        return values;
    }

    private static void assertPairs(
            DistributedSparseMatrix a, Eigenpairs pairs, IntToDoubleFunction expected, int count, double unit) {
        assertThat(pairs.values()).hasSize(count);
        for (int i = 0; i < count; i++) {
            assertThat(pairs.values()[i] / unit).isCloseTo(expected.applyAsDouble(i), within(1e-11));
            DistributedVector x = pairs.vectors().get(i);
            DistributedVector r = zeros(a);
            r.setProduct(a, x);
            r.addScaled(-pairs.values()[i], x);
            assertThat(r.norm())
                    .isLessThan(1.01e-8 * Math.abs(pairs.values()[i]) + 1e-13 * unit)
                    .isCloseTo(pairs.absoluteResiduals()[i], within(1e-14 * unit));
            for (int j = 0; j <= i; j++)
                assertThat(x.dot(pairs.vectors().get(j))).isCloseTo(i == j ? 1 : 0, within(1e-12));
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 14, 6, 1", "3, 14, 3, 1e-180", "2, 9, 1, 1e180", "4, 1, 1, 1", "2, 2, 4, 1", "3, 3, 4, 1"})
    void bothEndsOfTheSpectrumComeWithTheirRepeats(int ranks, int side, int count, double unit) {
        double[] values = spectrum(side, false);
        Rondo.threads(ranks).run(team -> {
            var a = grid(team, (_, _, _) -> unit, side, side);
            assertPairs(a, EigenSolver.symmetric(a).smallest(count), i -> values[i], count, unit);
            EigenSolver free = EigenSolver.symmetric((y, x) -> y.setProduct(a, x), zeros(a));
            assertPairs(a, free.largest(count), i -> values[values.length - 1 - i], count, unit);
        });
    }

    @Test
    void multigridSpeedsItUpAndAnEigenvalueMayBeZero() {
        Rondo.threads(2).run(team -> {
            for (boolean isInsulated : new boolean[] {false, true}) {
                double[] values = spectrum(30, isInsulated);
                var a = grid(team, Partition.of(300, 600), EVEN, isInsulated, 30, 30);
                try (Eigenpairs pairs = EigenSolver.symmetric(a)
                        .preconditioner(Preconditioners.multigrid(a))
                        .smallest(3)) {
                    assertPairs(a, pairs, i -> values[i], 3, 1);
                    assertThat(pairs.iterations()).isLessThan(40);
                }
            }
        });
    }

    @Test
    void theIdentityAndZeroNeedNoIteration() {
        Rondo.threads(2).run(team -> {
            DistributedVector model = DistributedVector.zeros(team, 50);
            assertThat(EigenSolver.symmetric(DistributedVector::copyFrom, model)
                            .largest(2)
                            .values())
                    .containsExactly(row(1, 1), within(1e-14));
            assertThat(EigenSolver.symmetric((y, _) -> y.fill(0), model)
                            .smallest(2)
                            .values())
                    .containsExactly(row(0, 0), within(0.0));
        });
    }

    @Test
    void aHugePenaltyExcusesNoWrongValue() {
        Rondo.threads(2).run(team -> {
            var rod = grid(team, EVEN, 40);
            rod.setValues(add -> rod.forEachLocal(
                    (row, column, value) -> add.accept(row, column, row == column && row % 39 == 0 ? 1e20 : value)));
            try (Eigenpairs pairs = EigenSolver.symmetric(rod).maxIterations(60).smallest(1)) {
                assertThat(pairs.values()[0]).isCloseTo(2 - 2 * Math.cos(Math.PI / 39), within(1e-9));
            } catch (ConvergenceException honest) {
                assertThat(honest.residual()).isGreaterThan(1e-8);
            }
            rod.setValues(
                    add -> rod.forEachLocal((row, column, _) -> add.accept(row, column, row == column ? row : 0)));
            assertThat(EigenSolver.symmetric(rod).smallest(2).values()).containsExactly(row(0, 1), within(1e-12));
        });
    }

    @Test
    void failuresAreNamed() {
        Rondo.threads(2).run(team -> {
            var a = grid(team, EVEN, 12, 12);
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> EigenSolver.symmetric(a).smallest(145));
            var windy = grid(team, WINDY, 12, 12);
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> EigenSolver.symmetric(windy).smallest(1))
                    .withMessageContaining("not symmetric");
            Map<Reason, EigenSolver> failing = new HashMap<>(Map.of(
                    Reason.ITERATION_LIMIT, EigenSolver.symmetric(a).maxIterations(2),
                    Reason.NOT_FINITE,
                            EigenSolver.symmetric(a)
                                    .preconditioner((y, _) -> y.fill(team.rank() == 0 ? 1 : Double.NaN)),
                    Reason.STAGNATION, EigenSolver.symmetric(a).preconditioner((y, _) -> y.fill(0))));
            failing.forEach((reason, solver) -> assertThatExceptionOfType(ConvergenceException.class)
                    .isThrownBy(() -> solver.smallest(2))
                    .extracting(ConvergenceException::reason)
                    .isEqualTo(reason));
        });
    }
}
