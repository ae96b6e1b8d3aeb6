package org.rondo.linalg.kernel;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * Groups of consecutive rows that have many columns in common, as finite elements make them. A step multiplies one element
 * of x by a column of the group, in which a zero stands for each entry that is absent.
 */
final class SimdBlocks implements SparseRows {
    static final int HEIGHT = 4;

    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_256;

    /** The first row of each group. */
    private final int[] rows;

    /** Where each group's steps start, then their number. */
    private final int[] starts;

    private final int[] columns;
    private final double[] values;

    /** For each step, a bit for each row that has an entry there. */
    private final byte[] present;

    private SimdBlocks(CompressedRows source, int[] rows) {
        this.rows = rows;
        starts = new int[rows.length + 1];
        for (int group = 0; group < rows.length; group++) {
            starts[group + 1] = starts[group] + source.columnsOf(rows[group], HEIGHT).length;
        }
        columns = new int[starts[rows.length]];
        values = new double[columns.length * HEIGHT];
        present = new byte[columns.length];
        for (int group = 0; group < rows.length; group++) {
            int[] union = source.columnsOf(rows[group], HEIGHT);
            System.arraycopy(union, 0, columns, starts[group], union.length);
            for (int lane = 0, row = rows[group]; lane < HEIGHT; lane++, row++) {
                for (int entry = source.starts[row]; entry < source.starts[row + 1]; entry++) {
                    int step = starts[group] + Arrays.binarySearch(union, source.columns[entry]);
                    values[step * HEIGHT + lane] = source.values[entry];
                    present[step] |= (byte) (1 << lane);
                }
            }
        }
    }

    static SparseRows create(CompressedRows source, int[] firstRows) {
        return new SimdBlocks(source, firstRows);
    }

    @Override
    public void multiply(double[] y, double[] x) {
        for (int group = 0; group < rows.length; group++) multiplyGroup(group, y, x);
    }

    private void multiplyGroup(int group, double[] y, double[] x) {
        DoubleVector sum = DoubleVector.zero(SPECIES);
        for (int step = starts[group], end = starts[group + 1]; step < end; step++) {
            sum = sum.add(DoubleVector.fromArray(SPECIES, values, step * HEIGHT).mul(x[columns[step]]));
        }
        sum.intoArray(y, rows[group]);
        // A stand-in zero changes a sum only where it meets an infinity or a NaN, and then the sum is NaN.
        if (sum.compare(VectorOperators.NE, sum).anyTrue()) multiplyEntries(group, y, x);
    }

    private void multiplyEntries(int group, double[] y, double[] x) {
        Arrays.fill(y, rows[group], rows[group] + HEIGHT, 0);
        visit(group, (row, column, value) -> y[row] += value * x[column]);
    }

    @Override
    public void forEach(EntryList.Visitor visitor) {
        for (int group = 0; group < rows.length; group++) visit(group, visitor);
    }

    private void visit(int group, EntryList.Visitor visitor) {
        for (int step = starts[group]; step < starts[group + 1]; step++) {
            for (int lane = 0; lane < HEIGHT; lane++) {
                if ((present[step] >> lane & 1) == 0) continue;
                visitor.visit(rows[group] + lane, columns[step], values[step * HEIGHT + lane]);
            }
        }
    }
}
