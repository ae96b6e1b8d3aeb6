package org.rondo.linalg;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.rondo.linalg.Precision.doubles;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.rondo.Span;

@Tag("kernels")
@ParameterizedClass
@EnumSource(Precision.class)
class MatrixTest {
    private static final int[] SIZES = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 15, 16, 17, 31, 32, 33, 67};

    private final SplittableRandom random = new SplittableRandom(6);
    private final Precision precision;

    MatrixTest(Precision precision) {
        this.precision = precision;
    }

    private interface Element {
        double at(int row, int column);
    }

    /** An array under test, and what it held at first. */
    private final class Store {
        final int rows;
        final int columns;
        final double[] before;
        final Object array;

        Store(int rows, int columns) {
            this.rows = rows;
            this.columns = columns;
            before = Precision.integers(random, rows * columns);
            if (before.length > 0 && random.nextInt(4) == 0) {
                before[random.nextInt(before.length)] = random.nextBoolean() ? Double.NaN : Double.POSITIVE_INFINITY;
            }
            array = precision.array(before);
        }
    }

    /** A block of a store, anywhere in it and perhaps transposed, with its own model of the indexing. */
    private final class View {
        final Store store;
        final int rows;
        final int columns;
        final boolean transposed;
        final int top;
        final int left;
        final Object matrix;

        View(Store store, int rows, int columns, boolean transposed) {
            this.store = store;
            this.rows = rows;
            this.columns = columns;
            this.transposed = transposed;
            int height = transposed ? columns : rows;
            int width = transposed ? rows : columns;
            top = random.nextInt(store.rows - height + 1);
            left = random.nextInt(store.columns - width + 1);
            Object whole = precision.wrap(store.array, store.rows, store.columns);
            Object block = precision.call(whole, "block", top, left, height, width);
            matrix = transposed ? precision.call(block, "transposed") : block;
        }

        int index(int row, int column) {
            return (top + (transposed ? column : row)) * store.columns + left + (transposed ? row : column);
        }

        double at(int row, int column) {
            return store.before[index(row, column)];
        }

        double[] elements() {
            return IntStream.range(0, rows * columns)
                    .mapToDouble(i -> at(i / columns, i % columns))
                    .toArray();
        }

        /** Checks the whole array, so that a write outside the view shows. */
        void assertBecame(Element element) {
            double[] expected = store.before.clone();
            for (int i = 0; i < rows * columns; i++) {
                expected[index(i / columns, i % columns)] = element.at(i / columns, i % columns);
            }
            assertArrayEquals(expected, doubles(store.array), 0.0);
        }
    }

    private int size() {
        return SIZES[random.nextInt(SIZES.length)];
    }

    private View view(int rows, int columns) {
        boolean transposed = random.nextBoolean();
        int height = (transposed ? columns : rows) + random.nextInt(3);
        int width = (transposed ? rows : columns) + random.nextInt(3);
        return new View(new Store(height, width), rows, columns, transposed);
    }

    private static double product(View a, View b, int row, int column) {
        double sum = 0;
        for (int k = 0; k < a.columns; k++) sum += a.at(row, k) * b.at(k, column);
        return sum;
    }

    private void assertMultiplies(View c, View a, View b) {
        if (random.nextBoolean()) {
            precision.call(c.matrix, "setProduct", a.matrix, b.matrix);
            c.assertBecame((row, column) -> product(a, b, row, column));
        } else {
            precision.call(c.matrix, "addProduct", -0.5, a.matrix, b.matrix);
            c.assertBecame((row, column) -> c.at(row, column) - 0.5 * product(a, b, row, column));
        }
    }

    private void assertMultiplies(int rows, int depth, int columns) {
        assertMultiplies(view(rows, columns), view(rows, depth), view(depth, columns));
    }

    @Test
    void productsMatchTheDefinitionForEveryViewAndOddSize() {
        for (int trial = 0; trial < 200; trial++) assertMultiplies(size(), size(), size());
    }

    @Test
    void productsSpanSeveralBlocksInEachDirection() {
        for (int trial = 0; trial < 4; trial++) {
            assertMultiplies(1063, 3, 35);
            assertMultiplies(9, 1030, 33);
            assertMultiplies(9, 5, 531);
        }
    }

    /** Where the JVM has one. */
    @Test
    void productsAreLargeEnoughForTheBlasAndSpanSeveralOfItsCalls() {
        for (int trial = 0; trial < 6; trial++) assertMultiplies(127, 133, 131);
        assertMultiplies(2051, 33, 35);
        assertMultiplies(35, 33, 2051);
        assertMultiplies(53, 771, 55);
    }

    @Test
    void anOddDepthTakesNothingFromAnEarlierProduct() {
        double[] spoilt = new double[70 * 70];
        Arrays.fill(spoilt, Double.NaN);
        Object earlier = precision.wrap(precision.array(spoilt), 70, 70);
        for (int depth : new int[] {1, 3, 33}) {
            precision.call(earlier, "setProduct", earlier, earlier);
            assertMultiplies(17, depth, 67);
        }
    }

    @Test
    void operandsMayOverlapTheResult() {
        for (int trial = 0; trial < 600; trial++) {
            Store shared = new Store(7, 7 + trial % 3);
            int rows = random.nextInt(1, 6);
            int depth = random.nextInt(1, 6);
            int columns = random.nextInt(1, 6);
            View c = new View(shared, rows, columns, random.nextBoolean());
            View a = new View(shared, rows, depth, random.nextBoolean());
            View b = new View(shared, depth, columns, random.nextBoolean());
            View x = new View(shared, rows, columns, random.nextBoolean());
            switch (random.nextInt(3)) {
                case 0 -> assertMultiplies(c, a, b);
                case 1 -> assertCopies(c, x);
                default -> assertAddsScaled(c, x);
            }
        }
    }

    private void assertCopies(View to, View from) {
        precision.call(to.matrix, "copyFrom", from.matrix);
        to.assertBecame(from::at);
    }

    private void assertAddsScaled(View y, View x) {
        precision.call(y.matrix, "addScaled", 3.0, x.matrix);
        y.assertBecame((row, column) -> y.at(row, column) + 3 * x.at(row, column));
    }

    @Test
    void elementWiseMethodsStayWithinTheView() {
        for (int trial = 0; trial < 100; trial++) {
            int rows = size();
            int columns = size();
            assertCopies(view(rows, columns), view(rows, columns));
            assertAddsScaled(view(rows, columns), view(rows, columns));
            View scaled = view(rows, columns);
            precision.call(scaled.matrix, "scale", 3.0);
            scaled.assertBecame((row, column) -> 3 * scaled.at(row, column));
            View filled = view(rows, columns);
            precision.call(filled.matrix, "fill", 0.25);
            filled.assertBecame((_, _) -> 0.25);
            View updated = view(rows, columns);
            Store x = new Store(rows, 1);
            Store y = new Store(columns, 1);
            precision.call(updated.matrix, "addOuterProduct", 2.0, x.array, y.array);
            updated.assertBecame((row, column) -> updated.at(row, column) + 2 * x.before[row] * y.before[column]);
        }
    }

    @Test
    void everyWayOfReadingAViewGivesItsRowsInOrder() {
        for (int trial = 0; trial < 100; trial++) {
            View a = view(size(), size());
            assertArrayEquals(a.elements(), doubles(precision.call(a.matrix, "toArray")));
            assertArrayEquals(a.elements(), doubles(precision.call(precision.call(a.matrix, "copy"), "toArray")));
            Span span = (Span) precision.call(a.matrix, "span");
            Object spanned = precision == Precision.FLOAT ? span.toFloatArray() : span.toDoubleArray();
            assertArrayEquals(a.elements(), doubles(spanned));
            if (a.rows == 0 || a.columns == 0) continue;
            int last = a.columns - 1;
            assertEquals(a.at(0, last), ((Number) precision.call(a.matrix, "get", 0, last)).doubleValue());
            precision.call(a.matrix, "set", 0, last, 99.0);
            a.assertBecame((row, column) -> row == 0 && column == last ? 99 : a.at(row, column));
        }
    }

    @Test
    void matrixVectorProductsMatchTheDefinition() {
        for (int trial = 0; trial < 300; trial++) {
            // Long rows have a kernel of their own, from a power of two that depends on the width of vectors.
            int longSide = (64 << random.nextInt(4)) + random.nextInt(-1, 2);
            View a = view(trial % 8 == 0 ? longSide : size(), trial % 8 == 1 ? longSide : size());
            View x = new View(new Store(a.columns + 3, 1), a.columns, 1, false);
            // Half the time, the result is in the very array of the operand.
            boolean shared = random.nextBoolean() && a.rows <= x.store.rows;
            View y = new View(shared ? x.store : new Store(a.rows + 3, 1), a.rows, 1, false);
            if (random.nextBoolean()) {
                precision.vectors("setProduct", y.store.array, y.top, a.matrix, x.store.array, x.top);
                y.assertBecame((row, _) -> product(a, x, row, 0));
            } else {
                precision.vectors("addProduct", y.store.array, y.top, 2.0, a.matrix, x.store.array, x.top);
                y.assertBecame((row, _) -> y.at(row, 0) + 2 * product(a, x, row, 0));
            }
            double[] sums = new double[a.columns];
            Arrays.setAll(
                    sums,
                    column -> IntStream.range(0, a.rows)
                            .mapToDouble(row -> a.at(row, column))
                            .sum());
            Store actual = new Store(a.columns, 1);
            precision.vectors("setColumnSums", actual.array, a.matrix);
            assertArrayEquals(sums, doubles(actual.array), 0.0);
        }
    }

    /** Each number of vectors in a row, and of elements left over, takes a path of its own. */
    @Test
    void matrixVectorProductsHoldAtEverySide() {
        for (int side = 1; side < 300; side++) {
            for (boolean transposed : new boolean[] {false, true}) {
                int rows = transposed ? side : 7;
                int columns = transposed ? 7 : side;
                View a = new View(new Store(8, side + 2), rows, columns, transposed);
                View x = new View(new Store(columns + 3, 1), columns, 1, false);
                View y = new View(new Store(rows + 3, 1), rows, 1, false);
                precision.vectors("addProduct", y.store.array, y.top, 2.0, a.matrix, x.store.array, x.top);
                y.assertBecame((row, _) -> y.at(row, 0) + 2 * product(a, x, row, 0));
            }
        }
    }

    @Test
    void aMatrixMayBeMultipliedIntoItsOwnRow() {
        Object values = precision.array(1, 2, 3, 4);
        precision.vectors("setProduct", values, 0, precision.wrap(values, 2, 2), precision.array(1, 10), 0);
        assertArrayEquals(new double[] {21, 43, 3, 4}, doubles(values));
    }

    @Test
    void wrongShapesAndIndexesAreRefused() {
        Object three = precision.array(1, 2, 3);
        Object a = view(2, 3).matrix;
        assertThatIllegalArgumentException()
                .isThrownBy(() -> precision.wrap(three, 2, 2))
                .withMessage("A 2 x 2 matrix has 4 elements, but the array has 3");
        assertThatIllegalArgumentException().isThrownBy(() -> precision.wrap(three, -1, -3));
        assertThatIllegalArgumentException().isThrownBy(() -> precision.call(a, "zeros", 65536, 65536));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> precision.call(a, "setProduct", a, a))
                .withMessageContaining("[2 x 3] does not give");
        assertThatIllegalArgumentException().isThrownBy(() -> precision.call(a, "copyFrom", view(3, 2).matrix));
        assertThatIllegalArgumentException().isThrownBy(() -> precision.call(a, "addOuterProduct", 1.0, three, three));
        assertThatIllegalArgumentException().isThrownBy(() -> precision.vectors("setProduct", three, a, three));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> precision.call(a, "get", 0, 3));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> precision.call(a, "block", 1, 0, 2, 1));
    }
}
