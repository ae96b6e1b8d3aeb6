package org.rondo.tests.linalg;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.rondo.linalg.DoubleMatrix;
import org.rondo.linalg.FloatMatrix;
import org.rondo.linalg.Vectors;

/**
 * Gives each kernel large data from its first call on, so that the JIT compiles it with hardly any profile of what follows
 * its loop. Prints the kernels that go on allocating vectors.
 */
public final class LargeFirst {
    private static final int SIDE = 1501;
    private static final long PATIENCE_NANOS = 20_000_000_000L;

    /** Far less than one vector for each row. */
    private static final long MOST_BYTES = 4096;

    private LargeFirst() {}

    public static void main(String[] args) {
        kernels().forEach((name, kernel) -> {
            long deadline = System.nanoTime() + PATIENCE_NANOS;
            long bytes;
            do bytes = bytesAllocatedBy(kernel);
            while (bytes > MOST_BYTES && System.nanoTime() < deadline);
            if (bytes > MOST_BYTES) System.out.println(name + " allocates " + bytes + " bytes");
        });
    }

    private static Map<String, Runnable> kernels() {
        double[] x = new SplittableRandom(1).doubles(SIDE * SIDE).toArray();
        double[] y = x.clone();
        double[] in = Arrays.copyOf(x, SIDE);
        double[] out = new double[SIDE];
        DoubleMatrix a = DoubleMatrix.wrap(x, SIDE, SIDE);
        FloatMatrix floats = FloatMatrix.zeros(SIDE, SIDE);
        Map<String, Runnable> kernels = new LinkedHashMap<>();
        kernels.put("matrix times vector", () -> Vectors.setProduct(out, a, in));
        float[] floatsIn = new float[SIDE];
        float[] floatsOut = new float[SIDE];
        kernels.put("float matrix times vector", () -> Vectors.setProduct(floatsOut, floats, floatsIn));
        kernels.put("transpose times vector", () -> Vectors.setProduct(out, a.transposed(), in));
        DoubleMatrix[] narrow = new DoubleMatrix[64];
        Arrays.setAll(narrow, width -> a.block(0, 0, SIDE, width + 1).transposed());
        kernels.put("narrow transposes times vector", () -> {
            for (DoubleMatrix matrix : narrow) Vectors.setProduct(out, 0, matrix, in, 0);
        });
        DoubleMatrix square = DoubleMatrix.zeros(48, 48);
        kernels.put("matrix product", () -> square.setProduct(a.block(0, 0, 48, SIDE), a.block(0, 0, SIDE, 48)));
        kernels.put("dot", () -> out[0] = Vectors.dot(x, y));
        kernels.put("addScaled", () -> Vectors.addScaled(y, 0.5, x));
        kernels.put("sum", () -> out[0] = Vectors.sum(x));
        kernels.put("norm", () -> out[0] = Vectors.norm(x));
        kernels.put("norm1", () -> out[0] = Vectors.norm1(x));
        kernels.put("normMax", () -> out[0] = Vectors.normMax(x));
        kernels.put("min", () -> out[0] = Vectors.min(x));
        kernels.put("indexOfMax", () -> out[0] = Vectors.indexOfMax(x));
        kernels.put("sigmoid", () -> Vectors.sigmoid(y));
        kernels.put("tanh", () -> Vectors.tanh(y));
        kernels.put("softmax", () -> Vectors.softmax(y));
        return kernels;
    }

    private static long bytesAllocatedBy(Runnable kernel) {
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        long before = threads.getCurrentThreadAllocatedBytes();
        kernel.run();
        return threads.getCurrentThreadAllocatedBytes() - before;
    }
}
