package org.rondo.cli.solve;

import java.util.Locale;
import org.rondo.Op;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.linalg.CompressedSparseRows;
import org.rondo.linalg.DistributedSparseMatrix;

/** What can be told of a square matrix in one look, and decides how to solve it. */
record Traits(int rows, long entries, boolean isSymmetric, long positive, long negative) {
    /** What assembly in another order leaves. */
    private static final double ASYMMETRY = 1e-10;

    /** Collective. Throws IllegalArgumentException on all ranks if there is nothing to solve. */
    static Traits of(DistributedSparseMatrix a) {
        if (a.rows() != a.columns())
            throw new IllegalArgumentException("the matrix is not square, but " + a.rows() + " x " + a.columns());
        if (a.rows() == 0) throw new IllegalArgumentException("the matrix is empty");
        Team team = a.team();
        int first = (int) a.partition().start(team.rank());
        CompressedSparseRows own = a.localRows();
        long[] counts = {a.localEntries(), 0, 0};
        int notFinite = a.rows();
        for (int row = 0; row < own.rows(); row++) {
            for (int at = own.rowStarts()[row]; at < own.rowStarts()[row + 1]; at++) {
                double value = own.values()[at];
                if (!Double.isFinite(value)) notFinite = Math.min(notFinite, first + row);
                if (own.columnIndexes()[at] == first + row && value != 0) counts[value > 0 ? 1 : 2]++;
            }
        }
        notFinite = team.allReduce(notFinite, Op.MIN);
        if (notFinite < a.rows())
            throw new IllegalArgumentException(
                    "row " + (notFinite + 1) + ", counted from 1, has a value that is infinite or not a number");
        team.allReduce(Span.of(counts), Span.of(counts), Op.SUM);
        return new Traits(
                a.rows(), counts[0], team.allReduce(isMirrored(own, a) ? 1 : 0, Op.MIN) == 1, counts[1], counts[2]);
    }

    /** Collective. It compares each entry with its own size, since one huge entry must not excuse the others. */
    private static boolean isMirrored(CompressedSparseRows own, DistributedSparseMatrix a) {
        CompressedSparseRows mirror;
        try (DistributedSparseMatrix transpose = a.transposedCopy()) {
            mirror = transpose.localRows();
        }
        for (int row = 0; row < own.rows(); row++) {
            for (int i = own.rowStarts()[row], j = mirror.rowStarts()[row];
                    i < own.rowStarts()[row + 1] || j < mirror.rowStarts()[row + 1]; ) {
                int column = i < own.rowStarts()[row + 1] ? own.columnIndexes()[i] : Integer.MAX_VALUE;
                int other = j < mirror.rowStarts()[row + 1] ? mirror.columnIndexes()[j] : Integer.MAX_VALUE;
                double value = column <= other ? own.values()[i++] : 0;
                double opposite = other <= column ? mirror.values()[j++] : 0;
                if (Math.abs(value - opposite) > ASYMMETRY * Math.abs(value)) return false;
            }
        }
        return true;
    }

    boolean hasFullDiagonal() {
        return positive + negative == rows;
    }

    boolean mayBeDefinite() {
        return isSymmetric && Math.max(positive, negative) == rows;
    }

    @Override
    public String toString() {
        String diagonal = !hasFullDiagonal()
                ? "zeros on the diagonal"
                : positive == rows
                        ? "a positive diagonal"
                        : negative == rows ? "a negative diagonal" : "both signs on the diagonal";
        return String.format(
                Locale.ROOT,
                "%d x %d, %d entries, %s, with %s",
                rows,
                rows,
                entries,
                isSymmetric ? "symmetric" : "not symmetric",
                diagonal);
    }
}
