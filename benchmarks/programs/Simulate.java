import java.util.Arrays;
import org.rondo.*;
import org.rondo.mesh.HaloArray;

/** Times 100 schedules of a small program with 11 choices, and 1,024 ranks on 32 simulated hosts. Run it with {@code -n 1}. */
public class Simulate {
    public static void main(String[] args) {
        time("100 schedules", () -> Rondo.threads(4).explore(100).call(Simulate::small));
        int[] hosts = new int[32];
        Arrays.fill(hosts, 32);
        time("1,024 ranks", () -> Rondo.threads(1024).hosts(hosts).run(Simulate::large));
    }

    static void time(String name, Runnable job) {
        long start = System.nanoTime();
        job.run();
        System.out.printf("%s: %.2f s%n", name, (System.nanoTime() - start) / 1e9);
    }

    static int small(Team team) {
        Span own = Span.of(new int[] {team.rank()});
        int sum = 0;
        if (team.rank() > 0) team.send(own, 0);
        for (int left = team.rank() == 0 ? 3 : 0; left > 0; left--) sum += team.receive(Team.ANY_SOURCE, 0).data().getInt(0);
        Request[] ring = {
            team.startReceive(Span.of(new int[1]), (team.rank() + 1) % 4, 1), team.startSend(own, (team.rank() + 3) % 4, 1)
        };
        Request.awaitAny(ring);
        Request.awaitAny(ring);
        return team.allReduce(sum, Op.SUM);
    }

    static void large(Team team) {
        try (HaloArray plate = HaloArray.of2D(team.grid(32, 32), 128, 128, 1)) {
            plate.exchange();
            if (team.allReduce(1, Op.SUM) != team.size()) throw new IllegalStateException("The sum is wrong");
        }
    }
}
