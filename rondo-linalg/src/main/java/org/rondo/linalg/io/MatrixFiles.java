package org.rondo.linalg.io;

import java.nio.file.Path;
import java.util.Objects;
import org.rondo.linalg.DoubleMatrix;
import org.rondo.linalg.FloatMatrix;
import org.rondo.linalg.io.EntrySource.Shape;

/**
 * Reads and writes matrices. The end of a file's name, in any case, gives its format, and a further {@code .gz} means
 * that it is compressed.
 *
 * <ul>
 *   <li>{@code .mtx}: Matrix Market. Symmetric files are expanded, and repeated entries add up.
 *   <li>{@code .npy}: NumPy. A vector is read as one column.
 *   <li>{@code .csv}, {@code .tsv}: a table of numbers. The separator, the decimal mark and any heading are recognised;
 *       where that would be a guess, the file is refused until {@link CsvOptions} settle it.
 * </ul>
 *
 * <p>Every method blocks until it is done. Writing is atomic: after a failure, the old file is as it was.
 */
public final class MatrixFiles {
    private MatrixFiles() {}

    /**
     * Reads a whole matrix. Not collective.
     *
     * @param file a file in one of the formats above
     * @return the matrix, stored row by row
     * @throws MatrixFileException if the file is missing, malformed, ambiguous or too large
     */
    public static DoubleMatrix read(Path file) {
        return readWhole(file, open(file));
    }

    /**
     * Reads a whole matrix, with options for the case that it is a CSV file. Not collective.
     *
     * @param file a file in one of the formats above, or a CSV file of any other name
     * @param options how to read a CSV file
     * @return the matrix, stored row by row
     * @throws MatrixFileException if the file is missing, malformed, ambiguous or too large
     */
    public static DoubleMatrix read(Path file, CsvOptions options) {
        Objects.requireNonNull(options, "options");
        return readWhole(file, open(file, options));
    }

    /**
     * Writes a matrix, or a view of one, so that it reads back exactly. Not collective.
     *
     * @param file the file to create or replace
     * @param matrix what to write
     * @throws MatrixFileException if the file cannot be written, or its format is unknown
     */
    public static void write(Path file, DoubleMatrix matrix) {
        MatrixWriter.writeDense(file, new Shape(matrix.rows(), matrix.columns(), false), NpyType.F8, matrix::block);
    }

    /**
     * Writes a matrix of floats, which a {@code .npy} file keeps as {@code float32}. Not collective.
     *
     * @param file the file to create or replace
     * @param matrix what to write
     * @throws MatrixFileException if the file cannot be written, or its format is unknown
     */
    public static void write(Path file, FloatMatrix matrix) {
        MatrixWriter.writeDense(
                file,
                new Shape(matrix.rows(), matrix.columns(), false),
                NpyType.F4,
                (row, column, rows, columns) -> widened(matrix.block(row, column, rows, columns)));
    }

    private static EntrySource open(Path file) {
        return Format.of(file).open(file, CsvOptions.defaults());
    }

    private static EntrySource open(Path file, CsvOptions options) {
        return Format.find(file).orElse(Format.CSV).open(file, options);
    }

    private static DoubleMatrix readWhole(Path file, EntrySource source) {
        DenseRows rows = new DenseRows(file, source.shape(), 0, source.shape().rows());
        source.streamTo(rows);
        return rows.matrix();
    }

    private static DoubleMatrix widened(FloatMatrix tile) {
        DoubleMatrix wide = DoubleMatrix.zeros(tile.rows(), tile.columns());
        for (int i = 0; i < tile.rows(); i++) {
            for (int j = 0; j < tile.columns(); j++) wide.set(i, j, tile.get(i, j));
        }
        return wide;
    }
}
