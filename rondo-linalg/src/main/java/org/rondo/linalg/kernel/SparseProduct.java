package org.rondo.linalg.kernel;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Some rows of a sparse matrix, each stored in the kind of {@link SparseRows} that multiplies it fastest. */
public final class SparseProduct {
    private final List<SparseRows> parts = new ArrayList<>();

    /** Copies the given rows, which ascend. */
    public SparseProduct(CompressedRows source, int[] rows) {
        int[] irregular = takeBlocks(source, takeBands(source, rows));
        IntList fours = new IntList();
        IntList singles = new IntList();
        for (int from = 0; from < irregular.length; from += Tuning.SPARSE_WINDOW) {
            long[] byLength = new long[Math.min(Tuning.SPARSE_WINDOW, irregular.length - from)];
            for (int i = 0; i < byLength.length; i++) byLength[i] = (long) source.length(irregular[from + i]) << 32 | irregular[from + i];
            Arrays.sort(byLength);
            group(byLength, fours, singles);
        }
        parts.add(new RowGroups.Fours(source, fours.toArray()));
        parts.add(new RowGroups.Singles(source, singles.toArray()));
    }

    private static void group(long[] byLength, IntList fours, IntList singles) {
        for (int i = 0; i < byLength.length; ) {
            int end = i + RowGroups.Fours.HEIGHT;
            if (end <= byLength.length && byLength[end - 1] >> 32 == byLength[i] >> 32) {
                while (i < end) fours.add((int) byLength[i++]);
            } else {
                singles.add((int) byLength[i++]);
            }
        }
    }

    /** Stores the runs of rows that fill a group, and returns the other rows. */
    private int[] takeBands(CompressedRows source, int[] rows) { int height = Bands.HEIGHT;
        IntList firstRows = new IntList();
        IntList others = new IntList();
        for (int from = 0, to = 1; from < rows.length; from = to++) {
            while (to < rows.length && rows[to] == rows[to - 1] + 1 && continuesBand(source, rows[to])) to++;
            if (to - from < height) {
                for (int i = from; i < to; i++) others.add(rows[i]);
            } else {
                for (int i = from; i < to; i += height) firstRows.add(rows[Math.min(i, to - height)]);
            }
        }
        parts.add(new Bands(source, firstRows.toArray()));
        return others.toArray();
    }

    /** Stores the groups of consecutive rows that share enough columns, and returns the other rows. */
    private int[] takeBlocks(CompressedRows source, int[] rows) {
        int height = Blocks.HEIGHT;
        double fill = source.entries() <= Tuning.CACHED_ENTRIES ? Tuning.CACHED_BLOCK_FILL : Tuning.BLOCK_FILL;
        IntList firstRows = new IntList();
        IntList others = new IntList();
        for (int i = 0; i < rows.length; ) {
            int row = rows[i];
            boolean consecutive = i + height <= rows.length && rows[i + height - 1] == row + height - 1;
            if (consecutive
                    && source.starts[row + height] - source.starts[row]
                            >= fill * source.columnsOf(row, height).length) {
                firstRows.add(row);
                i += height;
            } else {
                others.add(rows[i++]);
            }
        }
        parts.add(new Blocks(source, firstRows.toArray()));
        return others.toArray();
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
        for (SparseRows part : parts) part.forEach(visitor);
    }
}
