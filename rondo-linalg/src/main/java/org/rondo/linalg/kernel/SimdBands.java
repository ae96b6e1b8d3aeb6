package org.rondo.linalg.kernel;

import static org.rondo.linalg.kernel.DoubleSimdLanes.LANES;
import static org.rondo.linalg.kernel.DoubleSimdLanes.SPECIES;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;

/**
 * Rows along diagonals, as a stencil makes them, in groups of one row per lane. Each row of a group is the one above it
 * moved a column to the right, so x is read by plain vector loads. A group with the same values as the one before shares
 * them, which spares a stencil with constant coefficients most of its memory traffic.
 */
final class SimdBands implements SparseRows {
    /** The first row of each group. The last group of a band may repeat rows of the one before. */
    private final int[] rows;

    /** Where each group's columns start, then their number. */
    private final int[] starts;

    /** Those of each group's first row. */
    private final int[] columns;

    /** Where each group's values start: a vector for each of its columns. */
    private final int[] valueStarts;

    private final double[] values;

    private SimdBands(CompressedRows source, int[] rows) {
        this.rows = rows;
        starts = new int[rows.length + 1];
        valueStarts = new int[rows.length];
        int stored = 0;
        for (int group = 0; group < rows.length; group++) {
            int length = source.length(rows[group]);
            starts[group + 1] = starts[group] + length;
            boolean shares = group > 0 && haveSameValues(source, rows[group - 1], rows[group]);
            valueStarts[group] = shares ? valueStarts[group - 1] : stored;
            if (!shares) stored += length * LANES;
        }
        columns = new int[starts[rows.length]];
        values = new double[stored];
        for (int group = 0; group < rows.length; group++) {
            int first = source.starts[rows[group]];
            int length = source.length(rows[group]);
            System.arraycopy(source.columns, first, columns, starts[group], length);
            DoubleView.transpose(source.values, first, length, values, valueStarts[group], LANES, length, LANES);
        }
    }

    static SparseRows create(CompressedRows source, int[] firstRows) {
        return new SimdBands(source, firstRows);
    }

    private static boolean haveSameValues(CompressedRows source, int row, int other) {
        int[] at = source.starts;
        return Arrays.equals(source.values, at[row], at[row + LANES], source.values, at[other], at[other + LANES]);
    }

    @Override
    public void multiply(double[] y, double[] x) {
        for (int group = 0; group < rows.length; group++) multiplyGroup(group, y, x);
    }

    private void multiplyGroup(int group, double[] y, double[] x) {
        DoubleVector sum = DoubleVector.zero(SPECIES);
        for (int i = starts[group], end = starts[group + 1], at = valueStarts[group]; i < end; i++, at += LANES) {
            sum = sum.add(
                    DoubleVector.fromArray(SPECIES, values, at).mul(DoubleVector.fromArray(SPECIES, x, columns[i])));
        }
        sum.intoArray(y, rows[group]);
    }

    @Override
    public void forEach(EntryList.Visitor visitor) {
        for (int group = 0; group < rows.length; group++) {
            int repeated = group == 0 ? 0 : Math.max(0, rows[group - 1] + LANES - rows[group]);
            for (int i = starts[group], at = valueStarts[group]; i < starts[group + 1]; i++, at += LANES) {
                for (int lane = repeated; lane < LANES; lane++) {
                    visitor.visit(rows[group] + lane, columns[i] + lane, values[at + lane]);
                }
            }
        }
    }
}
