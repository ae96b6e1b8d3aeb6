package org.rondo.tests.linalg;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.rondo.Rondo;
import org.rondo.linalg.DoubleMatrix;
import org.rondo.linalg.FloatMatrix;

/** Checks a product on every rank at once, and then prints the files that its process has mapped. */
public final class LargeProduct {
    private static final int ROWS = 141;
    private static final int DEPTH = 130;
    private static final int COLUMNS = 135;

    private LargeProduct() {}

    public static void main(String[] args) throws IOException {
        Rondo.run(team -> check(new SplittableRandom(team.rank())));
        IO.println(Files.readString(Path.of("/proc/self/maps")));
    }

    private static void check(SplittableRandom random) {
        double[] a = random.ints(ROWS * DEPTH, -8, 9).asDoubleStream().toArray();
        double[] b = random.ints(COLUMNS * DEPTH, -8, 9).asDoubleStream().toArray();
        double[] expected = new double[ROWS * COLUMNS];
        for (int i = 0; i < expected.length; i++) {
            for (int k = 0; k < DEPTH; k++) expected[i] += a[i / COLUMNS * DEPTH + k] * b[i % COLUMNS * DEPTH + k];
        }
        DoubleMatrix c = DoubleMatrix.zeros(ROWS, COLUMNS);
        c.fill(Double.NaN);
        c.setProduct(
                DoubleMatrix.wrap(a, ROWS, DEPTH),
                DoubleMatrix.wrap(b, COLUMNS, DEPTH).transposed());
        FloatMatrix d = FloatMatrix.zeros(ROWS, COLUMNS);
        d.setProduct(
                FloatMatrix.wrap(narrow(a), ROWS, DEPTH),
                FloatMatrix.wrap(narrow(b), COLUMNS, DEPTH).transposed());
        if (!Arrays.equals(c.toArray(), expected) || !Arrays.equals(d.toArray(), narrow(expected))) {
            throw new AssertionError("A product is wrong");
        }
    }

    private static float[] narrow(double[] values) {
        float[] narrow = new float[values.length];
        for (int i = 0; i < values.length; i++) narrow[i] = (float) values[i];
        return narrow;
    }
}
