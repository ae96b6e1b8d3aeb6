package org.rondo.linalg.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rondo.linalg.DoubleMatrix;
import org.rondo.linalg.FloatMatrix;

class WritingTest extends FileFixture {
    private static final DoubleMatrix SMALL = DoubleMatrix.wrap(new double[] {1, 2.5, 3, 4}, 2, 2);

    @ParameterizedTest
    @ValueSource(strings = {"a.npy", "a.mtx", "a.csv", "a.tsv", "a.npy.gz", "a.mtx.gz", "a.csv.gz"})
    void everyValueAndViewReadsBackExactly(String name) {
        double[] values = new SplittableRandom(1)
                .longs(35)
                .mapToDouble(Double::longBitsToDouble)
                .toArray();
        double[] special = {Double.NaN, -0.0, Double.MIN_VALUE, Double.MAX_VALUE, Double.NEGATIVE_INFINITY, 1.234};
        System.arraycopy(special, 0, values, 0, special.length);
        DoubleMatrix matrix = DoubleMatrix.wrap(values, 5, 7);
        assertReadsBack(name, matrix);
        assertReadsBack(name, matrix.transposed().block(1, 2, 4, 3));
        assertReadsBack(name, matrix.block(0, 5, 1, 1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.npy", "a.mtx", "a.csv"})
    void matricesLargerThanATileReadBack(String name) {
        DoubleMatrix wide = DoubleMatrix.wrap(
                new SplittableRandom(2).ints(140_000, 0, 99).asDoubleStream().toArray(), 2, 70_000);
        assertReadsBack(name, wide);
        assertReadsBack(name, wide.transposed());
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.npy", "a.mtx"})
    void anEmptyMatrixKeepsItsShape(String name) {
        assertReadsBack(name, DoubleMatrix.zeros(0, 3));
        assertReadsBack(name, DoubleMatrix.zeros(3, 0));
    }

    @Test
    void writesTheFormatsAsSpecified() throws IOException {
        MatrixFiles.write(folder.resolve("a.csv"), SMALL);
        assertThat(folder.resolve("a.csv")).hasContent("1.0,2.5\n3.0,4.0\n");
        MatrixFiles.write(folder.resolve("a.mtx"), SMALL);
        assertThat(folder.resolve("a.mtx"))
                .hasContent("%%MatrixMarket matrix array real general\n2 2\n1.0\n3.0\n2.5\n4.0\n");
        MatrixFiles.write(folder.resolve("a.npy"), FloatMatrix.wrap(new float[] {2}, 1, 1));
        assertThat(Files.readString(folder.resolve("a.npy"), ISO_8859_1))
                .startsWith("\u0093NUMPY\1\0v\0{'descr': '<f4', 'fortran_order': False, 'shape': (1, 1), }")
                .endsWith(" \n\0\0\0@")
                .hasSize(128 + 4);
    }

    @Test
    void aFailedWriteLeavesTheOldFileAndNothingElse() throws IOException {
        Path file = file("a.csv", "old");
        assertThatExceptionOfType(MatrixFileException.class)
                .isThrownBy(() -> OutputFile.replace(file, out -> {
                    out.write('1');
                    throw new IOException("No space left on device");
                }))
                .withMessage(file + ": cannot write: No space left on device");
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("a.csv");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void replacingKeepsLinksAndPermissions() throws IOException {
        Path file = Files.setPosixFilePermissions(file("a.csv", "old"), PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(folder.resolve("link.csv"), file);
        MatrixFiles.write(link, SMALL);
        assertThat(link).isSymbolicLink();
        assertThat(read(file)).isDeepEqualTo(rowsOf(SMALL));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-r-----");
    }

    @Test
    void refusesWhatCannotBeWritten() throws IOException {
        Files.createDirectory(folder.resolve("folder.csv"));
        assertNotWritten("folder.csv", SMALL, "not a regular file");
        assertNotWritten("missing/a.csv", SMALL, "no such file or folder");
        assertNotWritten("a.xlsx", SMALL, "unknown format");
        assertNotWritten("a.csv", DoubleMatrix.zeros(0, 3), "no cells");
    }

    private void assertNotWritten(String name, DoubleMatrix matrix, String cause) {
        assertThatExceptionOfType(MatrixFileException.class)
                .isThrownBy(() -> MatrixFiles.write(folder.resolve(name), matrix))
                .withMessageContainingAll(name, cause);
    }

    private void assertReadsBack(String name, DoubleMatrix matrix) {
        MatrixFiles.write(folder.resolve(name), matrix);
        DoubleMatrix read = MatrixFiles.read(folder.resolve(name));
        assertThat(read.columns()).isEqualTo(matrix.columns());
        assertArrayEquals(rowsOf(matrix), rowsOf(read));
    }
}
