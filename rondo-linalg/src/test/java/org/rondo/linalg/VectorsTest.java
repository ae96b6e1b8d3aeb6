package org.rondo.linalg;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.rondo.linalg.Precision.doubles;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("kernels")
@ParameterizedClass
@EnumSource(Precision.class)
class VectorsTest {
    /** On both sides of one, two and four vectors of every width. */
    private static final int[] SIZES = {0, 1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 201};

    private final SplittableRandom random = new SplittableRandom(6);
    private final Precision precision;

    VectorsTest(Precision precision) {
        this.precision = precision;
    }

    /** Vectors of each size: plain, and with special values anywhere. */
    private List<double[]> samples() {
        List<double[]> samples = new ArrayList<>();
        for (int n : SIZES) {
            samples.add(Precision.integers(random, n));
            for (double special : new double[] {NaN, POSITIVE_INFINITY, NEGATIVE_INFINITY, -0.0}) {
                double[] x = Precision.integers(random, n);
                for (int i = 0; i < Math.min(n, 2); i++) x[random.nextInt(n)] = special;
                samples.add(x);
            }
        }
        return samples;
    }

    /** The values between margins that would spoil any result that strays into them. */
    private Object padded(double[] values, int before) {
        double[] all = new double[before + values.length + 17];
        Arrays.fill(all, 1e6);
        System.arraycopy(values, 0, all, before, values.length);
        return precision.array(all);
    }

    private void assertReduces(String name, double[] x, double expected) {
        assertEquals(expected, precision.vectors(name, precision.array(x)), name);
        assertEquals(expected, precision.vectors(name, padded(x, 3), 3, x.length), name);
    }

    @Test
    void reductionsMatchPlainLoops() {
        for (double[] x : samples()) {
            assertReduces("sum", x, Arrays.stream(x).reduce(0, Double::sum));
            assertReduces("norm1", x, Arrays.stream(x).map(Math::abs).reduce(0, Double::sum));
            assertReduces("normMax", x, Arrays.stream(x).map(Math::abs).reduce(0, Math::max));
            assertReduces("norm", x, precision.round(Math.sqrt(dot(x, x))));
            assertReduces("min", x, Arrays.stream(x).reduce(POSITIVE_INFINITY, Math::min));
            assertReduces("max", x, Arrays.stream(x).reduce(NEGATIVE_INFINITY, Math::max));
            double[] y = Precision.integers(random, x.length);
            assertEquals(dot(x, y), precision.vectors("dot", precision.array(x), precision.array(y)));
            assertEquals(dot(x, y), precision.vectors("dot", padded(x, 1), 1, padded(y, 6), 6, x.length));
        }
    }

    private static double dot(double[] x, double[] y) {
        return IntStream.range(0, x.length).mapToDouble(i -> x[i] * y[i]).reduce(0, Double::sum);
    }

    @Test
    void indexesAreThoseOfTheFirstExtreme() {
        List<double[]> samples = samples();
        double[] zeros = new double[70];
        zeros[40] = -0.0;
        samples.add(zeros);
        Map<String, DoubleBinaryOperator> extremes = Map.of("indexOfMin", Math::min, "indexOfMax", Math::max);
        for (double[] x : samples) {
            extremes.forEach((name, extreme) -> {
                double value = Arrays.stream(x).reduce(extreme).orElse(0);
                int index = Arrays.stream(x).boxed().toList().indexOf(value);
                assertEquals(index, precision.vectors(name, precision.array(x)));
                assertEquals(index < 0 ? -1 : index + 5, precision.vectors(name, padded(x, 5), 5, x.length));
            });
        }
    }

    @Test
    void normNeitherOverflowsNorUnderflows() {
        for (double unit : new double[] {precision.largest / 64, precision.smallest, Math.sqrt(precision.smallest)}) {
            double[] x = new double[100];
            Arrays.fill(x, precision.round(-3 * unit));
            assertEquals(-10 * x[0], precision.vectors("norm", precision.array(x)), -40 * x[0] * precision.epsilon);
        }
        assertReduces("norm", new double[] {precision.largest, precision.largest}, POSITIVE_INFINITY);
    }

    private double[] each(double[] x, double[] y, DoubleBinaryOperator operator) {
        return IntStream.range(0, x.length)
                .mapToDouble(i -> precision.round(operator.applyAsDouble(x[i], y[i])))
                .toArray();
    }

    @Test
    void elementWiseArithmeticMatchesPlainLoops() {
        Map<String, DoubleBinaryOperator> operators = Map.of(
                "setSum", Double::sum,
                "setDifference", (a, b) -> a - b,
                "setProduct", (a, b) -> a * b,
                "setQuotient", (a, b) -> a / b);
        for (double[] x : samples()) {
            double[] y = Precision.integers(random, x.length);
            operators.forEach((name, operator) -> {
                Object inPlace = precision.array(x);
                precision.vectors(name, inPlace, inPlace, precision.array(y));
                assertArrayEquals(each(x, y, operator), doubles(inPlace), name);
                Object z = padded(y, 2);
                precision.vectors(name, z, 2, padded(x, 1), 1, padded(y, 7), 7, x.length);
                assertArrayEquals(doubles(padded(each(x, y, operator), 2)), doubles(z), name);
            });
        }
    }

    @Test
    void scalingRoundsEachStepWhereverTheElementLies() {
        double scale = precision.round(0.1);
        Map<String, DoubleBinaryOperator> operators = Map.of(
                "addScaled", (y, x) -> y + precision.round(scale * x),
                "scaleAndAdd", (y, x) -> precision.round(scale * y) + x);
        for (double[] x : samples()) {
            double[] y = Precision.integers(random, x.length);
            operators.forEach((name, operator) -> {
                Object whole = precision.array(y);
                precision.vectors(name, whole, scale, precision.array(x));
                assertArrayEquals(each(y, x, operator), doubles(whole), name);
                Object range = padded(y, 2);
                precision.vectors(name, range, 2, scale, padded(x, 5), 5, x.length);
                assertArrayEquals(doubles(padded(each(y, x, operator), 2)), doubles(range), name);
            });
            Object scaled = padded(x, 3);
            precision.vectors("scale", scaled, 3, scale, x.length);
            assertArrayEquals(doubles(padded(each(x, x, (a, _) -> a * scale), 3)), doubles(scaled));
        }
    }

    @Test
    void functionsAreWithinAFewUlps() {
        for (double[] sample : samples()) {
            double[] x = each(sample, sample, (a, _) -> a * Math.scalb(0.7, random.nextInt(-20, 3)));
            assertMaps("exp", x, Math::exp, 2);
            assertMaps("tanh", x, Math::tanh, 3);
            assertMaps("sigmoid", x, a -> 1 / (1 + Math.exp(-a)), 4);
            double[] large = Arrays.stream(sample).map(a -> a + 5000).toArray();
            double max = Arrays.stream(large).max().orElse(0);
            double total = Arrays.stream(large).map(a -> Math.exp(a - max)).sum();
            assertMaps("softmax", large, a -> Math.exp(a - max) / total, 8 + x.length / 4);
        }
    }

    @Test
    void functionsHoldOverTheirWholeRange() {
        double reach = Math.log(precision.largest) - 2;
        for (double scale : new double[] {reach, 25, 1, 1e-9}) {
            double[] x =
                    random.doubles(2000, -scale, scale).map(precision::round).toArray();
            assertMaps("exp", x, Math::exp, 2);
            assertMaps("tanh", x, Math::tanh, 3);
            assertMaps("sigmoid", x, a -> 1 / (1 + Math.exp(-a)), 4);
        }
    }

    @Test
    void functionsOverflowUnderflowAndKeepTheSignOfZero() {
        double infinity = Double.POSITIVE_INFINITY;
        double[] x = {Double.NaN, infinity, -infinity, precision.largest, -precision.largest, 800, -800, 0.0, -0.0};
        assertGives("exp", x, Double.NaN, infinity, 0, infinity, 0, infinity, 0, 1, 1);
        assertGives("tanh", x, Double.NaN, 1, -1, 1, -1, 1, -1, 0.0, -0.0);
        assertGives("sigmoid", x, Double.NaN, 1, 0, 1, 0, 1, 0, 0.5, 0.5);
        assertGives("exp", new double[] {Math.log(3 * precision.smallest)}, 3 * precision.smallest);
    }

    /** Each argument comes many times, so that it meets the vector loop and its tail. */
    private void assertGives(String name, double[] x, double... expected) {
        Object array = precision.array(IntStream.range(0, 37 * x.length)
                .mapToDouble(i -> x[i % x.length])
                .toArray());
        precision.vectors(name, array);
        double[] actual = doubles(array);
        for (int i = 0; i < actual.length; i++)
            assertEquals(expected[i % x.length], actual[i], name + " of " + x[i % x.length]);
    }

    private void assertMaps(String name, double[] x, DoubleUnaryOperator function, int ulps) {
        Object whole = precision.array(x);
        Object range = padded(x, 3);
        precision.vectors(name, whole);
        precision.vectors(name, range, 3, x.length);
        double[] actual = doubles(whole);
        double[] inRange = doubles(range);
        for (int i = 0; i < x.length; i++) {
            double expected = function.applyAsDouble(x[i]);
            double error = Double.isFinite(expected) ? ulps * precision.epsilon * Math.abs(expected) : 0;
            assertEquals(expected, actual[i], error, name);
            assertEquals(expected, inRange[3 + i], error, name);
        }
        assertThat(new double[] {inRange[2], inRange[3 + x.length]}).containsOnly(1e6);
    }

    @Test
    void lookUpFollowsTheIndexesEvenIntoItsOwnResult() {
        for (double[] table : samples()) {
            int n = table.length;
            int[] indexes = random.ints(n + 2, 0, Math.max(n, 1)).toArray();
            double[] expected =
                    Arrays.stream(indexes, 2, n + 2).mapToDouble(i -> table[i]).toArray();
            Object y = padded(table, 4);
            precision.vectors("lookUp", y, 4, precision.array(table), indexes, 2, n);
            assertArrayEquals(doubles(padded(expected, 4)), doubles(y));
            Object permuted = precision.array(table);
            precision.vectors("lookUp", permuted, permuted, Arrays.copyOfRange(indexes, 2, n + 2));
            assertArrayEquals(expected, doubles(permuted));
        }
    }

    @Test
    void refusedCallsChangeNothing() {
        double[] values = Precision.integers(random, 40);
        Object x = precision.array(values);
        Object shorter = precision.array(1, 2, 3);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> precision.vectors("addScaled", x, 2.0, shorter))
                .withMessage("The lengths differ: 40 and 3");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> precision.vectors("addScaled", x, 1, 2.0, x, 0, 20))
                .withMessageContaining("partly overlaps");
        assertThatIndexOutOfBoundsException().isThrownBy(() -> precision.vectors("scale", x, 1, 2.0, 40));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> precision.vectors("sum", x, 1, -1));
        assertThatIndexOutOfBoundsException()
                .isThrownBy(() -> precision.vectors("addScaled", x, 0, 2.0, shorter, 0, 4));
        for (int wrong : new int[] {-1, 3, Integer.MIN_VALUE, Integer.MAX_VALUE}) {
            int[] indexes = new int[40];
            indexes[39] = wrong;
            assertThatIndexOutOfBoundsException().isThrownBy(() -> precision.vectors("lookUp", x, shorter, indexes));
        }
        assertArrayEquals(values, doubles(x));
    }
}
