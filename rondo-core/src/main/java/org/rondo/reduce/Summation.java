package org.rondo.reduce;

/**
 * Adds doubles and products exactly: single values through {@link Buckets}, and arrays a block at a time.
 *
 * <p>Adding a large enough constant to a double rounds it to a multiple of that constant's last place, and the low bits
 * of the result are that multiple, as an integer. Integers add exactly and in any order, and what the rounding left
 * over is again a double. So each pass over a block moves its top 52 binary places into a {@link FixedPoint}, until
 * nothing is left. A product is first written as two doubles, its rounded value and its error.
 */
public final class Summation {
    /** Three blocks about fill the level-1 cache, and a block's 52-bit integers add up within a long. */
    private static final int BLOCK = 1024;

    /** Fewer values than this do not repay the passes. */
    private static final int SMALLEST_BLOCK = 32;

    /** More passes cost more than the buckets do. */
    private static final int MAX_PASSES = 3;

    /** How many blocks go straight to the buckets after one that spanned too many places. */
    private static final int BLOCKS_LIKE_A_WIDE_ONE = 63;

    /** The constant for a larger exponent would overflow. */
    private static final int MAX_EXPONENT = Double.MAX_EXPONENT - 3;

    private static final double[] NONE = {};

    private final FixedPoint total = new FixedPoint();
    private final Buckets buckets = new Buckets(total);
    private double[] terms = NONE;
    private double[] errors = NONE;
    private double[] shifted = NONE;
    private int wideBlocks;

    public static double round(long[] digits) {
        return FixedPoint.ofDigits(digits).round();
    }

    /** Where single values go. */
    public Buckets buckets() {
        return buckets;
    }

    public void add(double[] values, int from, int to) {
        for (int start = from, count; start < to; start += count) {
            count = Math.min(to - start, BLOCK);
            if (count < SMALLEST_BLOCK || expectWide()) {
                buckets.add(values, start, start + count);
            } else {
                terms = copy(values, start, terms, count);
                drain(terms, count, BlockLoops.largestExponent(terms, count));
            }
        }
    }

    public void addProduct(double x, double y) {
        if (BlockLoops.isModerate(x) && BlockLoops.isModerate(y)) {
            buckets.add(x * y);
            buckets.add(BlockLoops.productError(x, y));
        } else {
            total.addProduct(x, y);
        }
    }

    public void addProducts(double[] x, int xFrom, double[] y, int yFrom, int length) {
        for (int done = 0, count; done < length; done += count) {
            count = Math.min(length - done, BLOCK);
            if (count < SMALLEST_BLOCK || !tryAddProducts(x, xFrom + done, y, yFrom + done, count)) {
                for (int i = done; i < done + count; i++) total.addProduct(x[xFrom + i], y[yFrom + i]);
            }
        }
    }

    private boolean tryAddProducts(double[] x, int xFrom, double[] y, int yFrom, int count) {
        terms = copy(x, xFrom, terms, count);
        errors = copy(y, yFrom, errors, count);
        if (!BlockLoops.areModerate(terms, count) || !BlockLoops.areModerate(errors, count)) return false;
        BlockLoops.multiply(terms, errors, count);
        if (expectWide()) {
            buckets.add(terms, 0, count);
            buckets.add(errors, 0, count);
        } else {
            int exponent = BlockLoops.largestExponent(terms, count);
            drain(terms, count, exponent);
            drain(errors, count, exponent - Double.PRECISION);
        }
        return true;
    }

    public void add(Summation other) {
        total.add(other.settled());
    }

    public double round() {
        return settled().round();
    }

    public long[] digits() {
        return settled().digits();
    }

    public void clear() {
        settled().clear();
        wideBlocks = 0;
    }

    private FixedPoint settled() {
        buckets.empty();
        return total;
    }

    private boolean expectWide() {
        if (wideBlocks == 0) return false;
        wideBlocks--;
        return true;
    }

    private static double[] copy(double[] values, int from, double[] buffer, int count) {
        double[] block = withRoom(buffer, count);
        System.arraycopy(values, from, block, 0, count);
        return block;
    }

    private static double[] withRoom(double[] buffer, int count) {
        return buffer.length >= count ? buffer : new double[Math.clamp(2L * buffer.length, count, BLOCK)];
    }

    /** Adds a block, whose magnitudes are at most {@code 2^(exponent + 1)}, and overwrites it. */
    private void drain(double[] block, int count, int exponent) {
        if (exponent <= MAX_EXPONENT) {
            shifted = withRoom(shifted, count);
            for (int pass = 0; pass < MAX_PASSES; pass++) {
                int constantExponent = Math.max(exponent + 2 - 52 * pass, Double.MIN_EXPONENT);
                double constant = Math.scalb(1.5, constantExponent);
                BlockLoops.roundOff(block, constant, shifted, count);
                total.add(BlockLoops.sumOfSteps(shifted, constant, count), constantExponent - 52);
                // One pass is seldom enough, so it is not worth a look.
                if (pass > 0 && BlockLoops.areZero(block, count)) return;
            }
        }
        buckets.add(block, 0, count);
        wideBlocks = BLOCKS_LIKE_A_WIDE_ONE;
    }
}
