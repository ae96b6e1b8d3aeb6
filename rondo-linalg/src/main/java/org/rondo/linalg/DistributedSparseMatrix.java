package org.rondo.linalg;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rondo.Op;
import org.rondo.Partition;
import org.rondo.Team;
import org.rondo.bridge.Bridge;
import org.rondo.gate.Gate;
import org.rondo.linalg.call.Channel;
import org.rondo.linalg.call.Refusals;
import org.rondo.linalg.kernel.CompressedRows;
import org.rondo.linalg.sparse.Assembly;
import org.rondo.linalg.sparse.GhostExchange;
import org.rondo.linalg.sparse.RowBlock;
import org.rondo.linalg.sparse.RowProduct;
import org.rondo.linalg.sparse.StoredRows;

/**
 * A sparse matrix of doubles of which each rank owns a block of rows, by default as {@link Partition#even} deals them. Its
 * pattern is fixed once it is built, but it can be given {@linkplain #setValues new values}. A {@linkplain
 * DistributedVector#setProduct(DistributedSparseMatrix, DistributedVector) product} fetches only those elements of the
 * vector that this rank's rows touch, and has the same bits for any number of ranks.
 *
 * <p>Collective methods block. After {@link #close} they throw {@link IllegalStateException}.
 *
 * <p>Several threads may read it at once. It and the vectors made from it have one collective call at a time: a second
 * throws {@link IllegalStateException}, and has no effect.
 */
public final class DistributedSparseMatrix implements AutoCloseable {
    static {
        Channel.findBy(DistributedSparseMatrix.class, matrix -> matrix.channel);
    }

    final Channel channel;
    private final Partition rowOwners;
    private final Partition columnOwners;
    private final int firstRow;
    private final GhostExchange ghosts;
    private volatile StoredRows stored;

    /** Made by the first transposed product. */
    private @Nullable DistributedSparseMatrix transpose;

    /** Collective. It takes over the rows, whose columns ascend. */
    private DistributedSparseMatrix(Channel channel, Partition rowOwners, Partition columnOwners, CompressedRows own) {
        this.channel = channel;
        this.rowOwners = rowOwners;
        this.columnOwners = columnOwners;
        firstRow = (int) rowOwners.start(channel.rank);
        stored = store(own);
        ghosts = new GhostExchange(channel.team(), columnOwners, stored.boundaryColumns);
    }

    private StoredRows store(CompressedRows own) {
        return new StoredRows(own, (int) columnOwners.start(channel.rank), (int) columnOwners.end(channel.rank));
    }

    /**
     * {@return a builder with no entries} Not collective.
     *
     * @param team the ranks that will share the matrix
     * @param rows the number of rows
     * @param columns the number of columns
     * @throws IllegalArgumentException if a size is negative
     */
    public static Builder builder(Team team, int rows, int columns) {
        Channel.checkShape(rows, columns);
        return new Builder(team, Partition.even(rows, team.size()), Partition.even(columns, team.size()));
    }

    /**
     * {@return a builder with no entries, for a matrix that is dealt out as the caller chooses} Not collective.
     *
     * @param team the ranks that will share the matrix
     * @param rows which rank owns which rows, and so which elements of y in y = A x
     * @param columns which rank owns which elements of x; a solver needs it to equal {@code rows}
     * @throws IllegalArgumentException if a partition does not suit the team
     */
    public static Builder builder(Team team, Partition rows, Partition columns) {
        Channel.checkPartition(team, rows);
        Channel.checkPartition(team, columns);
        return new Builder(team, rows, columns);
    }

    /**
     * {@return the product of two matrices} Collective: each rank fetches the rows of b that its rows of a touch. The
     * result has the same bits for any number of ranks.
     *
     * @param a gives the result its partition of rows
     * @param b a matrix whose rows are dealt out as the columns of a are
     * @throws IllegalArgumentException if the shapes or the partitions do not fit
     */
    public static DistributedSparseMatrix productOf(DistributedSparseMatrix a, DistributedSparseMatrix b) {
        a.channel.checkAlike(b.channel);
        if (a.columns() != b.rows()) throw new IllegalArgumentException(a + " cannot be multiplied by " + b);
        Channel.checkSame(a.columnOwners, b.rowOwners);
        try (var _ = a.channel.enter("DistributedSparseMatrix.product", a.channel, b.channel)) {
            CompressedRows own = new RowProduct(a.block(), b.block()).multiply().toGlobal();
            own.sort();
            return new DistributedSparseMatrix(
                    Channel.open(a.team(), a.rowOwners, b.columnOwners), a.rowOwners, b.columnOwners, own);
        }
    }

    private RowBlock block() {
        return RowBlock.ofGlobal(team(), rowOwners, columnOwners, stored.toCompressed());
    }

    /** {@return a new matrix with rows and columns exchanged, and their partitions too} Collective. */
    public DistributedSparseMatrix transposedCopy() {
        try (var _ = channel.enter("DistributedSparseMatrix.transposedCopy", channel)) {
            return transposedOn(Channel.open(team(), columnOwners, rowOwners));
        }
    }

    private DistributedSparseMatrix transposedOn(Channel its) {
        CompressedRows own = block().transposed().toGlobal();
        own.sort();
        return new DistributedSparseMatrix(its, /* rowOwners= */ columnOwners, /* columnOwners= */ rowOwners, own);
    }

    /** {@return the number of rows on all ranks} */
    public int rows() {
        return (int) rowOwners.total();
    }

    /** {@return the number of columns} */
    public int columns() {
        return (int) columnOwners.total();
    }

    /** {@return the duplicate team that this matrix talks on} It is for collectives only, and the matrix closes it. */
    public Team team() {
        return channel.team();
    }

    /** {@return which rank owns which rows} */
    public Partition partition() {
        return rowOwners;
    }

    /** {@return which rank owns which elements of a vector that this matrix multiplies} */
    public Partition columnPartition() {
        return columnOwners;
    }

    /** {@return the number of entries in this rank's rows, with any zeros that were added} Not collective. */
    public int localEntries() {
        return stored.entries;
    }

    /**
     * Visits each entry of this rank's rows once, in no particular order. Not collective.
     *
     * @param action is given rows and columns of the whole matrix
     */
    public void forEachLocal(EntryConsumer action) {
        stored.forEach((row, column, value) -> action.accept(firstRow + row, column, value));
    }

    /**
     * Visits the entries of one of this rank's rows, from left to right. Not collective.
     *
     * @param row of the whole matrix
     * @param action is given rows and columns of the whole matrix
     * @throws IndexOutOfBoundsException if the row is not this rank's
     */
    public void forEachInRow(int row, EntryConsumer action) {
        CompressedRows entries = ownRow(row);
        for (int at = 0; at < entries.entries(); at++) action.accept(row, entries.columns[at], entries.values[at]);
    }

    /**
     * {@return an element of one of this rank's rows, or 0 if there is no entry} Not collective. It reads the whole row.
     *
     * @param row of the whole matrix
     * @param column from 0
     * @throws IndexOutOfBoundsException if the row is not this rank's, or the column is outside the matrix
     */
    public double get(int row, int column) {
        CompressedRows entries = ownRow(row);
        int at = Arrays.binarySearch(entries.columns, Objects.checkIndex(column, columns()));
        return at < 0 ? 0 : entries.values[at];
    }

    private CompressedRows ownRow(int row) {
        int owner = rowOwners.owner(row);
        if (owner != channel.rank)
            throw new IndexOutOfBoundsException(
                    "Row " + row + " belongs to rank " + owner + ", not to rank " + channel.rank);
        return stored.row(row - firstRow);
    }

    /** {@return a copy of this rank's rows, in the arrays that other libraries take} Not collective. */
    public CompressedSparseRows localRows() {
        return new CompressedSparseRows(stored.toCompressed());
    }

    /**
     * Replaces all values and keeps the pattern, as a time step or a Newton step needs. Collective. Entries add up as in a
     * {@link Builder}, any rank may give any of them, and those that none gives become 0. A preconditioner that was made
     * earlier keeps the old values.
     *
     * @param contribution gives this rank's entries to its argument; meanwhile it can still read the old values
     * @throws IllegalArgumentException on every rank, if an entry is not in the pattern; the matrix is then unchanged
     */
    public void setValues(Consumer<EntryConsumer> contribution) {
        Builder added = new Builder(team(), rowOwners, columnOwners);
        contribution.accept(added::add);
        try (var _ = channel.enter("DistributedSparseMatrix.setValues", channel)) {
            CompressedRows own = stored.toCompressed();
            Refusals.agree(team(), overwrite(own, added.finish(team())));
            stored = store(own);
            transpose = null;
        }
    }

    /** Returns a complaint if the pattern lacks an entry. */
    private @Nullable String overwrite(CompressedRows pattern, CompressedRows given) {
        Arrays.fill(pattern.values, 0);
        for (int row = 0; row < given.rows(); row++) {
            for (int from = given.starts[row]; from < given.starts[row + 1]; from++) {
                int at = Arrays.binarySearch(
                        pattern.columns, pattern.starts[row], pattern.starts[row + 1], given.columns[from]);
                if (at < 0)
                    return "The matrix has no entry at row " + (firstRow + row) + ", column " + given.columns[from]
                            + ". Add a zero there when you build it.";
                pattern.values[at] = given.values[from];
            }
        }
        return null;
    }

    /** {@return a new vector with each row's element on the diagonal, or 0 if it has none} Not collective. */
    public DistributedVector diagonal() {
        DistributedVector diagonal = new DistributedVector(channel.share(), rowOwners);
        stored.copyDiagonal(firstRow, diagonal.local());
        return diagonal;
    }

    /**
     * {@return whether the matrix is square and equals its transpose} Collective. A NaN makes the answer false.
     *
     * @param tolerance how much mirrored entries may differ, as a fraction of the largest magnitude in the matrix
     * @throws IllegalArgumentException if the tolerance is negative or NaN
     */
    public boolean isSymmetric(double tolerance) {
        if (!(tolerance >= 0)) throw new IllegalArgumentException("The tolerance must be at least 0, not " + tolerance);
        Team team = channel.team();
        if (rows() != columns()) return false;
        try (var _ = channel.enter("DistributedSparseMatrix.isSymmetric", channel)) {
            return equalsTranspose(team, tolerance);
        }
    }

    private boolean equalsTranspose(Team team, double tolerance) {
        Assembly upperLessLower = new Assembly(partition(), channel.rank);
        double[] largest = {0};
        forEachLocal((row, column, value) -> {
            largest[0] = Math.max(largest[0], Math.abs(value));
            if (row < column) upperLessLower.add(row, column, value);
            if (row > column) upperLessLower.add(Math.min(row, column), Math.max(row, column), -value);
        });
        CompressedRows differences = upperLessLower.finish(team);
        double difference = team.allReduce(Vectors.normMax(differences.values, 0, differences.entries()), Op.MAX);
        return difference <= tolerance * Math.min(team.allReduce(largest[0], Op.MAX), Double.MAX_VALUE);
    }

    /** Collective. Sets y = A x on this rank's parts, which are different arrays. */
    void multiply(double[] y, double[] x) {
        ghosts.start(channel.team(), x);
        stored.interior.multiply(y, x);
        ghosts.finish();
        stored.boundary.multiply(y, ghosts.fetched);
    }

    /** Collective. The same with the transpose. */
    void multiplyTransposed(double[] y, double[] x) {
        if (transpose == null) transpose = transposedOn(channel);
        transpose.multiply(y, x);
    }

    /** Lets go of the team that this matrix talks on. Local and idempotent; the end of the run does it too. */
    @Override
    public void close() {
        channel.close();
    }

    @Override
    public String toString() {
        return "DistributedSparseMatrix[" + rows() + " x " + columns() + "]";
    }

    /** Is given the entries of a sparse matrix. */
    @FunctionalInterface
    public interface EntryConsumer {
        /**
         * Takes one entry.
         *
         * @param row from 0
         * @param column from 0
         * @param value the element there
         */
        void accept(int row, int column, double value);
    }

    /**
     * Collects one rank's contribution to a matrix. Several threads may add at once: they take turns, and entries that
     * they repeat add up in no fixed order.
     */
    public static final class Builder {
        private final Team team;
        private final Partition partition;
        private final Partition columnOwners;
        private final int rows;
        private final int columns;
        private final Gate gate = new Gate();
        private @Nullable Assembly entries;

        private Builder(Team team, Partition partition, Partition columnOwners) {
            this.team = team;
            this.partition = partition;
            this.columnOwners = columnOwners;
            rows = (int) partition.total();
            columns = (int) columnOwners.total();
            entries = new Assembly(partition, team.rank());
        }

        /** {@return which rank will own which rows} */
        public Partition partition() {
            return partition;
        }

        /**
         * Adds to an element, so that repeated entries add up. Not collective. Any rank may add to any row, but entries
         * in its own rows need not be sent.
         *
         * @param row from 0
         * @param column from 0
         * @param value what to add
         * @throws IndexOutOfBoundsException if the element is outside the matrix
         * @throws IllegalStateException if the matrix has been built
         */
        public void add(int row, int column, double value) {
            try (var _ = gate.enter()) {
                unbuilt().add(Objects.checkIndex(row, rows), Objects.checkIndex(column, columns), value);
            }
        }

        /**
         * {@return the matrix of all ranks' entries} Collective, and blocks.
         *
         * @throws IllegalArgumentException if the ranks gave different shapes or partitions
         * @throws IllegalStateException if the matrix has been built
         */
        public DistributedSparseMatrix build() {
            try (var _ = Bridge.enter(team, "DistributedSparseMatrix.build");
                    var _ = gate.enter()) {
                unbuilt();
                Channel channel = Channel.open(team, partition, columnOwners);
                return new DistributedSparseMatrix(channel, partition, columnOwners, finish(channel.team()));
            }
        }

        private CompressedRows finish(Team on) {
            try (var _ = gate.enter()) {
                CompressedRows own = unbuilt().finish(on);
                entries = null;
                return own;
            }
        }

        private Assembly unbuilt() {
            if (entries == null) throw new IllegalStateException("This builder's matrix has been built already");
            return entries;
        }
    }
}
