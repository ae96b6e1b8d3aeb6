package org.rondo.tests.simulate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.rondo.*;
import org.rondo.mesh.HaloArray;
import org.rondo.tests.Extended;

class HostsTest {
    private static final Job JOB = Rondo.threads(14).hosts(3, 6, 5).timeout(Duration.ofSeconds(60));

    @Test
    void nodesAreTheHostsAndSumsKeepTheirBits() {
        assertThat(JOB.call(team -> team.node().size() * 10 + team.node().rank()))
                .containsExactly(30, 31, 32, 60, 61, 62, 63, 64, 65, 50, 51, 52, 53, 54);
        RankFunction<Double> sum = team -> team.allReduce(Math.pow(-7.1, team.rank()), Op.SUM);
        assertThat(JOB.call(sum)).isEqualTo(Rondo.threads(14).call(sum));
    }

    @Test
    void failuresCrossHosts() {
        IllegalStateException cause = new IllegalStateException("broken");
        RankFailedException failed = catchThrowableOfType(
                RankFailedException.class,
                () -> JOB.run(team -> {
                    if (team.rank() == 12) throw cause;
                    team.barrier();
                }));
        assertThat(failed).cause().isSameAs(cause);
        assertThat(failed.rank()).isEqualTo(12);
        assertThatThrownBy(() -> JOB.run(team -> team.broadcast(1, team.rank() < 9 ? 0 : 1)))
                .isInstanceOf(MismatchException.class)
                .hasMessageContainingAll("root", "HostsTest.java");
    }

    @Test
    void aDeadlockIsProvedAndASleeperIsNone() {
        DeadlockException deadlock = catchThrowableOfType(
                DeadlockException.class, () -> JOB.run(team -> team.receive((team.rank() + 3) % 14)));
        assertThat(deadlock.waits().get(13).peers()).containsExactly(2);
        assertThatThrownBy(() -> JOB.timeout(Duration.ofSeconds(1)).run(team -> {
                    if (team.rank() == 4) Thread.sleep(60_000);
                    team.barrier();
                }))
                .isInstanceOf(TimeLimitException.class)
                .hasMessageContaining("rank 4  running");
    }

    @Test
    @Extended
    void aThousandRanksReduceAndExchangeHalos() {
        int[] hosts = new int[32];
        Arrays.fill(hosts, 32);
        List<Double> sums = Rondo.threads(1024)
                .hosts(hosts)
                .timeout(Duration.ofMinutes(3))
                .call(team -> {
                    try (HaloArray plate = HaloArray.of2D(team.grid(32, 32), 128, 128, 1)) {
                        for (int i = plate.start(0); i < plate.end(0); i++) {
                            for (int j = plate.start(1); j < plate.end(1); j++) plate.set(i, j, i);
                        }
                        plate.exchange();
                        return team.allReduce(plate.end(0) < 128 ? plate.get(plate.end(0), plate.start(1)) : 0, Op.SUM);
                    }
                });
        assertThat(sums).hasSize(1024).containsOnly(32.0 * 4 * (31 * 32 / 2));
    }
}
