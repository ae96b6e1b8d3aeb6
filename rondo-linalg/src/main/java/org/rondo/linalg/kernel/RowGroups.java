package org.rondo.linalg.kernel;

/**
 * Sparse rows stored in groups of equal length, whose entries are interleaved so that a group is multiplied in step.
 *
 * <p>A subclass must sum each row from left to right and never fuse a multiplication with an addition. A row's result is
 * then the same in whichever group it lands, and so for any number of ranks.
 */
abstract class RowGroups {
    /** Rows in a group. */
    final int height;

    /** Whether a group's rows are consecutive and each is the one above moved a column right. Only the first is indexed. */
    private final boolean banded;

    final int[] rows;

    /** Where each group's steps start, then their number. A step is one entry of each of the group's rows. */
    final int[] starts;

    final int[] columns;
    final double[] values;

    /** Takes the given rows, or if {@code banded} the groups that start with them. */
    RowGroups(CompressedRows source, int[] rows, int height, boolean banded) {
        this.height = height;
        this.banded = banded;
        this.rows = rows;
        int indexed = banded ? 1 : height;
        starts = new int[rows.length / indexed + 1];
        for (int group = 0; group < starts.length - 1; group++) {
            starts[group + 1] = starts[group] + source.length(row(group, 0));
        }
        columns = new int[starts[starts.length - 1] * indexed];
        values = new double[starts[starts.length - 1] * height];
        for (int group = 0; group < starts.length - 1; group++) {
            for (int lane = 0; lane < height; lane++) {
                int entry = source.starts[row(group, lane)];
                for (int step = starts[group]; step < starts[group + 1]; step++, entry++) {
                    values[step * height + lane] = source.values[entry];
                    if (lane < indexed) columns[step * indexed + lane] = source.columns[entry];
                }
            }
        }
    }

    private int row(int group, int lane) {
        return banded ? rows[group] + lane : rows[group * height + lane];
    }

    /** Sets these rows of y to their products with x. */
    abstract void multiply(double[] y, double[] x);

    final void forEach(EntryList.Visitor visitor) {
        for (int group = 0; group < starts.length - 1; group++) {
            // A band's last group may repeat rows of the one before.
            int repeated = banded && group > 0 ? Math.max(0, rows[group - 1] + height - rows[group]) : 0;
            for (int lane = repeated; lane < height; lane++) {
                for (int step = starts[group]; step < starts[group + 1]; step++) {
                    int column = banded ? columns[step] + lane : columns[step * height + lane];
                    visitor.visit(row(group, lane), column, values[step * height + lane]);
                }
            }
        }
    }

    /** Rows that found no others of their length. */
    static final class Singles extends RowGroups {
        Singles(CompressedRows source, int[] rows) {
            super(source, rows, 1, false);
        }

        @Override
        void multiply(double[] y, double[] x) {
            for (int i = 0; i < rows.length; i++) {
                double sum = 0;
                for (int at = starts[i], end = starts[i + 1]; at < end; at++) sum += values[at] * x[columns[at]];
                y[rows[i]] = sum;
            }
        }
    }

    /** Four rows at once, whose independent sums hide the latency of an addition and share the cost of the loop. */
    static final class Fours extends RowGroups {
        static final int HEIGHT = 4;

        Fours(CompressedRows source, int[] rows) {
            super(source, rows, HEIGHT, false);
        }

        @Override
        void multiply(double[] y, double[] x) {
            for (int group = 0; group < starts.length - 1; group++) {
                double sum0 = 0;
                double sum1 = 0;
                double sum2 = 0;
                double sum3 = 0;
                for (int at = HEIGHT * starts[group], end = HEIGHT * starts[group + 1]; at < end; at += HEIGHT) {
                    sum0 += values[at] * x[columns[at]];
                    sum1 += values[at + 1] * x[columns[at + 1]];
                    sum2 += values[at + 2] * x[columns[at + 2]];
                    sum3 += values[at + 3] * x[columns[at + 3]];
                }
                y[rows[HEIGHT * group]] = sum0;
                y[rows[HEIGHT * group + 1]] = sum1;
                y[rows[HEIGHT * group + 2]] = sum2;
                y[rows[HEIGHT * group + 3]] = sum3;
            }
        }
    }
}
