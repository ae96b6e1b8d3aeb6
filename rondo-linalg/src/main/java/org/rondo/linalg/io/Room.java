package org.rondo.linalg.io;

import java.nio.file.Path;
import org.rondo.linalg.DoubleMatrix;
import org.rondo.linalg.io.EntrySource.Shape;

/** Refuses a matrix that cannot fit in memory, which a sparse file of a few bytes may describe. */
final class Room {
    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

    /** A sparse matrix keeps at least this much for a row with no entries. */
    private static final int SPARSE_ROW_BYTES = 2 * Integer.BYTES;

    private Room() {}

    static DoubleMatrix allocate(Path file, Shape shape) {
        long bytes = checkDense(file, shape, shape.rows());
        try {
            return DoubleMatrix.zeros(shape.rows(), shape.columns());
        } catch (OutOfMemoryError _) {
            throw tooLarge(file, shape, bytes, denseRemedy(shape));
        }
    }

    /** Returns the bytes that this many dense rows take. */
    static long checkDense(Path file, Shape shape, int rows) {
        long count = (long) rows * shape.columns();
        if (count > LONGEST_ARRAY) {
            throw new MatrixFileException(
                    file, "the " + shape + " matrix is too large for a Java array; " + denseRemedy(shape));
        }
        checkHeap(file, shape, count * Double.BYTES, denseRemedy(shape));
        return count * Double.BYTES;
    }

    static void checkSparse(Path file, Shape shape, int rows) {
        checkHeap(file, shape, (long) rows * SPARSE_ROW_BYTES, "spread it over more processes");
    }

    private static void checkHeap(Path file, Shape shape, long bytes, String remedy) {
        if (bytes > Runtime.getRuntime().maxMemory()) throw tooLarge(file, shape, bytes, remedy);
    }

    private static String denseRemedy(Shape shape) {
        return shape.sparse() ? "read it as a sparse matrix" : "spread it over more processes";
    }

    private static MatrixFileException tooLarge(Path file, Shape shape, long bytes, String remedy) {
        return new MatrixFileException(
                file,
                "the " + shape + " matrix needs " + Math.ceilDiv(bytes, 1 << 20)
                        + " MiB here, more than the heap has left; raise -Xmx, or " + remedy);
    }
}
