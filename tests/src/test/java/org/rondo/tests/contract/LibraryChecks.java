package org.rondo.tests.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.rondo.*;
import org.rondo.linalg.*;
import org.rondo.mesh.HaloArray;

/** Ranks that differ in ways that are allowed, and must get no report. */
public final class LibraryChecks {
    private LibraryChecks() {}

    public static void aRankMayMakeCopiesOfItsOwn(Team team) {
        DistributedVector ones = DistributedVector.zeros(team, 10);
        ones.fill(1);
        if (team.rank() == 0) ones.copy().fill(5);
        DistributedVector early = ones.copy();
        assertEquals(10, early.sum());
        DistributedVector late = ones.copy();
        // Now all ranks have made equally many copies, but 'late' is not the same one in every order.
        if (team.rank() != 0) ones.copy().fill(5);
        assertEquals(10, late.dot(early));
        assertEquals(10, late.dot(late));
    }

    public static void aLoopMayMakeItsCopiesInAnyOrder(Team team) {
        DistributedVector zero = DistributedVector.zeros(team, 10);
        DistributedVector[] fields = new DistributedVector[3];
        for (int i = 0; i < fields.length; i++) fields[(i + team.rank()) % fields.length] = zero.copy();
        for (int i = 0; i < fields.length; i++) {
            fields[i].fill(i);
            assertEquals(10 * i, fields[i].sum());
        }
    }

    public static void anExchangeMayBeOneCallOrTwo(Team team) {
        try (HaloArray array = HaloArray.of2D(team.grid(0).periodic(0), team.size(), 1, 1)) {
            array.set(team.rank(), 0, team.rank());
            if (team.rank() == 0) {
                array.exchange();
            } else {
                array.startExchange();
                array.awaitExchange();
            }
            assertEquals((team.rank() + 1) % team.size(), array.get(team.rank() + 1, 0));
        }
    }
}
