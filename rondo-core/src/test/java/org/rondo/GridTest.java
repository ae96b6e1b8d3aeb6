package org.rondo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.rondo.runtime.GridShapes;

class GridTest {
    @Test
    void choosesTheMostEvenExtents() {
        assertThat(GridShapes.complete(new int[2], 72)).containsExactly(9, 8);
        assertThat(GridShapes.complete(new int[2], 7)).containsExactly(7, 1);
        assertThat(GridShapes.complete(new int[3], 360)).containsExactly(9, 8, 5);
        assertThat(GridShapes.complete(new int[] {0, 5, 0}, 60)).containsExactly(4, 5, 3);
        assertThat(GridShapes.complete(new int[5], 12)).containsExactly(3, 2, 2, 1, 1);
        assertThatThrownBy(() -> GridShapes.complete(new int[] {2, 3}, 12)).hasMessageContaining("2 x 3");
    }

    @Test
    void differentShapesAreAMismatch() {
        assertThatThrownBy(() -> Rondo.threads(2).run(team -> team.grid(1 + team.rank(), 0)))
                .isInstanceOf(MismatchException.class)
                .hasMessageContainingAll("rank 0  grid(1 x 2)", "rank 1  grid(2 x 1)");
    }

    @Test
    void differentAxesAreAMismatch() {
        assertThatThrownBy(() -> Rondo.threads(4).run(team -> team.grid(2, 2).along(team.rank() / 3)))
                .isInstanceOf(MismatchException.class)
                .hasMessageContainingAll("rank 0  along(0)", "rank 3  along(1)");
    }
}
