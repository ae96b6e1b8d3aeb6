package org.rondo.linalg.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DecimalsTest {
    private final SplittableRandom random = new SplittableRandom(1);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0",
                "-0",
                "+.5",
                "12.",
                "007",
                "1E+007",
                "0e999",
                "1e999",
                "-1e-999",
                "4.9e-324",
                "2.2250738585072011e-308",
                "1e-307",
                "9999999999999999999e289",
                "1.7976931348623157e308",
                "9007199254740993",
                "9007199254740995",
                "18446744073709551616",
                "1e23",
                "0.000000000000000000000000000001",
                "1e99999999999999999999",
                "-Infinity"
            })
    void agreesWithTheJdkAtTheEdges(String text) {
        assertAgrees(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "-", ".", "e5", "1e", "1e+", "1.2.3", "1d", "1f", "0x10", "1 2", "--1", "1,5", "in", "１"})
    void refusesOtherText(String text) {
        assertThat(Decimals.parse(text, 0, text.length(), '.')).isNaN();
        assertThat(Decimals.spellsNaN(text)).isFalse();
    }

    @Test
    void agreesWithTheJdkOnRandomDigits() {
        for (int i = 0; i < 50_000; i++) {
            assertAgrees(
                    Long.toUnsignedString(random.nextLong() >>> random.nextInt(64)) + "e" + random.nextInt(-345, 310));
        }
    }

    @Test
    void agreesWithTheJdkNextToTheMidpointOfTwoDoubles() {
        for (int i = 0; i < 10_000; i++) {
            double low = Math.scalb(random.nextDouble(1, 2), random.nextInt(-1020, 1020));
            BigDecimal midpoint = new BigDecimal(low).add(new BigDecimal(Math.ulp(low) / 2));
            assertAgrees(midpoint.round(new MathContext(random.nextInt(17, 21))).toString());
        }
    }

    private static void assertAgrees(String text) {
        assertEquals(Double.parseDouble(text), Decimals.parse(text, 0, text.length(), '.'), text);
        assertEquals(Double.parseDouble(text), Decimals.parse(text.replace('.', ','), 0, text.length(), ','), text);
    }
}
