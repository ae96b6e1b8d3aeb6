package org.rondo.benchmarks.exactsum;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.rondo.ExactSum;
import org.rondo.Span;
import org.rondo.linalg.Vectors;

/**
 * Times exact sums and dot products of a million doubles against plain scalar loops over the same arrays. The dot
 * product of {@code Vectors} needs {@code --add-modules jdk.incubator.vector}, which {@code rondo run} passes.
 */
public final class ExactSumComparison {
    private static final int COUNT = 1_000_000;
    private static final int WARM_UP_RUNS = 60;
    private static final int RUNS = 41;

    private static volatile double sink;

    private ExactSumComparison() {}

    public static void main(String[] args) {
        compare("gaussian", SplittableRandom::nextGaussian);
        compare("30-decades", random -> Math.scalb(random.nextGaussian(), random.nextInt(-50, 50)));
        compare("240-decades", random -> Math.scalb(random.nextGaussian(), random.nextInt(-400, 400)));
    }

    private static void compare(String data, ToDoubleFunction<SplittableRandom> distribution) {
        SplittableRandom random = new SplittableRandom(1);
        double[] x = DoubleStream.generate(() -> distribution.applyAsDouble(random))
                .limit(COUNT)
                .toArray();
        double[] y = DoubleStream.generate(() -> distribution.applyAsDouble(random))
                .limit(COUNT)
                .toArray();
        double[] ones = new double[COUNT];
        Arrays.fill(ones, 1);
        double sum = referenceDot(x, ones);
        report("exact-sum-span-" + data, sum, () -> spanSum(x), () -> plainSum(x));
        report("exact-sum-loop-" + data, sum, () -> loopSum(x), () -> plainSum(x));
        double dot = referenceDot(x, y);
        report("exact-dot-" + data, dot, () -> Vectors.exactDot(x, y), () -> plainDot(x, y));
        report("exact-sum-products-" + data, dot, () -> addProducts(x, y), () -> plainDot(x, y));
    }

    private static void report(String name, double expected, DoubleSupplier exact, DoubleSupplier plain) {
        double[] exactTimes = new double[RUNS];
        double[] plainTimes = new double[RUNS];
        for (int run = -WARM_UP_RUNS; run < RUNS; run++) {
            exactTimes[Math.max(run, 0)] = microseconds(exact);
            if (sink != expected) throw new IllegalStateException(name + " gave " + sink + ", not " + expected);
            plainTimes[Math.max(run, 0)] = microseconds(plain);
        }
        System.out.printf(
                Locale.ROOT, "%s\tus\t%.1f\tplain-loop\t%.1f%n", name, median(exactTimes), median(plainTimes));
    }

    private static double microseconds(DoubleSupplier work) {
        long start = System.nanoTime();
        sink = work.getAsDouble();
        return (System.nanoTime() - start) / 1e3;
    }

    private static double median(double[] times) {
        Arrays.sort(times);
        return times[times.length / 2];
    }

    private static double spanSum(double[] values) {
        ExactSum sum = new ExactSum();
        sum.add(Span.of(values));
        return sum.doubleValue();
    }

    private static double loopSum(double[] values) {
        ExactSum sum = new ExactSum();
        for (double value : values) sum.add(value);
        return sum.doubleValue();
    }

    private static double addProducts(double[] x, double[] y) {
        ExactSum sum = new ExactSum();
        sum.addProducts(x, 0, y, 0, x.length);
        return sum.doubleValue();
    }

    private static double plainSum(double[] values) {
        double sum = 0;
        for (double value : values) sum += value;
        return sum;
    }

    private static double plainDot(double[] x, double[] y) {
        double sum = 0;
        for (int i = 0; i < x.length; i++) sum += x[i] * y[i];
        return sum;
    }

    /** Sums whole significands for each power of two, since a million full decimal expansions would take minutes. */
    private static double referenceDot(double[] x, double[] y) {
        int lowest = 2 * (Double.MIN_EXPONENT - 53);
        BigDecimal[] byScale = new BigDecimal[-2 * lowest];
        Arrays.fill(byScale, BigDecimal.ZERO);
        for (int i = 0; i < x.length; i++) {
            int slot = scale(x[i]) + scale(y[i]) - lowest;
            byScale[slot] = byScale[slot].add(significand(x[i]).multiply(significand(y[i])));
        }
        BigDecimal sum = BigDecimal.ZERO;
        for (int slot = byScale.length - 1; slot >= 0; slot--)
            sum = sum.add(sum).add(byScale[slot]);
        return sum.multiply(new BigDecimal("0.5").pow(-lowest)).doubleValue();
    }

    private static int scale(double value) {
        return Math.getExponent(value) - 52;
    }

    private static BigDecimal significand(double value) {
        return BigDecimal.valueOf((long) Math.scalb(value, -scale(value)));
    }
}
