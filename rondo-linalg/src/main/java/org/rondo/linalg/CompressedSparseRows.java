package org.rondo.linalg;

import org.rondo.linalg.kernel.CompressedRows;

/**
 * A copy of one rank's rows of a sparse matrix, in compressed sparse row (CSR) form. Its row 0 is the rank's first. The
 * arrays are the caller's to keep or change, and like any array they need a lock if threads do that at once.
 */
public final class CompressedSparseRows {
    private final CompressedRows rows;

    CompressedSparseRows(CompressedRows rows) {
        this.rows = rows;
    }

    /** {@return the number of rows} */
    public int rows() {
        return rows.rows();
    }

    /** {@return where each row's entries start, and then the number of entries} */
    public int[] rowStarts() {
        return rows.starts;
    }

    /** {@return each entry's column in the whole matrix} They ascend within a row. */
    public int[] columnIndexes() {
        return rows.columns;
    }

    /** {@return each entry's value} */
    public double[] values() {
        return rows.values;
    }
}
