package org.rondo.linalg.kernel;

import static org.rondo.linalg.kernel.DoubleSimdLanes.LANES;
import static org.rondo.linalg.kernel.DoubleSimdLanes.SPECIES;

import jdk.incubator.vector.DoubleVector;

/** Rows along diagonals, as a stencil makes them. A group reads x by plain vector loads, with one index per step. */
final class SimdBands extends RowGroups {
    private SimdBands(CompressedRows source, int[] firstRows) {
        super(source, firstRows, LANES, true);
    }

    static RowGroups create(CompressedRows source, int[] firstRows) {
        return new SimdBands(source, firstRows);
    }

    @Override
    void multiply(double[] y, double[] x) {
        for (int group = 0; group < rows.length; group++) {
            DoubleVector sum = DoubleVector.zero(SPECIES);
            for (int step = starts[group], end = starts[group + 1]; step < end; step++) {
                sum = sum.add(DoubleVector.fromArray(SPECIES, values, step * LANES)
                        .mul(DoubleVector.fromArray(SPECIES, x, columns[step])));
            }
            sum.intoArray(y, rows[group]);
        }
    }
}
