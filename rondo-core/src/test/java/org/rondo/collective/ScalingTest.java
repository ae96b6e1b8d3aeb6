package org.rondo.collective;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rondo.matching.Group;
import org.rondo.memory.Memory;
import org.rondo.reduce.Builtin;
import org.rondo.reduce.Element;
import org.rondo.reduce.Operator;

/** What collectives cost over messages. {@code docs/clusters.md} has the same table. */
class ScalingTest {
    private static final int[] RANKS = {4, 5, 7, 8, 16, 33, 64, 100, 255, 256};

    /** A flat exchange has one round too, so the messages of each rank are counted as well. */
    @ParameterizedTest
    @CsvSource({
        "BARRIER, 1, 0",
        "SHIFT, 0, 1",
        "BROADCAST, 1, 0",
        "REDUCE, 1, 1",
        "ALL_REDUCE, 2, 0",
        "SCAN, 1, 0",
        "EXCLUSIVE_SCAN, 1, 0",
        "GATHER, 1, 0",
        "SCATTER, 1, 0",
        "ALL_GATHER, 1, 0",
        "REDUCE_SCATTER, 2, 0",
        "ALL_TO_ALL, 1, 0"
    })
    void smallDataTakesLogarithmicRounds(Collective collective, int perDoubling, int more) {
        for (int ranks : RANKS) {
            int doublings = Integer.SIZE - Integer.numberOfLeadingZeros(ranks - 1);
            int limit = perDoubling * doublings + more;
            Traffic traffic = traffic(collective, ranks, Double.BYTES);
            assertThat(traffic.rounds()).as("rounds on %d ranks", ranks).isBetween(1, limit);
            boolean direct = collective == Collective.ALL_TO_ALL && ranks <= 8;
            assertThat(traffic.messages()).as("messages on %d ranks", ranks).isBetween(1, direct ? ranks - 1 : limit);
        }
    }

    /** Some rank must move all of the whole but its own part. Two passes is what a scatter and an all-gather take. */
    @ParameterizedTest
    @CsvSource({
        "BROADCAST, 2",
        "REDUCE, 2",
        "ALL_REDUCE, 2",
        "SCAN, 2",
        "EXCLUSIVE_SCAN, 2",
        "GATHER, 1",
        "SCATTER, 1",
        "ALL_GATHER, 1",
        "REDUCE_SCATTER, 1",
        "ALL_TO_ALL, 1"
    })
    void largeDataTakesAFixedNumberOfPasses(Collective collective, int passes) {
        for (int ranks : RANKS) {
            long part = ranks < 64 ? 600_000 : 8192;
            long pass = (ranks - 1) * part;
            assertThat(traffic(collective, ranks, part).bytes())
                    .as("bytes on %d ranks", ranks)
                    .isBetween(pass, passes * pass);
        }
    }

    /** With whole subtrees on each host, every host sends the data out once in all, and takes it in once. */
    @ParameterizedTest
    @CsvSource({"ALL_REDUCE, 2", "REDUCE, 2", "REDUCE_SCATTER, 2", "BROADCAST, 2", "ALL_GATHER, 1"})
    void largeDataLeavesAHostAFixedNumberOfTimes(Collective collective, int passes) {
        for (int[] shape : new int[][] {{2, 2}, {2, 8}, {5, 4}, {16, 16}}) {
            int ranks = shape[0] * shape[1];
            int[] hostOf =
                    IntStream.range(0, ranks).map(rank -> rank / shape[1]).toArray();
            Traffic traffic = traffic(collective, ranks, 65_536, rank -> new Hosts(hostOf, rank));
            assertThat(traffic.bytesLeavingAHost(hostOf))
                    .as("%d hosts of %d", shape[0], shape[1])
                    .isBetween(1L, passes * 65_536L * ranks);
            assertThat(traffic.peers())
                    .isLessThanOrEqualTo(
                            collective == Collective.ALL_REDUCE || collective == Collective.BROADCAST
                                    ? shape[0] + shape[1]
                                    : ranks);
        }
    }

    private static Traffic traffic(Collective collective, int ranks, long part) {
        return traffic(collective, ranks, part, _ -> null);
    }

    private static Traffic traffic(Collective collective, int ranks, long part, IntFunction<Hosts> hosts) {
        Operator sum = new Operator(Builtin.SUM);
        return new Traffic(ranks, rank -> {
            Call call = new Call(Group.ofJob(rank, ranks), hosts.apply(rank))
                    .of(collective, Element.DOUBLE, sum, 3)
                    .on(Memory.EMPTY, Memory.EMPTY, part * ranks, part);
            System.arraycopy(
                    LongStream.rangeClosed(0, ranks).map(i -> i * part).toArray(), 0, call.bounds, 0, ranks + 1);
            return call;
        });
    }
}
