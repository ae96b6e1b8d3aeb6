package org.rondo.linalg.kernel;

import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Sparse rows in a form that plain loops and a SIMD kernel can both multiply. */
interface TieredRows extends SparseRows {
    void multiply(boolean simd, double[] y, double[] x);

    /** A trial on a band matrix, in the form that {@code store} makes from the first rows of groups so high. */
    static Tier.Trial trial(int height, BiFunction<CompressedRows, int[], TieredRows> store) {
        int rows = 256;
        int diagonals = 9;
        EntryList entries = new EntryList();
        for (int i = 0; i < rows * diagonals; i++) entries.add(i / diagonals, i / diagonals + i % diagonals, 1);
        int[] firstRows =
                IntStream.range(0, rows / height).map(group -> group * height).toArray();
        TieredRows stored = store.apply(new CompressedRows(0, rows, List.of(entries)), firstRows);
        double[] x = new double[rows + diagonals];
        double[] y = new double[rows];
        return simd -> stored.multiply(simd, y, x);
    }
}
