package org.rondo.linalg.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NpyTest extends FileFixture {
    @ParameterizedTest
    @CsvSource(textBlock = """
            b1, 01, 1
            i1, fe, -2
            u1, fe, 254
            i2, fffe, -2
            u2, fffe, 65534
            i4, fffffffe, -2
            u4, fffffffe, 4294967294
            i8, fffffffffffffffe, -2
            u8, 8000000000000401, 9223372036854776833
            f2, c100, -2.5
            f4, c0200000, -2.5
            f8, c004000000000000, -2.5
            """)
    void readsEveryTypeInBothByteOrders(String type, String bigEndian, double value) throws IOException {
        StringBuilder littleEndian = new StringBuilder();
        for (int at = bigEndian.length(); at > 0; at -= 2) littleEndian.append(bigEndian, at - 2, at);
        String zero = "0".repeat(bigEndian.length());
        double[][] expected = {{0}, {value}};
        assertThat(read(file("b.npy", npy(1, "'>" + type + "'", false, "2,", zero + bigEndian))))
                .isDeepEqualTo(expected);
        assertThat(read(file("l.npy", npy(1, "'<" + type + "'", false, "2,", zero + littleEndian))))
                .isDeepEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void readsBothOrdersInEveryVersion(int version) throws IOException {
        assertThat(read(file("c.npy", npy(version, "'|u1'", false, "2, 3", "010203040506"))))
                .isDeepEqualTo(matrix("1 2 3 / 4 5 6"));
        assertThat(read(file("f.npy.gz", gzip(npy(version, "'|u1'", true, "2L, 3L", "010203040506")))))
                .isDeepEqualTo(matrix("1 3 5 / 2 4 6"));
        assertThat(read(file("scalar.npy", npy(version, "'|u1'", false, "", "07"))))
                .isDeepEqualTo(matrix("7"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            '<c16'          ; 1,           ; complex
            [('x', '<f8')]  ; 1,           ; record
            '|O'            ; 1,           ; Python objects
            '<U3'           ; 1,           ; strings
            '<f16'          ; 1,           ; long doubles
            '<M8[ns]'       ; 1,           ; dates
            7               ; 1,           ; 'descr'
            '<f8'           ; 1, 1, 1      ; 3 dimensions
            '<f8'           ; -1,          ; extent
            '<f8'           ; ,            ; extent
            '<f8'           ; 3000000000,  ; extent
            '<f8'           ; 40000, 40000 ; promises 40000 x 40000 values, but the file holds 2
            """)
    void refusesByName(String type, String shape, String cause) throws IOException {
        byte[] bytes = npy(1, type, false, shape, "00".repeat(16));
        assertRefused(file("a.npy", bytes), 0, cause);
        assertRefused(file("a.npy.gz", gzip(bytes)), 0, cause);
    }

    @Test
    void refusesAFileCutAtAnyPoint() throws IOException {
        byte[] whole = npy(2, "'<i2'", false, "2,", "01000200");
        for (int length = 1; length < whole.length; length++) {
            String cause = length < 6 ? "magic" : length < whole.length - 4 ? "cut short" : "promises";
            assertRefused(file("a.npy", Arrays.copyOf(whole, length)), 0, cause);
        }
    }

    private static byte[] npy(int version, String type, boolean fortran, String shape, String hex) {
        String header = "{'descr': %s, 'fortran_order': %s, 'shape': (%s), }\n"
                .formatted(type, fortran ? "True" : "False", shape);
        ByteBuffer bytes = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);
        bytes.put("\u0093NUMPY".getBytes(ISO_8859_1)).putShort((short) version).putShort((short) header.length());
        if (version > 1) bytes.putShort((short) 0);
        bytes.put(header.getBytes(ISO_8859_1)).put(HexFormat.of().parseHex(hex));
        return Arrays.copyOf(bytes.array(), bytes.position());
    }
}
