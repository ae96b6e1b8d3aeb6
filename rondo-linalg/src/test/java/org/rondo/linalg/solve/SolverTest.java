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

class SolverTest {
    private static final List<Function<DistributedSparseMatrix, Solver>> METHODS =
            List.of(Solver::cg, Solver::gmres, Solver::biCgStab);

    private static ConvergenceException assertFails(
            Reason reason, Solver solver, DistributedVector x, DistributedVector b) {
        ConvergenceException failure = catchThrowableOfType(ConvergenceException.class, () -> solver.solve(x, b));
        assertThat(failure).isNotNull();
        assertThat(failure.reason()).as(failure.getMessage()).isEqualTo(reason);
        assertThat(b.team().allGatherObjects(failure.getMessage(), Codec.string()))
                .containsOnly(failure.getMessage());
        return failure;
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, -1, 1e-200, 1e200})
    void unitsAndSignDoNotMatter(double unit) {
        Rondo.threads(3).run(team -> {
            var plain = grid(team, EVEN, 9, 8);
            var scaled = grid(team, (_, _, _) -> unit, 9, 8);
            List<BiFunction<Solver, DistributedSparseMatrix, Solver>> preconditioners = List.of(
                    (solver, _) -> solver,
                    (solver, a) -> solver.preconditioner(Preconditioners.jacobi(a)),
                    (solver, a) -> solver.preconditioner(Preconditioners.incomplete(a)),
                    (solver, a) -> solver.preconditioner(Preconditioners.multigrid(a)));
            for (var method : METHODS) {
                for (var with : preconditioners) {
                    assertThat(solve(with.apply(method.apply(scaled), scaled), scaled))
                            .isCloseTo(solve(with.apply(method.apply(plain), plain), plain), within(2));
                }
            }
        });
    }

    @Test
    void aMatrixWithThreeEigenvaluesTakesThreeIterations() {
        Rondo.threads(2).run(team -> {
            var builder = DistributedSparseMatrix.builder(team, 30, 30);
            for (int i = team.rank(); i < 30; i += 2) builder.add(i, i, 1 + i % 3);
            var a = builder.build();
            for (var method : METHODS) assertThat(solve(method.apply(a), a)).isEqualTo(3);
        });
    }

    @Test
    void gmresRestartsAndBiCgStabSolveWhatIsNotSymmetric() {
        Rondo.threads(2).run(team -> {
            var a = grid(team, WINDY, 14, 13);
            assertThat(solve(Solver.gmres(a).restart(4), a))
                    .isGreaterThan(solve(Solver.gmres(a).restart(1000), a));
            solve(Solver.biCgStab(a), a);
            assertThatThrownBy(() -> solve(Solver.cg(a).maxIterations(50), a)).hasMessageContaining("not symmetric");
        });
    }

    @Test
    void exactGivesTheSameBitsForAnyPartition() {
        for (var method : METHODS) {
            Set<List<Object>> results = Collections.synchronizedSet(new HashSet<>());
            for (Partition rows : List.of(Partition.of(132), Partition.even(132, 5), Partition.of(0, 131, 1))) {
                Rondo.threads(rows.ranks()).run(team -> {
                    var a = grid(team, rows, (cell, other, _) -> 1 + Math.abs(Math.sin(cell + other)), false, 12, 11);
                    DistributedVector x = zeros(a);
                    Convergence end = method.apply(a)
                            .preconditioner(Preconditioners.jacobi(a))
                            .exact()
                            .solve(x, inRange(a));
                    results.add(List.of(end, Arrays.toString(x.allGather())));
                });
            }
            assertThat(results).hasSize(1);
        }
    }

    @Test
    void theGuessIsUsedAndTheMonitorSeesEachIteration() {
        Rondo.threads(2).run(team -> {
            var a = grid(team, EVEN, 10, 10);
            for (var method : METHODS) {
                DistributedVector b = inRange(a);
                DistributedVector x = zeros(a);
                List<Double> seen = new ArrayList<>();
                Solver solver = method.apply(a);
                Convergence end = solver.monitor((iteration, residual) -> {
                            assertThat(iteration).isEqualTo(seen.size());
                            seen.add(residual);
                        })
                        .solve(x, b);
                assertThat(seen).hasSize(end.iterations() + 1).startsWith(1.0);
                assertThat(seen.getLast()).isCloseTo(end.residual(), withinPercentage(1));
                assertThat(solver.solve(x, b)).isEqualTo(new Convergence(0, end.residual()));
                assertThat(solver.solve(x, zeros(a))).isEqualTo(new Convergence(0, 0));
                assertThat(x.normMax()).isZero();
            }
        });
    }

    /** Rounding to floats lets a method's own residual fall far below the true one. */
    @Test
    void aMethodThatBelievesItHasConvergedIsNotTakenAtItsWord() {
        Rondo.threads(2).run(team -> {
            var a = grid(team, EVEN, 8, 8);
            LinearOperator coarse = (y, x) -> {
                y.setProduct(a, x);
                Arrays.setAll(y.local(), i -> (float) y.local()[i]);
            };
            for (Solver solver : List.of(Solver.cg(coarse), Solver.gmres(coarse), Solver.biCgStab(coarse))) {
                assertThat(assertFails(Reason.STAGNATION, solver.tolerance(1e-12), zeros(a), random(a, 2))
                                .residual())
                        .isBetween(1e-9, 1e-6);
            }
            assertFails(Reason.STAGNATION, Solver.cg(a).tolerance(0), zeros(a), random(a, 2));
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void eachFailureNamesItsCauseOnEveryRank(int ranks) {
        Rondo.threads(ranks).run(team -> {
            var saddle = dense(team, row(1, 2), row(2, 1));
            assertFails(Reason.INDEFINITE, Solver.cg(saddle), zeros(saddle), vector(saddle, 1, 0));
            var turn = dense(team, row(0, 1), row(-1, 0));
            assertFails(Reason.BREAKDOWN, Solver.biCgStab(turn), zeros(turn), vector(turn, 1, 2));
            assertFails(Reason.STAGNATION, Solver.gmres(turn).restart(1), zeros(turn), vector(turn, 1, 2));
            assertThat(solve(Solver.gmres(turn), turn)).isEqualTo(2);
            var singular = dense(team, row(1, 1), row(1, 1));
            assertFails(Reason.BREAKDOWN, Solver.gmres(singular), zeros(singular), vector(singular, 1, 0));

            var a = grid(team, EVEN, 10, 10);
            DistributedVector signs = random(a, 3);
            assertThat(assertFails(
                            Reason.INDEFINITE,
                            Solver.cg(a).preconditioner((y, x) -> y.setProduct(signs, x)),
                            zeros(a),
                            inRange(a)))
                    .hasMessageContaining("preconditioner is indefinite");
            for (var method : METHODS) {
                DistributedVector x = zeros(a);
                ConvergenceException cut =
                        assertFails(Reason.ITERATION_LIMIT, method.apply(a).maxIterations(5), x, inRange(a));
                assertThat(cut.iterations()).isEqualTo(5);
                assertThat(cut.residual()).isCloseTo(residual(a, x, inRange(a)), within(1e-14));

                LinearOperator spoiled = (y, r) -> {
                    y.copyFrom(r);
                    if (team.rank() == ranks - 1) y.local()[0] = Double.NaN;
                };
                assertFails(Reason.NOT_FINITE, method.apply(a).preconditioner(spoiled), x, inRange(a));
                assertThat(x.normMax()).isFinite();
                DistributedVector b = zeros(a);
                spoiled.apply(b, x);
                assertThat(assertFails(Reason.NOT_FINITE, method.apply(a), x, b))
                        .hasMessageContaining("right-hand side");
            }
        });
    }

    @Test
    void badArgumentsAreRefused() {
        Rondo.threads(2).run(team -> {
            var a = grid(team, EVEN, 6);
            DistributedVector b = inRange(a);
            DistributedVector uneven = DistributedVector.zeros(team, Partition.of(1, 5));
            Solver solver = Solver.cg(a);
            assertThatIllegalArgumentException().isThrownBy(() -> solver.solve(b, b));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> solver.solve(uneven, b))
                    .withMessageContaining("partitions");
            assertThatIllegalArgumentException().isThrownBy(() -> solver.tolerance(Double.NaN));
            assertThatIllegalArgumentException().isThrownBy(() -> solver.maxIterations(-1));
            assertThatIllegalStateException().isThrownBy(() -> solver.restart(5));
            var wide = DistributedSparseMatrix.builder(team, 2, 3).build();
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Solver.gmres(wide))
                    .withMessageContaining("not square");
            solve(solver, a);
        });
    }

    @Test
    void ranksThatChooseDifferentSettingsGetAReport() {
        assertThatThrownBy(() -> Rondo.threads(2).run(team -> {
                    var a = grid(team, EVEN, 20);
                    solve(Solver.cg(a).tolerance(team.rank() == 0 ? 1e-8 : 1e-9), a);
                }))
                .hasMessageContainingAll("Mismatch", "1.0E-8", "1.0E-9");
    }
}
