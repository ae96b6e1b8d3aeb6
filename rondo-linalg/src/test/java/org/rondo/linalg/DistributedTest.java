package org.rondo.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.rondo.RankProgram;
import org.rondo.Request;
import org.rondo.Rondo;
import org.rondo.Span;
import org.rondo.Team;

/** Dense vectors and matrices over a team, against the same operations on one rank. */
@ParameterizedClass
@ValueSource(ints = {1, 2, 3, 4, 7})
class DistributedTest {
    private static final int[] SIZES = {0, 1, 2, 5, 38};

    private final int ranks;

    DistributedTest(int ranks) {
        this.ranks = ranks;
    }

    private void run(RankProgram program) {
        Rondo.threads(ranks).strict().run(program);
    }

    static DistributedVector spread(Team team, double... whole) {
        DistributedVector vector = DistributedVector.zeros(team, whole.length);
        int root = team.size() - 1;
        vector.scatter(team.rank() == root ? whole : null, root);
        return vector;
    }

    private static DistributedMatrix spread(Team team, DoubleMatrix whole) {
        DistributedMatrix matrix = DistributedMatrix.zeros(team, whole.rows(), whole.columns());
        matrix.scatter(team.rank() == 0 ? whole : null, 0);
        return matrix;
    }

    private static DoubleMatrix matrix(SplittableRandom random, int rows, int columns) {
        return DoubleMatrix.wrap(Precision.integers(random, rows * columns), rows, columns);
    }

    private static void assertHolds(Team team, DoubleMatrix expected, DistributedMatrix actual) {
        DoubleMatrix whole =
                DoubleMatrix.zeros(expected.columns(), expected.rows()).transposed();
        int root = team.size() / 2;
        actual.gather(team.rank() == root ? whole : null, root);
        if (team.rank() == root) assertArrayEquals(expected.toArray(), whole.toArray(), 0.0);
    }

    @Test
    void reductionsSeeEveryRanksPart() {
        run(team -> {
            SplittableRandom random = new SplittableRandom(1);
            for (int n : SIZES) {
                double[] x = Precision.integers(random, n);
                double[] y = Precision.integers(random, n);
                DistributedVector vector = spread(team, x);
                assertEquals(Vectors.dot(x, y), vector.dot(spread(team, y)));
                assertEquals(Vectors.norm(x), vector.norm());
                assertEquals(Vectors.norm1(x), vector.norm1());
                assertEquals(Vectors.normMax(x), vector.normMax());
                assertEquals(Vectors.sum(x), vector.sum());
                assertEquals(Vectors.min(x), vector.min());
                assertEquals(Vectors.max(x), vector.max());
                double[] gathered = new double[n];
                vector.gather(team.rank() == 0 ? gathered : null, 0);
                if (team.rank() == 0) assertArrayEquals(x, gathered);
            }
            assertEquals(0x5p1000, spread(team, 0x3p1000, 0, -0x4p1000).norm());
            assertEquals(0x5p-1070, spread(team, 0x3p-1070, 0, -0x4p-1070).norm());
            assertEquals(Double.NaN, spread(team, 1, 2, Double.NaN).norm());
        });
    }

    @Test
    void exactDotIsRoundedOnceOverAllRanks() {
        SplittableRandom random = new SplittableRandom(2);
        double[] x = random.doubles(301, -1, 1).toArray();
        double[] y = random.doubles(301, -1, 1).toArray();
        x[0] = y[0] = x[300] = 1e300;
        y[300] = -1e300;
        double expected = ExactDotTest.model(x, y, 0, 301);
        run(team -> {
            assertEquals(expected, spread(team, x).exactDot(spread(team, y)));
            DistributedVector infinities = spread(team, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);
            assertEquals(Double.NaN, infinities.exactDot(spread(team, 1, 1)));
        });
    }

    @Test
    void elementWiseMethodsChangeOnlyTheReceiver() {
        run(team -> {
            DistributedVector x = spread(team, 2, 4, 8);
            DistributedVector y = spread(team, 1, -2, 16);
            assertChanges(x, z -> z.fill(7), 7, 7, 7);
            assertChanges(x, z -> z.copyFrom(y), 1, -2, 16);
            assertChanges(x, z -> z.scale(3), 6, 12, 24);
            assertChanges(x, z -> z.addScaled(3, y), 5, -2, 56);
            assertChanges(x, z -> z.scaleAndAdd(3, y), 7, 10, 40);
            assertChanges(x, z -> z.setSum(z, y), 3, 2, 24);
            assertChanges(x, z -> z.setDifference(y, z), -1, -6, 8);
            assertChanges(x, z -> z.setProduct(x, y), 2, -8, 128);
            assertChanges(x, z -> z.setQuotient(x, y), 2, -2, 0.5);
            assertArrayEquals(new double[] {2, 4, 8}, x.allGather());
        });
    }

    static void assertChanges(DistributedVector start, Consumer<DistributedVector> change, double... expected) {
        try (DistributedVector vector = start.copy()) {
            change.accept(vector);
            assertArrayEquals(expected, vector.allGather(), 0.0);
        }
    }

    @Test
    void matrixTimesVectorAndItsTranspose() {
        run(team -> {
            SplittableRandom random = new SplittableRandom(3);
            for (int rows : SIZES) {
                for (int columns : SIZES) {
                    DoubleMatrix a = matrix(random, rows, columns);
                    double[] x = Precision.integers(random, columns);
                    double[] y = new double[rows];
                    double[] z = new double[columns];
                    Vectors.setProduct(y, a, x);
                    Vectors.setProduct(z, a.transposed(), y);
                    double[] tripled = Arrays.stream(y).map(value -> 3 * value).toArray();
                    try (DistributedMatrix matrix = spread(team, a);
                            DistributedVector across = spread(team, x);
                            DistributedVector down = spread(team, y)) {
                        assertChanges(down, v -> v.setProduct(matrix, across), y);
                        assertChanges(down, v -> v.addProduct(2, matrix, across), tripled);
                        assertChanges(across, v -> v.setTransposedProduct(matrix, down), z);
                        if (rows == columns) assertChanges(across, v -> v.setProduct(matrix, v), y);
                    }
                }
            }
        });
    }

    @Test
    void theRingProductMatchesTheLocalOne() {
        // Among them: fewer rows than ranks, and so many that a rank's share of B goes round in several panels.
        int[][] shapes = {{0, 3, 2}, {3, 0, 2}, {3, 2, 0}, {1, 1, 1}, {2, 3, 5}, {19, 23, 17}, {5, 1025 * ranks + 1, 3}
        };
        run(team -> {
            SplittableRandom random = new SplittableRandom(4);
            for (int[] shape : shapes) {
                DoubleMatrix a = matrix(random, shape[0], shape[1]);
                DoubleMatrix b = matrix(random, shape[1], shape[2]);
                DoubleMatrix c = matrix(random, shape[0], shape[2]);
                DistributedMatrix result = spread(team, c);
                result.addProduct(-2, spread(team, a), spread(team, b));
                c.addProduct(-2, a, b);
                assertHolds(team, c, result);
                result.setProduct(spread(team, a), spread(team, b));
                c.setProduct(a, b);
                assertHolds(team, c, result);
            }
            DoubleMatrix square = matrix(random, 9, 9);
            DistributedMatrix squared = spread(team, square).copy();
            squared.setProduct(squared, squared);
            square.setProduct(square, square);
            assertHolds(team, square, squared);
            // One result takes products of other depths, and nothing that it held before shows through.
            for (int depth : new int[] {40, 1, 0, 23}) {
                DoubleMatrix a = matrix(random, 9, depth);
                DoubleMatrix b = matrix(random, depth, 9);
                squared.local().fill(Double.NaN);
                squared.setProduct(spread(team, a), spread(team, b));
                square.setProduct(a, b);
                assertHolds(team, square, squared);
            }
        });
    }

    @Test
    void theUsersWildcardReceiveSeesNoneOfTheTraffic() {
        run(team -> {
            int[] got = new int[1];
            Request receive = team.startReceive(Span.of(got), Team.ANY_SOURCE, Team.ANY_TAG);
            DistributedMatrix a = DistributedMatrix.zeros(team, 9, 9);
            a.setProduct(a, a);
            team.send(Span.of(new int[] {42}), (team.rank() + 1) % ranks);
            receive.await();
            assertThat(got).containsExactly(42);
        });
    }

    @Test
    void misuseIsRefusedBeforeAnythingIsSent() {
        run(team -> {
            DistributedVector three = spread(team, 1, 2, 3);
            DistributedVector four = DistributedVector.zeros(team, 4);
            DistributedMatrix a = DistributedMatrix.zeros(team, 3, 4);
            assertThatIllegalArgumentException().isThrownBy(() -> three.dot(four));
            assertThatIllegalArgumentException().isThrownBy(() -> four.setProduct(a, three));
            assertThatIllegalArgumentException().isThrownBy(() -> a.setProduct(a, a));
            assertThatIllegalArgumentException().isThrownBy(() -> three.gather(new double[4], team.rank()));
            assertThatIllegalArgumentException().isThrownBy(() -> a.scatter(DoubleMatrix.zeros(4, 3), team.rank()));
            assertThatIllegalArgumentException().isThrownBy(() -> DistributedVector.zeros(team, -1));
            if (ranks > 1) {
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> DistributedVector.zeros(team, 10 + team.rank()))
                        .withMessageContaining("disagree");
                DistributedVector mine = DistributedVector.zeros(team.split(team.rank(), 0), 3);
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> three.dot(mine))
                        .withMessageContaining("different teams");
            }
            DistributedVector copy = three.copy();
            three.close();
            three.close();
            assertThatIllegalStateException().isThrownBy(three::sum);
            assertEquals(6, copy.sum());
        });
    }
}
