package org.rondo.linalg.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest extends FileFixture {
    private static final double[][] CLEAN = {{1.5, -2, 3000}, {0.125, 1234.5, 6}};
    private static final CsvOptions DEFAULTS = CsvOptions.defaults();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1.5,-2,3000\n0.125,1234.5,6\n",
                "\uFEFF1.5,-2,3000\r\n0.125,1234.5,6",
                "a,b,c\r1.5,-2,3000\r\r  \r0.125,1234.5,6\r,,\r",
                "a;b;c\n1.5;-2;3000\n0.125;1234.5;6\n",
                "a;b;c\n1,5;-2;3000\n0,125;1234,5;6\n",
                "1,5;-2;3.000\n0,125;1.234,5;6\n",
                "1,5\t\u22122\t3\u00A0000\n0,125\t1 234,5\t6\n",
                "1.5|-2|3'000\n0.125|1'234.5|6\n",
                "# a b c\n  1.5e0  -2   3E3\n# 9 9 9\n  .125  1234.5  6. \n",
                "\"a\",\"b,\n\"\"c\"\"\",\"d\"\n\"1.5\", \"-2\" ,\"3,000\"\n0.125,\"1,234.5\", 6\n",
                "\"1,5\",-2,3000\n\"0,125\",\"1234,5\",6\n",
                "Results, May 2024\nSamples;2\n\nx;y;z\nm;kg;-\n1,5;-2;3000\n0,125;1234,5;6\n",
                "Results; 2024\nx,y,z\n1.5,-2,3000\n0.125,1234.5,6\n",
                "The \"best\" results\n1.5,-2,3000\n0.125,1234.5,6\n",
                "sep=,\n1.5,-2,3000,\n0.125,1234.5,6,\n",
                "Title,,,\n,,,\n,x,y,z\n,1.5,-2,3000\n,0.125,1234.5,6\n"
            })
    void readsWhatPeopleSave(String text) throws IOException {
        assertThat(read(file("a.csv", text))).isDeepEqualTo(CLEAN);
    }

    @Test
    void aLastRowOfEmptyCellsIsDroppedWithAWarning() throws IOException {
        PrintStream original = System.err;
        ByteArrayOutputStream warnings = new ByteArrayOutputStream();
        System.setErr(new PrintStream(warnings, true, UTF_8));
        try {
            assertThat(read(file("a.csv", "1.5,-2,3000\n0.125,1234.5,6\n,,\n,,\n")))
                    .isDeepEqualTo(CLEAN);
        } finally {
            System.setErr(original);
        }
        assertThat(warnings.toString(UTF_8)).hasLineCount(1).contains("a.csv:3:", "missingValue");
    }

    @Test
    void readsOtherEncodings() throws IOException {
        String text = "Größe\tµ\tc\r\n1.5\t-2\t3000\r\n0.125\t1234.5\t6\r\n";
        assertThat(read(file("a.tsv", ("\uFEFF" + text).getBytes(UTF_16LE)))).isDeepEqualTo(CLEAN);
        assertThat(read(file("a.csv.gz", gzip(text.getBytes(ISO_8859_1))))).isDeepEqualTo(CLEAN);
    }

    static List<Arguments> narrowTables() {
        return List.of(
                arguments("7", "7"),
                arguments("Run 5\n1.234\nnan\n", "1.234 / NaN"),
                arguments("x\n\"1,5\"\n\"2,25\"\n", "1.5 / 2.25"),
                arguments("1,5\n2,25\n", "1 5 / 2 25"),
                arguments("Title\n\n1,5\n2,25\n", "1 5 / 2 25"),
                arguments("Title\n1,5\n2,0.5\n", "1 5 / 2 0.5"),
                arguments("sep=,\n1,2,3\n", "1 2 3"),
                arguments("1,\t2.5\n", "1 2.5"),
                arguments("1.234;1\n".repeat(2) + "0.5;2\n", "1.234 1 / 1.234 1 / 0.5 2"));
    }

    @ParameterizedTest
    @MethodSource("narrowTables")
    void readsNarrowTables(String text, String expected) throws IOException {
        assertArrayEquals(matrix(expected), read(file("a.csv", text)));
    }

    static List<Arguments> faults() {
        return List.of(
                arguments("a,b\n", 1, "no row of numbers"),
                arguments("1,2\n\n3\n", 3, "width of 2, but this row has 1"),
                arguments("1,2\n3,4,5\n", 2, "width of 2, but this row has 3"),
                arguments("1,2\nTotal,2\n", 2, "column 1 is \"Total\""),
                arguments("1,x,3\n4,5,6\n", 1, "column 2 is \"x\""),
                arguments("a,b\n12%,5%\n4,5\n", 2, "\"12%\""),
                arguments("NA\n4\n", 1, "\"NA\""),
                arguments("#DIV/0!\n4\n", 1, "\"#DIV/0!\""),
                arguments("1,2\n#N/A,4\n", 2, "\"#N/A\""),
                arguments("1,2,\n4,5,6\n", 1, "column 3 is empty"),
                arguments("a,b,c\n1,2,\n4,5,\n", 2, "column 3 is empty"),
                arguments("1,2\n3,\"4\n5,6\n", 2, "quote"),
                arguments("1,2\n3,\"4\"5\n", 2, "quote"),
                arguments("1,2\n3,\"4\n5\"\n", 2, "\"4?5\""),
                arguments("1,5;2\n3.5;4\n", 2, "\"3.5\" here, but \"1,5\" in line 1"),
                arguments("1,5;2\n1.234;4\n", 2, "1.234 or 1234"),
                arguments("1.5\t2\n1,234\t4\n", 2, "1.234 or 1234"),
                arguments("1 234,5\n2 345,5\n", 1, "ambiguous"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void refusesWithLineAndCause(String text, int line, String cause) throws IOException {
        assertRefused(file("a.csv", text), line, cause);
    }

    static List<Arguments> doubts() {
        return List.of(
                arguments("1.234;5\n", 1, "decimalMark", DEFAULTS.decimalMark('.'), "1.234 5"),
                arguments("1.234;5\n", 1, "decimalMark", DEFAULTS.decimalMark(','), "1234 5"),
                arguments("\"1,234\",5\n", 1, "decimalMark", DEFAULTS.decimalMark(','), "1.234 5"),
                arguments("x\n1,5\n2,5\n", 2, "separator", DEFAULTS.separator(','), "1 5 / 2 5"),
                arguments("x\n1,5\n2,5\n", 2, "separator", DEFAULTS.decimalMark(','), "1.5 / 2.5"),
                arguments("1,5\n2,05\n", 2, "separator", DEFAULTS.separator(';'), "1.5 / 2.05"),
                arguments("1,5 2,5\n", 1, "separator", DEFAULTS.separator(' '), "1.5 2.5"),
                arguments("\nid,2023\n1,2\n", 2, "skipLines(2)", DEFAULTS.skipLines(2), "1 2"),
                arguments("n;kind\n1,5;cat\n2;dog\n", 2, "skipColumns(2)", DEFAULTS.skipColumns(2), "1.5 / 2"),
                arguments("1,5\n2,x\n", 2, "skipColumns(2)", DEFAULTS.skipColumns(2), "1 / 2"),
                arguments("NA,2,\n4,,6\n", 1, "missingValue", DEFAULTS.missingValue(-1), "-1 2 -1 / 4 -1 6"));
    }

    @ParameterizedTest
    @MethodSource("doubts")
    void optionsSettleWhatIsRefused(String text, int line, String advice, CsvOptions options, String expected)
            throws IOException {
        assertRefused(file("a.csv", text), line, "CsvOptions." + advice);
        assertThat(rowsOf(MatrixFiles.read(file("any.name", text), options))).isDeepEqualTo(matrix(expected));
    }

    @Test
    void proofOfTheDecimalMarkMayComeLast() throws IOException {
        double[][] rows = read(file("a.csv", "1,234;5\n".repeat(5000) + "0,5;6\n"));
        assertThat(rows).hasDimensions(5001, 2);
        assertThat(rows[0]).containsExactly(1.234, 5);
    }

    @Test
    void refusesSenselessOptions() {
        assertThatIllegalArgumentException().isThrownBy(() -> DEFAULTS.separator('.'));
        assertThatIllegalArgumentException().isThrownBy(() -> DEFAULTS.decimalMark(';'));
        assertThatIllegalArgumentException().isThrownBy(() -> DEFAULTS.skipLines(-1));
        assertThatIllegalArgumentException().isThrownBy(() -> DEFAULTS.skipColumns(0));
    }
}
