package org.rondo.tests.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.rondo.Op;
import org.rondo.Team;

public final class ScalarChecks {
    private ScalarChecks() {}

    public static void valuesAreBroadcast(Team team) {
        int root = team.size() - 1;
        int rank = team.rank();
        assertEquals(root, team.broadcast(rank, root));
        assertEquals(Long.MIN_VALUE + root, team.broadcast(Long.MIN_VALUE + rank, root));
        assertEquals(root + 0.5f, team.broadcast(rank + 0.5f, root));
        assertEquals(-0.0, team.broadcast(rank == 0 ? -0.0 : 1, 0));
        assertThrows(IllegalArgumentException.class, () -> team.broadcast(1, team.size()));
    }

    public static void valuesAreScanned(Team team) {
        int rank = team.rank();
        assertEquals(rank + 1, team.scan(1, Op.SUM));
        assertEquals(2L << rank, team.scan(2L, Op.PRODUCT));
        assertEquals((float) rank, team.scan((float) rank, Op.MAX));
        assertEquals(0.5 * (rank + 1), team.scan(0.5, Op.SUM));
    }

    public static void rankZeroGetsTheIdentityFromAnExclusiveScan(Team team) {
        int rank = team.rank();
        assertEquals(5L * rank, team.exclusiveScan(5L, Op.SUM));
        assertEquals(1 << rank, team.exclusiveScan(2, Op.PRODUCT));
        assertEquals(rank == 0 ? Integer.MAX_VALUE : 7, team.exclusiveScan(7, Op.MIN));
        assertEquals(rank == 0 ? Long.MIN_VALUE : 7, team.exclusiveScan(7L, Op.MAX));
        assertEquals(rank == 0 ? -1 : 6, team.exclusiveScan(6, Op.AND));
        assertEquals(1, team.exclusiveScan(6, Op.LOGICAL_AND));
        assertEquals(rank == 0 ? Float.POSITIVE_INFINITY : 7, team.exclusiveScan(7f, Op.MIN));
        assertEquals(rank == 0 ? Double.NEGATIVE_INFINITY : 7, team.exclusiveScan(7.0, Op.MAX));
        assertThrows(IllegalArgumentException.class, () -> team.exclusiveScan(1, Op.of("first", 1, (_, _) -> {})));
    }
}
