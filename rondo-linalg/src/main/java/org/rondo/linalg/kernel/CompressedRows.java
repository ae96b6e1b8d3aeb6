package org.rondo.linalg.kernel;

import java.util.Arrays;
import java.util.List;

/** Sparse rows in the usual compressed form, with the columns of each row ascending and distinct. */
public final class CompressedRows {
    /** Where each row's entries start, then their number. */
    public final int[] starts;

    public final int[] columns;
    public final double[] values;

    /** Sorts entries into {@code rows} rows from {@code firstRow} on. Repeated entries add up, in the order given. */
    public CompressedRows(int firstRow, int rows, List<EntryList> lists) {
        starts = new int[rows + 1];
        int count =
                EntryList.checkCount(lists.stream().mapToLong(EntryList::size).sum());
        columns = new int[count];
        values = new double[count];
        for (EntryList list : lists) list.forEach((row, _, _) -> starts[row - firstRow + 1]++);
        for (int row = 0; row < rows; row++) starts[row + 1] += starts[row];
        int[] ends = Arrays.copyOf(starts, rows);
        for (EntryList list : lists) {
            list.forEach((row, column, value) -> {
                int at = ends[row - firstRow]++;
                columns[at] = column;
                values[at] = value;
            });
        }
        for (int row = 0, from = 0; row < rows; from = ends[row++]) {
            sort(from, ends[row]);
            starts[row + 1] = merge(from, ends[row], starts[row]);
        }
    }

    private void sort(int from, int to) {
        int sorted = from + 1;
        while (sorted < to && columns[sorted - 1] <= columns[sorted]) sorted++;
        if (sorted >= to) return;
        long[] order = new long[to - from];
        for (int i = 0; i < order.length; i++) order[i] = (long) columns[from + i] << 32 | i;
        Arrays.sort(order);
        double[] unsorted = Arrays.copyOfRange(values, from, to);
        for (int i = 0; i < order.length; i++) {
            columns[from + i] = (int) (order[i] >> 32);
            values[from + i] = unsorted[(int) order[i]];
        }
    }

    /** Moves a sorted row down to {@code start}, adding up repeats, and returns its new end. */
    private int merge(int from, int to, int start) {
        int end = start;
        for (int i = from; i < to; i++) {
            if (end > start && columns[end - 1] == columns[i]) {
                values[end - 1] += values[i];
            } else {
                columns[end] = columns[i];
                values[end++] = values[i];
            }
        }
        return end;
    }

    public int rows() {
        return starts.length - 1;
    }

    public int entries() {
        return starts[rows()];
    }

    /** The columns that any of {@code count} rows touch, ascending. */
    int[] columnsOf(int first, int count) {
        int[] all = Arrays.copyOfRange(columns, starts[first], starts[first + count]);
        Arrays.sort(all);
        int distinct = 0;
        for (int column : all) {
            if (distinct == 0 || all[distinct - 1] != column) all[distinct++] = column;
        }
        return Arrays.copyOf(all, distinct);
    }

    int length(int row) {
        return starts[row + 1] - starts[row];
    }
}
