package org.rondo.tests.contract;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.stream.IntStream;
import org.rondo.Grid;
import org.rondo.Op;
import org.rondo.Span;
import org.rondo.Team;

public final class GridChecks {
    private GridChecks() {}

    public static void ranksAreInRowMajorOrder(Team team) {
        try (Grid grid = team.grid(0, 1, 0)) {
            int columns = grid.extent(2);
            assertEquals(team.size(), grid.extent(0) * columns);
            int[] place = {team.rank() / columns, 0, team.rank() % columns};
            assertArrayEquals(
                    place, IntStream.range(0, grid.axes()).map(grid::coordinate).toArray());
            assertArrayEquals(place, grid.coordinatesOf(team.rank()));
            assertEquals(team.rank(), grid.rankAt(place));
            assertEquals(team.rank(), grid.team().rank());
        }
    }

    public static void neighborsWrapOnlyOnPeriodicAxes(Team team) {
        try (Grid grid = team.grid(0, 0).periodic(1)) {
            int row = grid.coordinate(0);
            int column = grid.coordinate(1);
            int columns = grid.extent(1);
            for (int step : new int[] {Integer.MIN_VALUE, -9, -1, 0, 1, 2, Integer.MAX_VALUE}) {
                long below = (long) row + step;
                boolean inside = below >= 0 && below < grid.extent(0);
                assertEquals(inside ? below * columns + column : Team.NO_RANK, grid.neighbor(0, step));
                assertEquals(row * columns + Math.floorMod((long) column + step, columns), grid.neighbor(1, step));
            }
            assertEquals(columns - 1, grid.rankAt(0, -1));
            assertThrows(IndexOutOfBoundsException.class, () -> grid.rankAt(-1, 0));
            assertEquals(team.size() - 1, grid.periodic(0).rankAt(-1, -1));
        }
    }

    public static void teamsAlongAnAxisAreRowsAndColumns(Team team) {
        try (Grid grid = team.grid(0, 0)) {
            for (int axis = 0; axis < 2; axis++) {
                try (Team line = grid.along(axis)) {
                    int[] members = line.allGather(Span.of(new int[] {team.rank()}))
                            .data()
                            .toIntArray();
                    assertEquals(grid.extent(axis), members.length);
                    for (int i = 0; i < members.length; i++) {
                        assertEquals(grid.neighbor(axis, i - grid.coordinate(axis)), members[i]);
                    }
                }
            }
        }
    }

    public static void mistakesAreRefusedLocally(Team team) {
        Grid grid = team.grid(0, 0);
        if (team.rank() == 0) {
            int size = team.size();
            for (int[] shape : new int[][] {{}, {size + 1}, {0, size + 1}, {-1, -size}, {65536, 65536, size}}) {
                assertThrows(IllegalArgumentException.class, () -> team.grid(shape));
            }
            assertThrows(IllegalArgumentException.class, () -> grid.along(2));
            assertThrows(IllegalArgumentException.class, () -> grid.periodic(-1));
            assertThrows(IllegalArgumentException.class, () -> grid.rankAt(0));
            assertThrows(IllegalArgumentException.class, () -> grid.coordinatesOf(size));
        }
        grid.close();
        grid.close();
        assertThrows(IllegalStateException.class, () -> grid.along(0));
        assertEquals(team.size(), team.allReduce(1, Op.SUM));
    }
}
