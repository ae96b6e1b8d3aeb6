package org.rondo.linalg.io;

import java.nio.file.Path;
import org.rondo.linalg.DoubleMatrix;
import org.rondo.linalg.io.EntrySource.Shape;

/** Collects entries into a dense block of consecutive rows. */
final class DenseRows implements EntrySource.Sink {
    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

    private final double[] values;
    private final int firstRow;
    private final int rows;
    private final int columns;
    private final boolean repeatsAddUp;

    DenseRows(Path file, Shape shape, int firstRow, int rows) {
        this.firstRow = firstRow;
        this.rows = rows;
        this.columns = shape.columns();
        this.repeatsAddUp = shape.sparse();
        long count = (long) rows * columns;
        String remedy = shape.sparse() ? "read it as a sparse matrix" : "spread it over more ranks";
        if (count > LONGEST_ARRAY) {
            throw new MatrixFileException(file, "the " + shape + " matrix is too large for a Java array; " + remedy);
        }
        try {
            values = new double[(int) count];
        } catch (OutOfMemoryError _) {
            throw new MatrixFileException(
                    file,
                    "the " + shape + " matrix needs " + Math.ceilDiv(count * Double.BYTES, 1 << 20)
                            + " MiB here, more than the heap has left; raise -Xmx, or " + remedy);
        }
    }

    @Override
    public void accept(int row, int column, double value) {
        int at = (row - firstRow) * columns + column;
        // Adding to the initial zero would lose the sign of a negative zero.
        values[at] = repeatsAddUp ? values[at] + value : value;
    }

    DoubleMatrix matrix() {
        return DoubleMatrix.wrap(values, rows, columns);
    }
}
