package org.rondo.linalg.kernel;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Some rows of a sparse matrix, each stored in the kind of {@link RowGroups} that multiplies it fastest. */
public final class SparseProduct {
    private final List<RowGroups> parts = new ArrayList<>();

    /** Copies the given rows, which ascend. */
    public SparseProduct(CompressedRows source, int[] rows) {
        int[] irregular = Machine.SIMD ? takeBands(source, rows, DoubleSimdLanes.LANES) : rows;
        IntStream.Builder fours = IntStream.builder();
        IntStream.Builder singles = IntStream.builder();
        for (int from = 0; from < irregular.length; from += Tuning.SPARSE_WINDOW) {
            long[] byLength = Arrays.stream(irregular, from, Math.min(from + Tuning.SPARSE_WINDOW, irregular.length))
                    .mapToLong(row -> (long) source.length(row) << 32 | row)
                    .sorted()
                    .toArray();
            for (int i = 0; i < byLength.length; ) {
                int end = i + RowGroups.Fours.HEIGHT;
                if (end <= byLength.length && byLength[end - 1] >> 32 == byLength[i] >> 32) {
                    while (i < end) fours.add((int) byLength[i++]);
                } else {
                    singles.add((int) byLength[i++]);
                }
            }
        }
        parts.add(new RowGroups.Fours(source, fours.build().toArray()));
        parts.add(new RowGroups.Singles(source, singles.build().toArray()));
    }

    /** Stores the runs of rows that fill a vector, and returns the other rows. */
    private int[] takeBands(CompressedRows source, int[] rows, int lanes) {
        IntStream.Builder firstRows = IntStream.builder();
        IntStream.Builder others = IntStream.builder();
        for (int from = 0, to = 1; from < rows.length; from = to++) {
            while (to < rows.length && rows[to] == rows[to - 1] + 1 && continuesBand(source, rows[to])) to++;
            if (to - from < lanes) {
                for (int i = from; i < to; i++) others.add(rows[i]);
            } else {
                for (int i = from; i < to; i += lanes) firstRows.add(rows[Math.min(i, to - lanes)]);
            }
        }
        parts.add(SimdBands.create(source, firstRows.build().toArray()));
        return others.build().toArray();
    }

    private static boolean continuesBand(CompressedRows source, int row) {
        int length = source.length(row);
        if (length != source.length(row - 1)) return false;
        for (int at = source.starts[row]; at < source.starts[row + 1]; at++) {
            if (source.columns[at] != source.columns[at - length] + 1) return false;
        }
        return true;
    }

    /** Sets these rows of y to their products with x, which is another array. */
    public void multiply(double[] y, double[] x) {
        for (int i = 0; i < parts.size(); i++) parts.get(i).multiply(y, x);
    }

    /** Visits each entry once, in no particular order. */
    public void forEach(EntryList.Visitor visitor) {
        for (RowGroups part : parts) part.forEach(visitor);
    }
}
