package org.rondo.tests.contract;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Arrays;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.rondo.Grid;
import org.rondo.Op;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.mesh.HaloArray;

public final class HaloChecks {
    private static final double UNTOUCHED = -1;

    private HaloChecks() {}

    /** Blocks may be empty, and a halo may be wider than a block or than the whole array. */
    public static void ghostsOfAnyShapeHoldTheirOwnersValues(Team team) {
        Random random = new Random(7);
        for (int trial = 0; trial < 40; trial++) {
            int[] extents = random.ints(2 + trial % 2, 1, 9).toArray();
            int[] shape = new int[1 + random.nextInt(extents.length)];
            if (shape.length > 1 && random.nextBoolean()) shape[0] = 1;
            int[] wrapping = IntStream.range(0, shape.length)
                    .filter(_ -> random.nextBoolean())
                    .toArray();
            try (Grid grid = team.grid(shape).periodic(wrapping);
                    HaloArray array = make(grid, extents, random.nextInt(5))) {
                checkExchanges(grid, array, random.nextInt(team.size()));
            }
        }
    }

    public static void largeFacesArrive(Team team) {
        try (Grid grid = team.grid(0, 0).periodic(0, 1);
                HaloArray array = HaloArray.of3D(grid, 9, 8, 600, 1)) {
            checkExchanges(grid, array, 0);
        }
    }

    private static HaloArray make(Grid grid, int[] extents, int halo) {
        return extents.length == 2
                ? HaloArray.of2D(grid, extents[0], extents[1], halo)
                : HaloArray.of3D(grid, extents[0], extents[1], extents[2], halo);
    }

    /** Each cell's value is its position in the whole array. */
    private static void checkExchanges(Grid grid, HaloArray array, int root) {
        int cells = IntStream.range(0, array.axes()).map(array::extent).reduce(1, Math::multiplyExact);
        double[] whole = IntStream.range(0, cells).asDoubleStream().toArray();
        boolean isRoot = grid.team().rank() == root;
        forEachHeld(array, at -> set(array, at, UNTOUCHED));
        array.scatter(isRoot ? Span.of(whole) : null, root);
        forEachHeld(array, at -> assertEquals(expected(grid, array, at, 0), get(array, at)));
        array.exchange();
        forEachHeld(array, at -> assertEquals(expected(grid, array, at, 1), get(array, at)));
        array.exchangeWithCorners();
        forEachHeld(array, at -> assertEquals(expected(grid, array, at, 3), get(array, at)));
        double[] gathered = new double[cells];
        array.gather(isRoot ? Span.of(gathered) : null, root);
        if (isRoot) assertArrayEquals(whole, gathered);
        assertEquals(Arrays.stream(whole).sum(), grid.team().exactSum(array.owned()));
    }

    /** What a cell holds once those that are ghosts on at most {@code filled} axes have been exchanged. */
    private static double expected(Grid grid, HaloArray array, int[] at, int filled) {
        int ghostAxes = 0;
        int position = 0;
        for (int axis = 0; axis < at.length; axis++) {
            int wrapped = Math.floorMod(at[axis], array.extent(axis));
            if (wrapped != at[axis] && !(axis < grid.axes() && grid.isPeriodic(axis))) return UNTOUCHED;
            if (at[axis] < array.start(axis) || at[axis] >= array.end(axis)) ghostAxes++;
            position = position * array.extent(axis) + wrapped;
        }
        assertEquals(ghostAxes == 0, array.owns(at));
        return ghostAxes <= filled ? position : UNTOUCHED;
    }

    private static void forEachHeld(HaloArray array, Consumer<int[]> action) {
        visit(array, new int[array.axes()], 0, action);
    }

    private static void visit(HaloArray array, int[] at, int axis, Consumer<int[]> action) {
        for (at[axis] = array.start(axis) - array.halo(); at[axis] < array.end(axis) + array.halo(); at[axis]++) {
            if (axis == at.length - 1) action.accept(at);
            else visit(array, at, axis + 1, action);
        }
    }

    private static double get(HaloArray array, int[] at) {
        return at.length == 2 ? array.get(at[0], at[1]) : array.get(at[0], at[1], at[2]);
    }

    private static void set(HaloArray array, int[] at, double value) {
        if (at.length == 2) array.set(at[0], at[1], value);
        else array.set(at[0], at[1], at[2], value);
    }

    public static void anOverlappedExchangeCarriesTheValuesOfItsStart(Team team) {
        try (Grid grid = team.grid(0).periodic(0);
                HaloArray array = HaloArray.of2D(grid, team.size(), 3000, 1)) {
            int own = team.rank();
            array.set(own, 5, own + 1);
            array.startExchange();
            assertThrows(IllegalStateException.class, array::exchange);
            array.set(own, 5, -1);
            team.barrier();
            assertEquals(0, array.get(own + 1, 5));
            array.awaitExchange();
            assertEquals((own + 1) % team.size() + 1, array.row(own + 1)[5 + array.halo()]);
            assertThrows(IllegalStateException.class, array::awaitExchange);
        }
    }

    public static void mistakesAreRefused(Team team) {
        Grid grid = team.grid(0);
        HaloArray array = HaloArray.of2D(grid, 20, 5, 2);
        assertThrows(IndexOutOfBoundsException.class, () -> array.get(array.end(0) + 2, 0));
        assertThrows(IndexOutOfBoundsException.class, () -> array.set(array.start(0), -3, 1));
        assertThrows(IllegalArgumentException.class, () -> array.get(0, 0, 0));
        assertThrows(IllegalArgumentException.class, () -> array.start(2));
        assertThrows(IllegalArgumentException.class, () -> array.gather(Span.of(new double[99]), team.rank()));
        assertThrows(IllegalArgumentException.class, () -> array.gather(null, -1));
        assertThrows(IllegalArgumentException.class, () -> HaloArray.of2D(grid, 0, 5, 1));
        assertThrows(IllegalArgumentException.class, () -> HaloArray.of2D(grid, 5, 5, -1));
        assertThrows(IllegalArgumentException.class, () -> HaloArray.of3D(grid, 1 << 30, 1 << 30, 1 << 30, 1));
        assertThrows(IllegalArgumentException.class, () -> HaloArray.of2D(team.grid(0, 0, 0), 5, 5, 1));
        if (team.size() > 1) {
            assertThrows(IllegalArgumentException.class, () -> HaloArray.of2D(grid, 5, 5, team.rank() == 1 ? 2 : 1));
        }
        array.close();
        assertThrows(IllegalStateException.class, array::exchange);
        assertEquals(team.size(), grid.team().allReduce(1, Op.SUM));
    }
}
