package org.rondo.linalg.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In the tables, a semicolon stands for a line end. */
class MatrixMarketTest extends FileFixture {
    private static final String BANNER = "%%MatrixMarket matrix ";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            coordinate real general;2 3 2;1 3 1.5;2 1 -2e1         | 0 0 1.5 / -20 0 0
            coordinate real general;1 2 3;1 2 1;1 1 5;1 2 0.25     | 5 1.25
            coordinate real general;1 2 0                          | 0 0
            coordinate real symmetric;2 2 2;1 1 4;2 1 3            | 4 3 / 3 0
            coordinate real symmetric;2 2 2;1 2 1;2 1 3            | 0 4 / 4 0
            coordinate real hermitian;2 2 1;2 1 3                  | 0 3 / 3 0
            coordinate integer skew-symmetric;2 2 1;2 1 3          | 0 -3 / 3 0
            coordinate pattern symmetric;2 2 3;2 1;2 2;2 2         | 0 1 / 1 2
            array real general;2 3;1;2;3;4;5;6                     | 1 3 5 / 2 4 6
            array integer symmetric;3 3;1;2;3;4;5;6                | 1 2 3 / 2 4 5 / 3 5 6
            array real skew-symmetric;3 3;1;2;3                    | 0 -1 -2 / 1 0 -3 / 2 3 0
            array real general;1 4;1.5D+02;nan;-inf;7 % a remark   | 150 NaN -Infinity 7
            array real general;1 4;2.5-120;-0.5+105;1.5Q+02;2d3    | 2.5e-120 -5e104 150 2000
            """)
    void readsEveryKind(String text, String expected) throws IOException {
        assertArrayEquals(matrix(expected), read(file("a.mtx", BANNER + text.replace(';', '\n'))));
    }

    @Test
    void readsFreeFormat() throws IOException {
        String text =
                "\uFEFF %MatrixMarket  MATRIX Coordinate\tReal General \r\n\r\n  % größe\r 2 2  2\n\n% x\n\t1 1\t12.\n2 2 +.5";
        assertThat(read(file("A.MTX", text))).isDeepEqualTo(matrix("12 0 / 0 0.5"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            coordinate complex general;1 1 1;1 1 1 0         | 1 | complex
            array complex hermitian;1 1;1 0                  | 1 | complex
            array pattern general;1 1;1                      | 1 | coordinate
            coordinate real upper;1 1 0                      | 1 | "upper"
            coordinate real;1 1 0                            | 1 | expected a banner
            coordinate real general;% nothing                | 2 | before its size line
            coordinate real general;2 2                      | 2 | number of entries is missing
            coordinate real general;-2 2 0                   | 2 | "-2"
            coordinate real general;3000000000 1 0           | 2 | to 2147483647
            array real general;1 1 1;1                       | 2 | unexpected "1"
            array real symmetric;2 3;1                       | 2 | must be square
            array real general;40000 40000;1                 | 2 | promises 1600000000 entries, but the file holds 1
            coordinate real general;40000 40000 2;1 1 1      | 2 | promises 2 entries, but the file holds 1
            coordinate real general;2 2 1;1 1 1;;2 2 1       | 5 | goes on after
            coordinate real general;2 2 1;0 1 1              | 3 | row is "0"
            coordinate real general;2 2 1;1 3 1              | 3 | column is "3"
            coordinate real general;2 2 1;1 1                | 3 | value is missing
            coordinate real general;2 2 1;1 1 1,5            | 3 | "1,5" is not a number
            array real general;1 1;2024-01                   | 3 | "2024-01" is not a number
            array real general;1 1;1.5-2.5                   | 3 | "1.5-2.5" is not a number
            array real general;1 1;******                    | 3 | "******" is not a number
            coordinate real general;2 2 1;1 1 1 2            | 3 | unexpected "2"
            coordinate pattern general;2 2 1;1 1 7           | 3 | unexpected "7"
            coordinate integer general;2 2 1;1 1 1.5         | 3 | says integer
            coordinate real general;100000 100000 1;1 1 1    | 0 | read it as a sparse matrix
            """)
    void refusesWithLineAndCause(String text, int line, String cause) throws IOException {
        assertRefused(file("a.mtx", BANNER + text.replace(';', '\n')), line, cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void countsLinesWhereverABufferEnds(String end) throws IOException {
        for (int shift = 0; shift < 4; shift++) {
            String head = BANNER + "array real general" + " ".repeat(shift) + end + "20000 1" + end;
            assertRefused(file("a.mtx", head + ("12" + end).repeat(19_999) + "x"), 20_002, "not a number");
        }
    }

    @Test
    void readsGzipAndNoticesDamage() throws IOException {
        byte[] plain = (BANNER + "array real general\n1 2\n3\n4\n").getBytes(UTF_8);
        byte[] whole = gzip(plain);
        assertThat(read(file("a.mtx.gz", whole))).isDeepEqualTo(matrix("3 4"));
        assertRefused(file("short.mtx.gz", Arrays.copyOf(whole, whole.length - 3)), 0, "cut short");
        assertRefused(file("plain.mtx.gz", plain), 0, "cannot decompress");
        whole[whole.length - 6] ^= 1;
        assertRefused(file("flipped.mtx.gz", whole), 0, "cannot decompress");
    }

    @Test
    void refusesWhatIsNotAMatrixFile() throws IOException {
        assertRefused(folder.resolve("missing.mtx"), 0, "no such file");
        assertRefused(Files.createDirectory(folder.resolve("folder.mtx")), 0, "folder");
        assertRefused(file("empty.mtx", ""), 0, "empty");
        assertRefused(file("a.xlsx", "1"), 0, "unknown format");
        assertRefused(file("a.csv", BANNER + "coordinate real general\n1 1 1\n1 1 1\n"), 1, "Matrix Market");
    }
}
