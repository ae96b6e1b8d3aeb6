package org.rondo.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.rondo.linalg.DistributedTest.assertChanges;
import static org.rondo.linalg.DistributedTest.spread;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiPredicate;
import java.util.function.DoubleSupplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.rondo.Partition;
import org.rondo.Rondo;
import org.rondo.Team;

@Tag("kernels")
@ParameterizedClass
@MethodSource("teamSizes")
class SparseTest {
    private record Entry(int row, int column, double value) {}

    private final SplittableRandom random = new SplittableRandom(2);
    private final int ranks;

    SparseTest(int ranks) {
        this.ranks = ranks;
    }

    /** The runs at other vector widths repeat the arithmetic, not the communication, so they name one size. */
    static List<Integer> teamSizes() {
        Integer only = Integer.getInteger("rondo.test.ranks");
        return only == null ? List.of(1, 2, 3, 7) : List.of(only);
    }

    /** The entries are dealt out backwards, mostly to ranks that do not own them. */
    private static DistributedSparseMatrix build(Team team, int rows, int columns, List<Entry> entries) {
        DistributedSparseMatrix.Builder builder = DistributedSparseMatrix.builder(team, rows, columns);
        for (int i = entries.size() - 1 - team.rank(); i >= 0; i -= team.size()) {
            builder.add(
                    entries.get(i).row(),
                    entries.get(i).column(),
                    entries.get(i).value());
        }
        return builder.build();
    }

    private static List<Entry> localEntries(DistributedSparseMatrix a) {
        List<Entry> entries = new ArrayList<>();
        a.forEachLocal((row, column, value) -> entries.add(new Entry(row, column, value)));
        entries.sort(Comparator.comparingInt(Entry::row).thenComparingInt(Entry::column));
        assertThat(entries).hasSize(a.localEntries());
        return entries;
    }

    /** Products must have the very bits of a plain loop over each row, also beside an infinity in x. */
    private void assertBehaves(int rows, int columns, BiPredicate<Integer, Integer> pattern) {
        assertBehaves(rows, columns, pattern, () -> random.nextDouble(-1, 1));
        assertBehaves(rows, columns, pattern, () -> random.nextInt(100) == 0 ? 0 : 0.1);
    }

    private void assertBehaves(int rows, int columns, BiPredicate<Integer, Integer> pattern, DoubleSupplier values) {
        double[] x = random.doubles(columns, -1, 1).toArray();
        if (columns > 20) x[random.nextInt(columns)] = Double.POSITIVE_INFINITY;
        double[] product = new double[rows];
        double[] diagonal = new double[rows];
        List<Entry> entries = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                if (!pattern.test(row, column)) continue;
                double value = values.getAsDouble();
                entries.add(new Entry(row, column, value));
                product[row] += value * x[column];
                if (row == column) diagonal[row] = value;
            }
        }
        double[] added = diagonal.clone();
        Vectors.addScaled(added, 3, product);
        Rondo.threads(ranks).strict().run(team -> {
            DistributedSparseMatrix a = build(team, rows, columns, entries);
            DistributedVector operand = spread(team, x);
            assertArrayEquals(diagonal, a.diagonal().allGather());
            assertChanges(a.diagonal(), y -> y.setProduct(a, operand), product);
            assertChanges(a.diagonal(), y -> y.addProduct(3, a, operand), added);
            if (rows == columns) assertChanges(operand, y -> y.setProduct(a, y), product);
            Partition owners = a.partition();
            assertThat(localEntries(a))
                    .isEqualTo(entries.stream()
                            .filter(entry -> owners.owner(entry.row()) == team.rank())
                            .toList());
        });
    }

    @Test
    void randomPatternsOfEveryShape() {
        for (int[] shape : new int[][] {{0, 0}, {0, 3}, {3, 0}, {1, 1}, {2, 2}, {3, 40}, {2100, 9}, {90, 90}}) {
            assertBehaves(shape[0], shape[1], (_, _) -> random.nextInt(4) == 0);
        }
    }

    @Test
    void stencilsWithRunsOfEveryLength() {
        for (int side : new int[] {3, 10, 11, 19}) {
            assertBehaves(
                    side * side,
                    side * side,
                    (row, column) -> Math.abs(row - column) == side
                            || (Math.abs(row - column) <= 1 && row / side == column / side));
        }
    }

    @Test
    void rowsThatShareMostOfTheirColumns() {
        assertBehaves(90, 90, (row, column) -> Math.abs(row / 6 - column / 6) % 5 <= 1 && random.nextInt(5) > 0);
    }

    @Test
    void emptyRowsDenseRowsAndOneWayTraffic() {
        assertBehaves(70, 70, (_, _) -> false);
        assertBehaves(70, 70, (row, column) -> row == 0 || column == 0 || row.equals(column));
        assertBehaves(70, 70, (row, column) -> column == row + 40);
    }

    @Test
    void repeatedEntriesAddUpWithinAndAcrossRanks() {
        Rondo.threads(ranks).run(team -> {
            DistributedSparseMatrix.Builder builder = DistributedSparseMatrix.builder(team, 1, 2);
            builder.add(0, 1, 1);
            builder.add(0, 0, 5);
            builder.add(0, 1, 2);
            assertThatIndexOutOfBoundsException().isThrownBy(() -> builder.add(1, 0, 1));
            assertThatIndexOutOfBoundsException().isThrownBy(() -> builder.add(0, -1, 1));
            List<Entry> expected = List.of(new Entry(0, 0, 5 * ranks), new Entry(0, 1, 3 * ranks));
            assertThat(localEntries(builder.build())).isEqualTo(team.rank() == 0 ? expected : List.of());
            assertThatIllegalStateException().isThrownBy(builder::build);
        });
    }

    @Test
    void symmetryIsJudgedAcrossRanks() {
        Rondo.threads(ranks).run(team -> {
            Entry upper = new Entry(0, 8, 2);
            assertThat(build(team, 9, 9, List.of(upper, new Entry(8, 0, 2))).isSymmetric(0))
                    .isTrue();
            assertThat(build(team, 9, 9, List.of(upper)).isSymmetric(0.9)).isFalse();
            DistributedSparseMatrix nearly = build(team, 9, 9, List.of(upper, new Entry(8, 0, 1.999)));
            assertThat(nearly.isSymmetric(1e-3)).isTrue();
            assertThat(nearly.isSymmetric(1e-4)).isFalse();
            assertThat(build(team, 9, 9, List.of(new Entry(4, 4, Double.NaN))).isSymmetric(1))
                    .isFalse();
            assertThat(build(team, 2, 3, List.of()).isSymmetric(1)).isFalse();
        });
    }
}
