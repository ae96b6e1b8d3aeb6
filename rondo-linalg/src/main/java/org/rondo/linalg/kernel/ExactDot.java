package org.rondo.linalg.kernel;

import java.util.Arrays;
import org.rondo.ExactSum;

/** A dot product with no rounding. The core's accumulator holds it, and SIMD does most of the work where it can. */
public final class ExactDot {
    private static final ThreadLocal<ExactDot> WORKSPACE = ThreadLocal.withInitial(ExactDot::new);

    /** An exact product is several times the work of a rounded one. */
    private static final int WEIGHT = 8;

    private static final Tier TIER = new Tier() {
        @Override
        Trial newTrial() {
            double[] x = new double[Tuning.EXACT_BLOCK + 37];
            Arrays.setAll(x, i -> 1.0 / (i + 1));
            ExactDot space = new ExactDot();
            return simd -> space.add(simd, x, 0, x, 1, x.length - 1);
        }
    };

    private final ExactSum sum = new ExactSum();
    private final double[] halves = new double[2 * Tuning.EXACT_BLOCK];

    private ExactDot() {}

    /** The dot product of two ranges, in an accumulator that this thread's next call reuses. */
    public static ExactSum of(double[] x, int xAt, double[] y, int yAt, int n) {
        return WORKSPACE.get().add(TIER.isReady((long) WEIGHT * n), x, xAt, y, yAt, n);
    }

    private ExactSum add(boolean simd, double[] x, int xAt, double[] y, int yAt, int n) {
        sum.clear();
        for (int done = 0, count; done < n; done += count) {
            count = Math.min(Tuning.EXACT_BLOCK, n - done);
            int fast = simd ? SimdExactDot.addBlock(sum, x, xAt + done, y, yAt + done, count, halves) : 0;
            sum.addProducts(x, xAt + done + fast, y, yAt + done + fast, count - fast);
        }
        return sum;
    }
}
