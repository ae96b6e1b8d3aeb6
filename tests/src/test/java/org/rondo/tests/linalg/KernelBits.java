package org.rondo.tests.linalg;

import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.rondo.Rondo;
import org.rondo.Team;
import org.rondo.linalg.DistributedSparseMatrix;
import org.rondo.linalg.DistributedVector;
import org.rondo.linalg.DoubleMatrix;
import org.rondo.linalg.FloatMatrix;
import org.rondo.linalg.Vectors;

/** Prints a hash of the bits that each kernel gives for many shapes of numbers whose sums round. */
public final class KernelBits {
    private static final int[] SIDES = {1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 33, 64, 67, 130, 259, 531, 1030};

    private final SplittableRandom random = new SplittableRandom(3);
    private final Map<String, Integer> hashes = new TreeMap<>();

    public static void main(String[] args) {
        Rondo.run(team -> {
            KernelBits bits = new KernelBits();
            for (int n = 0; n < 300; n++) bits.vectors(n);
            bits.vectors(10_007);
            for (int rows : SIDES) {
                for (int columns : SIDES) if (rows * columns < 20_000) bits.matrices(rows, columns);
            }
            for (int percent : new int[] {100, 90, 30}) bits.sparse(team, percent);
            bits.hashes.forEach((kernel, hash) -> IO.println(kernel + " " + hash));
        });
    }

    private void vectors(int n) {
        double[] x = doubles(n + 3);
        double[] y = doubles(n + 3);
        float[] u = floats(n + 3);
        float[] v = floats(n + 3);
        note("dot", Vectors.dot(x, 1, y, 2, n), Vectors.dot(u, 1, v, 2, n));
        note("exactDot", Vectors.exactDot(x, 1, y, 2, n));
        note("sum", Vectors.sum(x, n % 3, n), Vectors.sum(u, n % 3, n));
        note("norm", Vectors.norm(x, 1, n), Vectors.norm(u, 1, n));
        note("norm1", Vectors.norm1(x, 1, n), Vectors.norm1(u, 1, n));
        Vectors.addScaled(y, 1, 0.3, x, n % 3, n);
        Vectors.scaleAndAdd(y, 1, 0.3, x, n % 3, n);
        Vectors.addScaled(v, 1, 0.3f, u, n % 3, n);
        Vectors.scaleAndAdd(v, 1, 0.3f, u, n % 3, n);
        note("scaled sums", Arrays.hashCode(y), Arrays.hashCode(v));
        Vectors.scale(y, n);
        Vectors.scale(v, (float) n / 4);
        Vectors.exp(y);
        Vectors.exp(v);
        note("exp", Arrays.hashCode(y), Arrays.hashCode(v));
        Vectors.tanh(x, 0, n / 2);
        Vectors.tanh(u, 0, n / 2);
        Vectors.sigmoid(x, n / 2, n - n / 2);
        Vectors.sigmoid(u, n / 2, n - n / 2);
        note("tanh and sigmoid", Arrays.hashCode(x), Arrays.hashCode(u));
    }

    private void matrices(int rows, int columns) {
        DoubleMatrix a = DoubleMatrix.wrap(doubles(rows * columns), rows, columns);
        FloatMatrix b = FloatMatrix.wrap(floats(rows * columns), rows, columns);
        products("", a, b);
        products("transposed ", a.transposed(), b.transposed());
    }

    private void products(String form, DoubleMatrix a, FloatMatrix b) {
        double[] y = doubles(a.rows());
        float[] v = floats(a.rows());
        Vectors.addProduct(y, 0.3, a, doubles(a.columns()));
        Vectors.addProduct(v, 0.3f, b, floats(a.columns()));
        note(form + "matrix times vector", Arrays.hashCode(y), Arrays.hashCode(v));
        int width = random.nextInt(1, 20);
        double[] c = doubles(a.rows() * width);
        float[] d = floats(a.rows() * width);
        DoubleMatrix.wrap(c, a.rows(), width)
                .addProduct(0.3, a, DoubleMatrix.wrap(doubles(a.columns() * width), a.columns(), width));
        FloatMatrix.wrap(d, a.rows(), width)
                .addProduct(0.3f, b, FloatMatrix.wrap(floats(a.columns() * width), a.columns(), width));
        note(form + "matrix product", Arrays.hashCode(c), Arrays.hashCode(d));
    }

    private void sparse(Team team, int percent) {
        int size = 500;
        var builder = DistributedSparseMatrix.builder(team, size, size);
        for (int row = 0; row < size; row++) {
            for (int column = Math.max(0, row - 9); column < Math.min(size, row + 9); column++) {
                if (random.nextInt(100) < percent) builder.add(row, column, random.nextGaussian());
            }
        }
        DistributedSparseMatrix a = builder.build();
        DistributedVector y = DistributedVector.zeros(team, size);
        y.setProduct(a, a.diagonal());
        note("sparse product", y.allGather());
    }

    private void note(String kernel, double... results) {
        hashes.merge(kernel, Arrays.hashCode(results), (before, hash) -> 31 * before + hash);
    }

    private double[] doubles(int count) {
        return random.doubles(count, -1, 1).toArray();
    }

    private float[] floats(int count) {
        float[] values = new float[count];
        for (int i = 0; i < count; i++) values[i] = random.nextFloat(-1, 1);
        return values;
    }
}
