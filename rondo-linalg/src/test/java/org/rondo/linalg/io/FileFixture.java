package org.rondo.linalg.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.io.TempDir;
import org.rondo.linalg.DoubleMatrix;

/** A scratch folder, and ways to fill it and to look at what is read from it. */
abstract class FileFixture {
    @TempDir
    Path folder;

    Path file(String name, String text) throws IOException {
        return file(name, text.getBytes(UTF_8));
    }

    Path file(String name, byte[] bytes) throws IOException {
        return Files.write(folder.resolve(name), bytes);
    }

    static byte[] gzip(byte[] bytes) throws IOException {
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(compressed)) {
            out.write(bytes);
        }
        return compressed.toByteArray();
    }

    static double[][] rowsOf(DoubleMatrix matrix) {
        double[][] rows = new double[matrix.rows()][matrix.columns()];
        for (int i = 0; i < matrix.rows(); i++) {
            for (int j = 0; j < matrix.columns(); j++) rows[i][j] = matrix.get(i, j);
        }
        return rows;
    }

    static double[][] read(Path file) {
        return rowsOf(MatrixFiles.read(file));
    }

    /** Parses {@code "1 2 / 3 4"}. */
    static double[][] matrix(String text) {
        return Arrays.stream(text.split(" / "))
                .map(row -> Arrays.stream(row.split(" "))
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toArray(double[][]::new);
    }

    static void assertRefused(Path file, int line, String cause) {
        assertThatExceptionOfType(MatrixFileException.class)
                .isThrownBy(() -> MatrixFiles.read(file))
                .withMessageStartingWith(file + (line > 0 ? ":" + line : "") + ": ")
                .withMessageContaining(cause)
                .withMessageNotContaining("\n")
                .matches(refusal -> refusal.line() == line, "names line " + line);
    }
}
