package org.rondo.benchmarks.simulation;

import java.util.Arrays;
import org.rondo.Job;
import org.rondo.Op;
import org.rondo.Request;
import org.rondo.Rondo;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.benchmarks.Figure;
import org.rondo.mesh.HaloArray;

/** Times many schedules of a small program, and many ranks on simulated hosts. Each comes before its peer, and so is colder. */
public final class SimulationComparison {
    private static final int SCHEDULES = 100;
    private static final int SIDE = 32;

    private SimulationComparison() {}

    public static void main(String[] args) {
        Job few = Rondo.threads(4);
        compare(
                "100 schedules of 4 ranks, with 11 choices each",
                () -> few.explore(SCHEDULES).call(SimulationComparison::small),
                () -> {
                    for (int run = 0; run < SCHEDULES; run++) few.call(SimulationComparison::small);
                });
        int[] hosts = new int[SIDE];
        Arrays.fill(hosts, SIDE);
        Job many = Rondo.threads(SIDE * SIDE);
        compare(
                "1,024 ranks on 32 hosts: a grid, halos and a sum",
                () -> many.hosts(hosts).run(SimulationComparison::large),
                () -> many.run(SimulationComparison::large));
    }

    private static void compare(String name, Runnable simulated, Runnable plain) {
        new Figure(name, "s", seconds(simulated), "plain threads", seconds(plain)).print();
    }

    private static double seconds(Runnable job) {
        long start = System.nanoTime();
        job.run();
        return (System.nanoTime() - start) / 1e9;
    }

    private static int small(Team team) {
        Span own = Span.of(new int[] {team.rank()});
        int sum = 0;
        if (team.rank() > 0) team.send(own, 0);
        for (int left = team.rank() == 0 ? 3 : 0; left > 0; left--)
            sum += team.receive(Team.ANY_SOURCE, 0).data().getInt(0);
        Request[] ring = {
            team.startReceive(Span.of(new int[1]), (team.rank() + 1) % 4, 1),
            team.startSend(own, (team.rank() + 3) % 4, 1)
        };
        Request.awaitAny(ring);
        Request.awaitAny(ring);
        return team.allReduce(sum, Op.SUM);
    }

    private static void large(Team team) {
        try (HaloArray plate = HaloArray.of2D(team.grid(SIDE, SIDE), 128, 128, 1)) {
            plate.exchange();
            if (team.allReduce(1, Op.SUM) != team.size()) throw new IllegalStateException("The sum is wrong");
        }
    }
}
