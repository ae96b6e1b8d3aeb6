package org.rondo.linalg.kernel;

import org.rondo.ExactSum;

/** A dot product with no rounding. The core's accumulator holds it, and SIMD does most of the work where it can. */
public final class ExactDot {
    private static final ThreadLocal<ExactDot> WORKSPACE = ThreadLocal.withInitial(ExactDot::new);

    private final ExactSum sum = new ExactSum();
    private final double[] halves = new double[2 * Tuning.EXACT_BLOCK];

    private ExactDot() {}

    /** The dot product of two ranges, in an accumulator that this thread's next call reuses. */
    public static ExactSum of(double[] x, int xAt, double[] y, int yAt, int n) {
        ExactDot space = WORKSPACE.get();
        ExactSum sum = space.sum;
        sum.clear();
        for (int done = 0, count; done < n; done += count) {
            count = Math.min(Tuning.EXACT_BLOCK, n - done);
            int fast = Machine.SIMD ? SimdExactDot.addBlock(sum, x, xAt + done, y, yAt + done, count, space.halves) : 0;
            sum.addProducts(x, xAt + done + fast, y, yAt + done + fast, count - fast);
        }
        return sum;
    }
}
