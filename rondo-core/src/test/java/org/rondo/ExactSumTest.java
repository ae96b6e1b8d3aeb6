package org.rondo;

import static java.lang.Double.MAX_VALUE;
import static java.lang.Double.MIN_VALUE;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExactSumTest {
    private static final int[] COUNTS = {0, 1, 2, 31, 32, 33, 999, 1000, 1024, 1025, 5000};
    private static final BigDecimal SMALLEST_PRODUCT = new BigDecimal(MIN_VALUE).pow(2);

    private final SplittableRandom random = new SplittableRandom(4);

    @ParameterizedTest
    @CsvSource({"0,1", "-20,20", "-45,45", "-400,400", "-1080,-1020", "-1080,-900", "1015,1023", "-1080,1023"})
    void sumsAreRoundedOnce(int lowest, int highest) {
        for (int count : COUNTS) {
            double[] values = values(count, lowest, highest);
            assertSum(referenceDot(values, filled(count, 1)), values);
        }
    }

    @ParameterizedTest
    @CsvSource({"0,1", "-20,20", "-45,45", "-400,400", "-482,-476", "476,482", "-545,-500", "500,512", "-1080,1023"})
    void dotProductsAreRoundedOnce(int lowest, int highest) {
        for (int count : COUNTS) {
            double[] x = values(count, lowest, highest);
            double[] y = values(count, lowest, highest);
            ExactSum atOnce = new ExactSum();
            atOnce.addProducts(padded(x, 3), 3, padded(y, 5), 5, count);
            ExactSum singly = new ExactSum();
            for (int i = 0; i < count; i++) singly.addProduct(x[i], y[i]);
            assertValue(atOnce, referenceDot(x, y));
            assertThat(singly.digits()).isEqualTo(atOnce.digits());
        }
    }

    @ParameterizedTest
    @CsvSource({"0,1", "-60,60", "-1080,1023"})
    void cancellationLeavesTheSmallestTerm(int lowest, int highest) {
        double[] half = values(3000, lowest, highest);
        double[] values = Arrays.copyOf(half, 6001);
        values[3000] = -MIN_VALUE;
        for (int i = 0; i < half.length; i++) values[6000 - i] = -half[i];
        assertSum(-MIN_VALUE, values);
    }

    @Test
    void roundsTiesToEvenAndSeesEveryLowerBit() {
        assertSum(1, 1, 0x1p-53);
        assertSum(Math.nextUp(1.0), 1, 0x1p-53, MIN_VALUE);
        assertSum(1 + 0x1p-51, Math.nextUp(1.0), 0x1p-53);
        assertSum(-Math.nextUp(1.0), -Math.nextUp(1.0), -0x1p-53, MIN_VALUE);
        ExactSum tiny = new ExactSum();
        tiny.addProduct(MIN_VALUE, 0.5);
        assertValue(tiny, 0);
        tiny.addProduct(MIN_VALUE, MIN_VALUE);
        assertValue(tiny, MIN_VALUE);
    }

    @Test
    void onlyTheResultCanOverflow() {
        assertSum(MAX_VALUE, MAX_VALUE, MAX_VALUE, -MAX_VALUE);
        assertSum(POSITIVE_INFINITY, MAX_VALUE, 0x1p970);
        assertSum(MAX_VALUE, MAX_VALUE, 0x1p970, -MIN_VALUE);
        assertSum(NEGATIVE_INFINITY, -MAX_VALUE, -MAX_VALUE);
        ExactSum sum = new ExactSum();
        sum.addProduct(MAX_VALUE, MAX_VALUE);
        sum.add(3);
        sum.addProduct(-MAX_VALUE, MAX_VALUE);
        assertValue(sum, 3);
    }

    @Test
    void longRunsOfTheLargestSignificandDoNotOverflowAWord() {
        for (double value : new double[] {Math.nextDown(2.0), -Math.nextDown(0x1p30), Math.nextDown(0x1p-1022)}) {
            assertSum(value * 65536, filled(65536, value));
        }
    }

    @Test
    void valuesThatAreNotFiniteDominate() {
        for (int count : new int[] {2, 100, 3000}) {
            double[] values = values(count, -5, 5);
            values[count - 1] = NEGATIVE_INFINITY;
            assertSum(NEGATIVE_INFINITY, values);
            values[0] = POSITIVE_INFINITY;
            assertSum(NaN, values);
            values[count - 1] = 1;
            assertSum(POSITIVE_INFINITY, values);
            ExactSum dot = new ExactSum();
            dot.addProducts(values, 0, filled(count, -MIN_VALUE), 0, count);
            assertValue(dot, NEGATIVE_INFINITY);
            dot.addProducts(values, 0, filled(count, 0), 0, count);
            assertValue(dot, NaN);
            values[0] = 1;
            values[count - 1] = NaN;
            assertSum(NaN, values);
        }
    }

    @Test
    void zeroIsPositive() {
        assertSum(0.0, -0.0, -0.0);
        assertSum(0.0, -1, 1);
    }

    @Test
    void takesAnyViewOfDoublesOrFloats() {
        double[] values = values(2500, -30, 30);
        double expected = referenceDot(values, filled(2500, 1));
        assertValue(of(Span.of(padded(values, 3)).slice(3, 2500)), expected);
        assertValue(
                of(Span.of(new double[][] {Arrays.copyOf(values, 7), {}, Arrays.copyOfRange(values, 7, 2500)})),
                expected);
        Span unaligned =
                Span.of(new double[2501]).as(DataType.BYTE).slice(3, 20000).as(DataType.DOUBLE);
        unaligned.copyFrom(Span.of(values));
        assertValue(of(unaligned), expected);
        assertValue(of(Span.of(Arena.ofAuto().allocateFrom(JAVA_DOUBLE, values), DataType.DOUBLE)), expected);
        Span floats = Span.of(Span.of(values).toFloatArray());
        assertValue(of(floats), referenceDot(floats.toDoubleArray(), filled(2500, 1)));
    }

    @Test
    void refusesBadInputAndKeepsItsValue() {
        ExactSum sum = of(Span.of(new double[] {5}));
        assertThatThrownBy(() -> sum.add(Span.of(new int[1])))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("INT");
        assertThatThrownBy(() -> sum.add(filled(2, 1), 0, 3)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> sum.addProducts(filled(3, 1), 0, filled(3, 1), 1, 3))
                .isInstanceOf(IndexOutOfBoundsException.class);
        assertValue(sum, 5);
    }

    @Test
    void mergesReadsAndClears() {
        ExactSum sum = new ExactSum();
        for (int i = 1; i <= 3000; i++) {
            sum.add(1);
            if (i % 1100 == 0) assertValue(sum, i);
        }
        ExactSum other = of(Span.of(new double[] {-0.5}));
        sum.add(other);
        sum.add(sum);
        assertValue(sum, 5999);
        assertValue(other, -0.5);
        for (int i = 0; i < 3000; i++) sum.add(i == 0 ? NaN : 1);
        sum.clear();
        sum.add(2);
        assertValue(sum, 2);
        assertThatThrownBy(() -> {
                    for (int i = 0; i < 3000; i++) sum.add(sum);
                })
                .isInstanceOf(ArithmeticException.class);
    }

    @Test
    void digitsOfAMillionRanksAddWithoutOverflow() {
        for (double value :
                new double[] {-MIN_VALUE, -1.5, 0x1.fffffp1000, POSITIVE_INFINITY, NEGATIVE_INFINITY, NaN}) {
            long[] digits = of(Span.of(new double[] {value})).digits();
            Arrays.setAll(digits, i -> Math.multiplyExact(digits[i], 1 << 20));
            assertThat(ExactSum.round(digits)).isEqualTo(Double.valueOf(value * (1 << 20)));
        }
    }

    /** Adds the values at once, one by one, and as two ranks would. */
    private static void assertSum(double expected, double... values) {
        ExactSum atOnce = of(Span.of(values));
        assertValue(atOnce, expected);
        ExactSum singly = new ExactSum();
        for (double value : values) singly.add(value);
        assertThat(singly.digits()).isEqualTo(atOnce.digits());
        ExactSum first = new ExactSum();
        first.add(values, 0, values.length / 3);
        ExactSum second = new ExactSum();
        second.add(values, values.length / 3, values.length - values.length / 3);
        long[] digits = first.digits();
        long[] more = second.digits();
        Arrays.setAll(digits, i -> digits[i] + more[i]);
        assertThat(ExactSum.round(digits)).isEqualTo(Double.valueOf(expected));
    }

    private static void assertValue(ExactSum sum, double expected) {
        assertThat(sum.doubleValue()).isEqualTo(Double.valueOf(expected));
    }

    private static ExactSum of(Span values) {
        ExactSum sum = new ExactSum();
        sum.add(values);
        return sum;
    }

    private double[] values(int count, int lowest, int highest) {
        double[] values = new double[count];
        Arrays.setAll(
                values,
                _ -> random.nextInt(20) == 0
                        ? 0
                        : Math.scalb(
                                random.nextDouble(1, 2) * (random.nextBoolean() ? 1 : -1),
                                random.nextInt(lowest, highest + 1)));
        return values;
    }

    private static double[] filled(int count, double value) {
        double[] values = new double[count];
        Arrays.fill(values, value);
        return values;
    }

    private static double[] padded(double[] values, int padding) {
        double[] padded = filled(values.length + 2 * padding, NaN);
        System.arraycopy(values, 0, padded, padding, values.length);
        return padded;
    }

    private static double referenceDot(double[] x, double[] y) {
        BigInteger sum = BigInteger.ZERO;
        for (int i = 0; i < x.length; i++) {
            sum = sum.add(significand(x[i]).multiply(significand(y[i])).shiftLeft(scale(x[i]) + scale(y[i]) + 2148));
        }
        return new BigDecimal(sum).multiply(SMALLEST_PRODUCT).doubleValue();
    }

    private static int scale(double value) {
        return Math.max(Math.getExponent(value), Double.MIN_EXPONENT) - 52;
    }

    private static BigInteger significand(double value) {
        return BigInteger.valueOf((long) Math.scalb(value, -scale(value)));
    }
}
