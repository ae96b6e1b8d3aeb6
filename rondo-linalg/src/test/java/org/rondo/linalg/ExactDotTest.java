package org.rondo.linalg;

import static java.lang.Double.MAX_VALUE;
import static java.lang.Double.MIN_VALUE;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigDecimal;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("kernels")
class ExactDotTest {
    private final SplittableRandom random = new SplittableRandom(4);

    static double model(double[] x, double[] y, int from, int to) {
        BigDecimal sum = BigDecimal.ZERO;
        for (int i = from; i < to; i++) sum = sum.add(new BigDecimal(x[i]).multiply(new BigDecimal(y[i])));
        return sum.doubleValue();
    }

    private double[] values(int count, int lowest, int highest) {
        return random.doubles(count, -2, 2)
                .map(value -> random.nextInt(20) == 0 ? 0 : Math.scalb(value, random.nextInt(lowest, highest + 1)))
                .toArray();
    }

    @ParameterizedTest
    @CsvSource({
        "0,0",
        "-30,30",
        "-65,65",
        "-390,490",
        "-392,-380",
        "-442,-430",
        "-460,-445",
        "485,499",
        "495,505",
        "-545,-520",
        "-1074,1022"
    })
    void equalsTheDecimalSumRoundedOnce(int lowest, int highest) {
        for (int n : new int[] {0, 1, 2, 7, 8, 9, 33, Math.max(-lowest, highest) > 100 ? 99 : 1031}) {
            double[] x = values(2 * n + 1, lowest, highest);
            double[] y = values(2 * n + 1, lowest, highest);
            assertEquals(model(x, y, 1, n + 1), Vectors.exactDot(x, 1, y, 1, n));
            // All but one small product cancel, so that every bit of the others counts.
            for (int i = 1; i <= n; i++) {
                x[2 * n + 1 - i] = -y[i];
                y[2 * n + 1 - i] = x[i];
            }
            x[0] = Math.scalb(x[0], -200);
            assertEquals(model(x, y, 0, 1), Vectors.exactDot(x, y));
        }
    }

    /** Pairs of factors, among zeros enough to fill whole vectors. */
    private static double dot(double... pairs) {
        double[] x = new double[64];
        double[] y = new double[64];
        for (int i = 0; i < pairs.length; i += 2) {
            x[5 * i] = pairs[i];
            y[5 * i] = pairs[i + 1];
        }
        return Vectors.exactDot(x, y);
    }

    @Test
    void roundsTiesToEvenAndSeesTheSmallestRemainder() {
        assertEquals(1, dot(1, 1, 0x1p-53, 1));
        assertEquals(1 + 0x1p-51, dot(1 + 0x1p-52, 1, 0x1p-53, 1));
        assertEquals(-1 - 0x1p-52, dot(-1, 1, -0x1p-53, 1, MIN_VALUE, -MIN_VALUE));
        assertEquals(0, dot(MIN_VALUE, 0.5));
        assertEquals(MIN_VALUE, dot(MIN_VALUE, 0.5, MIN_VALUE, MIN_VALUE));
        assertEquals(0x1p-104, dot(1 + 0x1p-52, 1 + 0x1p-52, -1 - 0x1p-51, 1));
    }

    @Test
    void overflowsOnlyIfTheResultDoes() {
        assertEquals(6, dot(MAX_VALUE, MAX_VALUE, 2, 3, -MAX_VALUE, MAX_VALUE));
        assertEquals(MAX_VALUE, dot(MAX_VALUE, 1, 0x1p970, 1, -1, 1));
        assertEquals(POSITIVE_INFINITY, dot(MAX_VALUE, 1, 0x1p970, 1));
        assertEquals(NEGATIVE_INFINITY, dot(MAX_VALUE, -MAX_VALUE));
    }

    @Test
    void specialValuesFollowTheUsualRules() {
        assertEquals(NaN, dot(1, 1, NaN, 0));
        assertEquals(NaN, dot(POSITIVE_INFINITY, 0));
        assertEquals(NaN, dot(POSITIVE_INFINITY, 1, POSITIVE_INFINITY, -1));
        assertEquals(NEGATIVE_INFINITY, dot(POSITIVE_INFINITY, -MIN_VALUE, MAX_VALUE, MAX_VALUE));
    }
}
