package org.rondo.mesh;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rondo.DataType;
import org.rondo.Grid;
import org.rondo.Parts;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.bridge.Bridge;
import org.rondo.gate.Hold;
import org.rondo.io.Block;

/**
 * A 2-D or 3-D array of doubles, dealt out in blocks to the ranks of a {@link Grid}. Round its block each rank holds a
 * halo of ghost cells, which an exchange fills from their owners.
 *
 * <p>Indexes are global. On each axis a rank holds those from {@code start(axis) - halo()} up to {@code end(axis) +
 * halo()}, and any other throws {@link IndexOutOfBoundsException}. Past an edge that does not wrap, ghost cells keep what
 * was written to them, so they can hold a boundary condition. After {@link #close}, a call that communicates throws
 * {@link IllegalStateException}.
 *
 * <p>As with an array, several threads may read cells at once, or write different ones. A call that communicates
 * throws {@link IllegalStateException}, and has no effect, while another thread is in one on the same array.
 */
public final class HaloArray implements AutoCloseable {
    /** Exchanges use the tags below it. */
    private static final int WHOLE_TAG = 2;

    private final Team team;
    private final int[] extents;
    private final Patch patch;
    // An accessor is inlined several times into a user's innermost loop, so it reads these and no chain of objects.
    private final double[][] rowsOf2D;
    private final int firstRow;
    private final int firstColumn;

    private @Nullable Exchange faces;
    private @Nullable Exchange facesAndCorners;
    private @Nullable Exchange underWay;
    private @Nullable Span owned;
    private volatile boolean closed;

    private HaloArray(Grid grid, int[] extents, int halo) {
        if (halo < 0 || Arrays.stream(extents).anyMatch(extent -> extent < 1 || extent > Integer.MAX_VALUE - halo)) {
            throw new IllegalArgumentException(
                    "An array needs positive extents and a halo of 0 or more, whose sum is an" + " int, not "
                            + describe(extents) + " with a halo of " + halo);
        }
        if (grid.axes() > extents.length) {
            throw new IllegalArgumentException(grid + " has more axes than an array of " + describe(extents));
        }
        this.extents = extents;
        this.patch = new Patch(grid, extents, halo);
        this.rowsOf2D = extents.length == 2 ? patch.rows : new double[0][];
        this.firstRow = patch.outer.firstHeld();
        this.firstColumn = patch.inner.firstHeld();
        try (var _ = Bridge.enter(grid.team(), extents.length == 2 ? "HaloArray.of2D" : "HaloArray.of3D")) {
            checkAgreement(grid, halo);
            this.team = grid.team().duplicate();
        }
    }

    /**
     * Makes a 2-D array of zeros. Collective, with the same arguments on all ranks.
     *
     * @param grid its axes split the array's first axes evenly, and say which of them wrap
     * @param rows the extent of axis 0
     * @param columns the extent of axis 1
     * @param halo the ghost cells on each side of a block; it may be wider than the blocks
     * @return the array
     * @throws IllegalArgumentException if the ranks disagree, or a block would not fit the heap or an array
     */
    public static HaloArray of2D(Grid grid, int rows, int columns, int halo) {
        return new HaloArray(grid, new int[] {rows, columns}, halo);
    }

    /**
     * Makes a 3-D array of zeros. Collective, with the same arguments on all ranks.
     *
     * @param grid its axes split the array's first axes evenly, and say which of them wrap
     * @param planes the extent of axis 0
     * @param rows the extent of axis 1
     * @param columns the extent of axis 2
     * @param halo the ghost cells on each side of a block; it may be wider than the blocks
     * @return the array
     * @throws IllegalArgumentException if the ranks disagree, or a block would not fit the heap or an array
     */
    public static HaloArray of3D(Grid grid, int planes, int rows, int columns, int halo) {
        return new HaloArray(grid, new int[] {planes, rows, columns}, halo);
    }

    private void checkAgreement(Grid grid, int halo) {
        String own = describe(extents) + " with a halo of " + halo + ", periodic on axes "
                + IntStream.range(0, grid.axes())
                        .filter(grid::isPeriodic)
                        .boxed()
                        .toList();
        Parts all = grid.team().allGather(Span.of(own.toCharArray()));
        for (int rank = 0; rank < grid.team().size(); rank++) {
            String other = new String(all.from(rank).toCharArray());
            if (!other.equals(own)) {
                throw new IllegalArgumentException("The ranks disagree about an array: rank "
                        + grid.team().rank() + " makes " + own + ", but rank " + rank + " makes " + other);
            }
        }
    }

    /** {@return the number of axes, 2 or 3} */
    public int axes() {
        return extents.length;
    }

    /**
     * {@return the cells of the whole array along an axis}
     *
     * @param axis from 0
     */
    public int extent(int axis) {
        return axis(axis).extent();
    }

    /** {@return the ghost cells on each side of a block} */
    public int halo() {
        return patch.inner.halo();
    }

    /**
     * {@return the first index that this rank owns}
     *
     * @param axis from 0
     */
    public int start(int axis) {
        return axis(axis).start();
    }

    /**
     * {@return the index after the last that this rank owns}
     *
     * @param axis from 0
     */
    public int end(int axis) {
        return axis(axis).end();
    }

    /**
     * {@return whether this rank owns a cell}
     *
     * @param indexes one for each axis
     */
    public boolean owns(int... indexes) {
        checkAxes(indexes.length);
        for (int axis = 0; axis < indexes.length; axis++) {
            if (indexes[axis] < start(axis) || indexes[axis] >= end(axis)) return false;
        }
        return true;
    }

    /**
     * {@return a cell of a 2-D array}
     *
     * @param i on axis 0
     * @param j on axis 1
     */
    public double get(int i, int j) {
        double[] row = row(i);
        return row[column(row, j)];
    }

    /**
     * {@return a cell of a 3-D array}
     *
     * @param i on axis 0
     * @param j on axis 1
     * @param k on axis 2
     */
    public double get(int i, int j, int k) {
        double[] row = row(i, j);
        return row[column(row, k)];
    }

    /**
     * Sets this rank's copy of a cell of a 2-D array.
     *
     * @param i on axis 0
     * @param j on axis 1
     * @param value its new value
     */
    public void set(int i, int j, double value) {
        double[] row = row(i);
        row[column(row, j)] = value;
    }

    /**
     * Sets this rank's copy of a cell of a 3-D array.
     *
     * @param i on axis 0
     * @param j on axis 1
     * @param k on axis 2
     * @param value its new value
     */
    public void set(int i, int j, int k, double value) {
        double[] row = row(i, j);
        row[column(row, k)] = value;
    }

    /**
     * {@return the array that holds this rank's cells of a row of a 2-D array} The owned cells lie between
     * {@link #halo} ghost cells at each end.
     *
     * @param i on axis 0
     */
    public double[] row(int i) {
        int row = i - firstRow;
        if (row >= 0 && row < rowsOf2D.length) return rowsOf2D[row];
        checkAxes(2);
        throw outside(patch.outer, 0, i);
    }

    /**
     * {@return the array that holds this rank's cells of a row of a 3-D array} The owned cells lie between
     * {@link #halo} ghost cells at each end.
     *
     * @param i on axis 0
     * @param j on axis 1
     */
    public double[] row(int i, int j) {
        checkAxes(3);
        return patch.row(local(patch.outer, 0, i), local(patch.middle, 1, j));
    }

    /** {@return a view of the cells that this rank owns, in row-major order} */
    public Span owned() {
        if (owned == null) owned = patch.owned();
        return owned;
    }

    /** {@return a view of this rank's cells as a part of the whole array, for files and checkpoints} It has no ghost cells, and its
     * {@link Block#extent} is this rank's, where {@link #extent} is the whole array's. Not collective. */
    public Block block() {
        long[] shape = new long[axes()];
        long[] start = new long[axes()];
        long[] extent = new long[axes()];
        for (int axis = 0; axis < axes(); axis++) {
            shape[axis] = extent(axis);
            start[axis] = start(axis);
            extent[axis] = (long) end(axis) - start(axis);
        }
        return Block.of(owned(), shape, start, extent);
    }

    /** Fills the ghost cells that face the block, and waits for them. Collective. */
    public void exchange() {
        try (var _ = enterExchange("HaloArray.exchange")) {
            startExchange();
            awaitExchange();
        }
    }

    /** Fills all ghost cells, those on edges and corners too, and waits for them. Collective. */
    public void exchangeWithCorners() {
        try (var _ = enterExchange("HaloArray.exchangeWithCorners")) {
            startExchangeWithCorners();
            awaitExchange();
        }
    }

    /**
     * Starts {@link #exchange} with the values that the cells have now. All cells may be read and written meanwhile, and
     * ghost cells change only in {@link #awaitExchange}. Collective; it does not wait.
     *
     * @throws IllegalStateException if an exchange is under way
     */
    public void startExchange() {
        try (var _ = enterExchange("HaloArray.startExchange")) {
            if (faces == null) faces = new Exchange(team, patch, false);
            start(faces);
        }
    }

    /**
     * Starts {@link #exchangeWithCorners}, as {@link #startExchange} does. Collective; it does not wait.
     *
     * @throws IllegalStateException if an exchange is under way
     */
    public void startExchangeWithCorners() {
        try (var _ = enterExchange("HaloArray.startExchangeWithCorners")) {
            if (facesAndCorners == null) facesAndCorners = new Exchange(team, patch, true);
            start(facesAndCorners);
        }
    }

    /** One rank may exchange in one call and another in two, so all have the signature of none. */
    private Hold enterExchange(String name) {
        return Bridge.enter(team, name, 0, "");
    }

    private void start(Exchange exchange) {
        checkOpen();
        if (underWay != null) throw new IllegalStateException("An exchange is under way. Call awaitExchange first.");
        exchange.start();
        underWay = exchange;
    }

    /**
     * Waits for the exchange that is under way, and fills the ghost cells.
     *
     * @throws IllegalStateException if none is
     */
    public void awaitExchange() {
        try (var _ = enterExchange("HaloArray.awaitExchange")) {
            checkOpen();
            if (underWay == null)
                throw new IllegalStateException("No exchange is under way. Call startExchange first.");
            underWay.await();
            underWay = null;
        }
    }

    /**
     * Copies the whole array to one rank. Collective.
     *
     * @param whole doubles for all cells in row-major order; unused and possibly null off the root
     * @param root the same rank on all ranks
     */
    public void gather(@Nullable Span whole, int root) {
        try (var _ = Bridge.enter(team, "HaloArray.gather")) {
            Span target = checked(whole, root, true);
            if (target == null) team.send(owned(), root, WHOLE_TAG);
            for (int rank = 0; target != null && rank < team.size(); rank++) {
                if (rank == root) patch.partOf(target, rank).copyFrom(owned());
                else team.receive(patch.partOf(target, rank), rank, WHOLE_TAG);
            }
        }
    }

    /**
     * Sets the owned cells from one rank's copy of the whole array. Collective.
     *
     * @param whole doubles for all cells in row-major order; unused and possibly null off the root
     * @param root the same rank on all ranks
     */
    public void scatter(@Nullable Span whole, int root) {
        try (var _ = Bridge.enter(team, "HaloArray.scatter")) {
            Span source = checked(whole, root, false);
            if (source == null) team.receive(owned(), root, WHOLE_TAG);
            for (int rank = 0; source != null && rank < team.size(); rank++) {
                if (rank == root) owned().copyFrom(patch.partOf(source, rank));
                else team.send(patch.partOf(source, rank), rank, WHOLE_TAG);
            }
        }
    }

    /** Returns null off the root. */
    private @Nullable Span checked(@Nullable Span whole, int root, boolean written) {
        checkOpen();
        if (team.rank() == root) {
            Objects.requireNonNull(whole, "The span 'whole' is null on the root");
            long cells = Arrays.stream(extents).asLongStream().reduce(1, Math::multiplyExact);
            if (!whole.type().equals(DataType.DOUBLE) || whole.count() != cells) {
                throw new IllegalArgumentException("The whole of " + this + " is DOUBLE[" + cells + "], not " + whole);
            }
            Bridge.checkAccess(whole, "whole", written);
        }
        // It moves no data, but refuses a bad root and reports ranks that name different ones.
        team.broadcast(Span.of(new double[0]), root);
        return team.rank() == root ? whole : null;
    }

    /** Gives up the array's own team. It is local, idempotent and never waits, and the cells stay readable. */
    @Override
    public void close() {
        closed = true;
        team.close();
    }

    @Override
    public String toString() {
        return "HaloArray[" + describe(extents) + "]";
    }

    private void checkOpen() {
        if (closed) throw new IllegalStateException("The array is closed");
    }

    private void checkAxes(int given) {
        if (given != extents.length) throw new IllegalArgumentException(this + " is not a " + given + "-D array");
    }

    private Axis axis(int axis) {
        if (axis < 0 || axis >= extents.length) throw new IllegalArgumentException(this + " has no axis " + axis);
        return axis == 0 ? patch.outer : axis == extents.length - 1 ? patch.inner : patch.middle;
    }

    /** It is the array's own check, so the JIT makes only one, and can take that out of a loop. */
    private int column(double[] row, int index) {
        int column = index - firstColumn;
        if (column < 0 || column >= row.length) throw outside(patch.inner, extents.length - 1, index);
        return column;
    }

    private int local(Axis axis, int number, int index) {
        int local = index - axis.firstHeld();
        if (local < 0 || local >= axis.held()) throw outside(axis, number, index);
        return local;
    }

    private IndexOutOfBoundsException outside(Axis axis, int number, int index) {
        return new IndexOutOfBoundsException(
                "Rank " + team.rank() + " holds indexes " + axis.firstHeld() + " to " + (axis.end() + axis.halo() - 1)
                        + " on axis " + number + " of " + this + ", ghost cells included, but not " + index);
    }

    private static String describe(int[] extents) {
        return Arrays.stream(extents).mapToObj(Integer::toString).collect(Collectors.joining(" x "));
    }
}
