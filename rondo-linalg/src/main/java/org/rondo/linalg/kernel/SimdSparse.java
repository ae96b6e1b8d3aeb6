package org.rondo.linalg.kernel;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The products of {@link Bands} and {@link Blocks} on the Vector API, with a row in each lane. */
final class SimdSparse {
    private static final VectorSpecies<Double> BAND =
            DoubleSimdLanes.LANES <= Bands.HEIGHT ? DoubleSimdLanes.SPECIES : DoubleVector.SPECIES_512;
    private static final VectorSpecies<Double> BLOCK = DoubleVector.SPECIES_256;

    private SimdSparse() {}

    static void multiply(Bands a, double[] y, double[] x) {
        for (int group = 0; group < a.rows.length; group++) {
            for (int lane = 0; lane < Bands.HEIGHT; lane += BAND.length()) multiplyGroup(a, group, lane, y, x);
        }
    }

    private static void multiplyGroup(Bands a, int group, int lane, double[] y, double[] x) {
        DoubleVector sum = DoubleVector.zero(BAND);
        int at = a.valueStarts[group] + lane;
        for (int i = a.starts[group], end = a.starts[group + 1]; i < end; i++, at += Bands.HEIGHT) {
            sum = sum.add(DoubleVector.fromArray(BAND, a.values, at)
                    .mul(DoubleVector.fromArray(BAND, x, a.columns[i] + lane)));
        }
        sum.intoArray(y, a.rows[group] + lane);
    }

    static void multiply(Blocks a, double[] y, double[] x) {
        for (int group = 0; group < a.rows.length; group++) multiplyGroup(a, group, y, x);
    }

    private static void multiplyGroup(Blocks a, int group, double[] y, double[] x) {
        DoubleVector sum = DoubleVector.zero(BLOCK);
        for (int step = a.starts[group], end = a.starts[group + 1]; step < end; step++) {
            sum = sum.add(DoubleVector.fromArray(BLOCK, a.values, step * Blocks.HEIGHT)
                    .mul(x[a.columns[step]]));
        }
        sum.intoArray(y, a.rows[group]);
        if (sum.compare(VectorOperators.NE, sum).anyTrue()) a.multiplyEntries(group, y, x);
    }
}
