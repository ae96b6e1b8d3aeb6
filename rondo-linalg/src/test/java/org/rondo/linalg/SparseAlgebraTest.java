package org.rondo.linalg;

import static org.assertj.core.api.Assertions.*;

import java.util.*;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rondo.*;

/** Rows, new values, transposes and products, on partitions of all kinds, beside plain loops on whole arrays. */
class SparseAlgebraTest {
    /** Bands, blocks and scattered entries, so that every form of storage occurs. 0 stands for no entry. */
    private static double[][] randomMatrix(SplittableRandom random, int rows, int columns) {
        double[][] a = new double[rows][columns];
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < columns; j++) {
                boolean present = i < rows / 3
                        ? Math.abs(i - j) < 2
                        : i < rows / 2 ? j % 5 < 2 && random.nextInt(9) > 0 : random.nextInt(12) == 0;
                if (present) a[i][j] = random.nextDouble(0.5, 2);
            }
        }
        return a;
    }

    private static Partition randomPartition(SplittableRandom random, int total, int ranks) {
        long[] counts = new long[ranks];
        for (int left = total, part; left > 0; left -= part) {
            part = random.nextInt(left) + 1;
            counts[random.nextInt(ranks)] += part;
        }
        return Partition.of(counts);
    }

    private static void give(Team team, double[][] a, DistributedSparseMatrix.EntryConsumer add) {
        for (int i = team.rank(); i < a.length; i += team.size()) {
            for (int j = 0; j < a[i].length; j++) if (a[i][j] != 0) add.accept(i, j, a[i][j]);
        }
    }

    private static DistributedSparseMatrix build(Team team, double[][] a, Partition rows, Partition columns) {
        var builder = DistributedSparseMatrix.builder(team, rows, columns);
        give(team, a, builder::add);
        return builder.build();
    }

    private static double[][] product(double[][] a, double[][] b) {
        double[][] c = new double[a.length][b[0].length];
        for (int i = 0; i < a.length; i++) {
            for (int k = 0; k < b.length; k++) for (int j = 0; j < c[i].length; j++) c[i][j] += a[i][k] * b[k][j];
        }
        return c;
    }

    private static double[][] transpose(double[][] a) {
        double[][] t = new double[a[0].length][a.length];
        for (int i = 0; i < a.length; i++) for (int j = 0; j < t.length; j++) t[j][i] = a[i][j];
        return t;
    }

    private static void assertHolds(DistributedSparseMatrix a, double[][] expected) {
        CompressedSparseRows own = a.localRows();
        int first = (int) a.partition().start(a.team().rank());
        assertThat((long) own.rows()).isEqualTo(a.partition().count(a.team().rank()));
        for (int i = 0; i < own.rows(); i++) {
            int row = first + i;
            double[] got = new double[a.columns()];
            Arrays.setAll(got, j -> a.get(row, j));
            assertThat(got).containsExactly(expected[row]);
            int[] at = {own.rowStarts()[i]};
            a.forEachInRow(
                    row,
                    (r, column, value) -> assertThat(List.of(r, column, value))
                            .containsExactly(row, own.columnIndexes()[at[0]], own.values()[at[0]++]));
            assertThat(at[0]).isEqualTo(own.rowStarts()[i + 1]);
            assertThat(Arrays.copyOfRange(own.columnIndexes(), own.rowStarts()[i], at[0]))
                    .isSorted()
                    .doesNotHaveDuplicates();
        }
    }

    private static void assertTransposedProduct(DistributedSparseMatrix a, double[][] whole) {
        double[] factors = new SplittableRandom(1).doubles(a.rows()).toArray();
        DistributedVector x = DistributedVector.zeros(a.team(), a.partition());
        DistributedVector y = DistributedVector.zeros(a.team(), a.columnPartition());
        x.scatter(factors, 0);
        y.setTransposedProduct(a, x);
        assertThat(y.allGather()).containsExactly(product(new double[][] {factors}, whole)[0]);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 7})
    void resultsHaveTheBitsOfPlainLoops(int ranks) {
        Rondo.threads(ranks).run(team -> {
            SplittableRandom random = new SplittableRandom(ranks);
            for (int[] sides : new int[][] {{1, 1, 1}, {70, 45, 30}, {20, 80, 90}}) {
                Partition[] parts = Arrays.stream(sides)
                        .mapToObj(side -> randomPartition(random, side, ranks))
                        .toArray(Partition[]::new);
                double[][] left = randomMatrix(random, sides[0], sides[1]);
                double[][] right = randomMatrix(random, sides[1], sides[2]);
                var a = build(team, left, parts[0], parts[1]);
                assertHolds(a, left);
                assertHolds(a.transposedCopy(), transpose(left));
                assertHolds(
                        DistributedSparseMatrix.productOf(a, build(team, right, parts[1], parts[2])),
                        product(left, right));
                assertTransposedProduct(a, left);

                for (double[] row : left) Arrays.setAll(row, j -> row[j] * random.nextInt(3));
                a.setValues(add -> give(team, left, add));
                assertHolds(a, left);
                assertTransposedProduct(a, left);
            }
        });
    }

    @Test
    void whatDoesNotFitIsRefusedOnEveryRankAndChangesNothing() {
        Rondo.threads(2).run(team -> {
            double[][] whole = {{1, 0, 0}, {0, 2, 0}, {0, 4, 3}};
            Partition uneven = Partition.of(1, 2);
            var a = build(team, whole, uneven, uneven);
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> a.setValues(add -> add.accept(2, 0, 1)))
                    .withMessageContaining("no entry at row 2, column 0");
            assertHolds(a, whole);
            assertThatIndexOutOfBoundsException()
                    .isThrownBy(() -> a.get(1 - team.rank(), 0))
                    .withMessageContaining("belongs to rank");

            DistributedVector even = DistributedVector.zeros(team, 3);
            DistributedVector x = a.diagonal();
            DistributedMatrix dense = DistributedMatrix.zeros(team, 3, 3);
            var evenMatrix = DistributedSparseMatrix.builder(team, 3, 3).build();
            for (Runnable call : List.<Runnable>of(
                    () -> even.dot(x),
                    () -> even.copyFrom(x),
                    () -> even.setProduct(a, x),
                    () -> x.setProduct(a, even),
                    () -> x.addProduct(1, a, even),
                    () -> x.setTransposedProduct(a, even),
                    () -> x.setProduct(dense, even),
                    () -> x.addProduct(1, dense, even),
                    () -> even.setTransposedProduct(dense, x),
                    () -> DistributedSparseMatrix.productOf(a, evenMatrix))) {
                assertThatIllegalArgumentException()
                        .isThrownBy(call::run)
                        .withMessageContaining("different partitions");
            }
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> DistributedVector.zeros(team, Partition.of(team.rank(), 3L - team.rank())))
                    .withMessageContaining("disagree on who owns what");
            assertThatIllegalArgumentException().isThrownBy(() -> DistributedVector.zeros(team, Partition.of(3)));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> DistributedVector.zeros(team, Partition.of(1, Integer.MAX_VALUE)));
        });
    }
}
