package org.rondo.linalg;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A result must not change when the JIT replaces the Vector API's Java code with the CPU's instructions. */
@Tag("kernels")
class CompiledKernelsTest {
    private final SplittableRandom random = new SplittableRandom(1);
    private final double[] x = random.doubles(9 * 37, -1, 1).toArray();
    private final double[] y = random.doubles(9 * 37, -1, 1).toArray();

    private static void assertSteady(Supplier<double[]> kernel) {
        double[] first = kernel.get();
        for (int call = 0; call < 20_000; call++) assertArrayEquals(first, kernel.get());
    }

    @Test
    void sums() {
        assertSteady(() -> new double[] {Vectors.dot(x, y), Vectors.sum(x), Vectors.exactDot(x, y)});
    }

    @Test
    void products() {
        DoubleMatrix a = DoubleMatrix.wrap(x, 9, 37);
        assertSteady(() -> {
            double[] result = new double[9 + 9 * 9];
            Vectors.setProduct(result, 0, a, y, 0);
            DoubleMatrix.wrap(result, 10, 9).block(1, 0, 9, 9).setProduct(a, DoubleMatrix.wrap(y, 37, 9));
            return result;
        });
    }
}
