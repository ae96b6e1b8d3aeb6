package org.rondo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a job computes on the scripted stand-in for MPI is what it computes on threads, to the bit. */
@Timeout(120)
class ClusterDataTest {
    /** Not even commutative. An item is the function {@code a * x + b}. */
    private static final Op COMPOSE = Op.of("compose", 2, (left, right) -> {
        right.setDouble(1, right.getDouble(0) * left.getDouble(1) + right.getDouble(1));
        right.setDouble(0, right.getDouble(0) * left.getDouble(0));
    });

    @ParameterizedTest
    @ValueSource(strings = {"0001", "000000111111", "00011111122222", "0120120", "01234", "001122334455"})
    void collectivesGiveTheBitsOfThreads(String layout) {
        ScriptedCluster cluster = new ScriptedCluster(layout, layout.length());
        cluster.network.delay(Duration.ofNanos(50_000));
        assertThat(cluster.call(ClusterDataTest::collectives))
                .isEqualTo(Rondo.threads(layout.length()).call(ClusterDataTest::collectives));
    }

    /** Either side of what rides in flags, and sizes that take the tree, the slices, and several pieces of them. */
    private static List<String> collectives(Team world) {
        List<String> digests = new ArrayList<>();
        Random random = new Random(world.rank());
        for (int count : new int[] {0, 2, 512, 514, 1026, 4002, 140_002}) exercise(world, count, random, digests);
        try (Team shuffled = world.split(world.rank() % 3 == 1 ? 1 : 0, -world.rank())) {
            for (int count : new int[] {2, 9000}) exercise(shuffled, count, random, digests);
        }
        return digests;
    }

    private static void exercise(Team team, int count, Random random, List<String> digests) {
        double[] values = random.doubles(count)
                .map(value -> Math.scalb(value - 0.5, random.nextInt(8)))
                .toArray();
        Span in = Span.of(values);
        Partition parts = Partition.even(count, team.size());
        long start = parts.start(team.rank());
        long own = parts.count(team.rank());
        int root = count % team.size();
        Map<String, Consumer<Span>> calls = new LinkedHashMap<>();
        calls.put("allReduce", out -> team.allReduce(in, out, Op.SUM));
        calls.put("allReduce in place", out -> team.allReduce(out, out, Op.SUM));
        if (count < 10_000) calls.put("compose", out -> team.allReduce(in, out, COMPOSE));
        calls.put("startAllReduce", out -> team.startAllReduce(in, out, Op.SUM).await());
        calls.put("reduce", out -> team.reduce(in, out, Op.SUM, root));
        calls.put("reduceScatter", out -> team.reduceScatter(out, out.slice(start, own), Op.SUM));
        calls.put("scan", out -> team.scan(in, out, Op.SUM));
        calls.put("broadcast", out -> team.broadcast(out, root));
        calls.put("allGather", out -> team.allGather(in.slice(0, own), out));
        calls.put("gather", out -> team.gather(in.slice(0, own), out, root, parts));
        calls.put("scatter", out -> team.scatter(in, out.slice(0, own), root));
        calls.forEach((name, call) -> {
            double[] out = values.clone();
            call.accept(Span.of(out));
            digests.add(name + " " + count + " " + Arrays.hashCode(out));
        });
    }

    /** C's ring sends 2 (n - 1) / n of the data over each of two links. */
    @ParameterizedTest
    @CsvSource({"01, 2.0", "0011, 2.0", "0001, 2.5", "000000111111, 3.0"})
    void onlyPartialResultsCrossTheNetwork(String layout, double copies) {
        ScriptedCluster cluster = new ScriptedCluster(layout, 0);
        int bytes = 1 << 20;
        cluster.run(team -> {
            Span data = Span.of(new double[bytes / Double.BYTES]);
            team.allReduce(data, data, Op.SUM);
        });
        assertThat((double) cluster.network.bytesBetweenHosts() / bytes).isBetween(2.0, copies + 0.01);
    }

    /** More than a pair of ranks has streams, received in the opposite order, over several runs. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void messagesSurviveDelaysAndOvertaking(long seed) {
        ScriptedCluster cluster = new ScriptedCluster("0012", seed);
        cluster.network.delay(Duration.ofMillis(1));
        RankProgram exchange = team -> {
            List<Request> requests = new ArrayList<>();
            for (int tag = 0; tag < 40; tag++) {
                for (int to = 0; to < team.size(); to++)
                    requests.add(team.startSend(Span.of(numbers(team.rank(), tag)), to, tag));
            }
            for (int tag = 39; tag >= 0; tag--) {
                for (int from = 0; from < team.size(); from++)
                    assertArrayEquals(
                            numbers(from, tag), team.receive(from, tag).data().toIntArray());
            }
            Request.awaitAll(requests.toArray(Request[]::new));
        };
        cluster.run(exchange, exchange);
    }

    private static int[] numbers(int rank, int tag) {
        return IntStream.range(rank + tag, rank + tag + (tag == 0 ? 200_000 : 150 * tag))
                .toArray();
    }

    /** The slower rank always finds the other's message waiting, and so never has to wait for anything. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRankThatNeverWaitsKeepsItsSendsMoving(boolean collective) {
        new ScriptedCluster("01", 0).run(team -> {
            Span large = Span.of(new byte[5 << 20]);
            Request transfer = team.rank() == 0 ? team.startSend(large, 1, 1) : team.startReceive(large, 0, 1);
            int[] done = {0};
            while (done[0] == 0) {
                if (team.rank() == 0) LockSupport.parkNanos(300_000);
                else done[0] = transfer.test() ? 1 : 0;
                if (collective) team.broadcast(Span.of(done), 1);
                else if (team.rank() == 1) team.sendReceive(Span.of(done), 0, Span.of(new int[1]), 0);
                else {
                    team.receive(Span.of(done), 1);
                    team.send(Span.of(done), 1);
                }
            }
        });
    }

    /** Each region is reached directly by one rank, and through its owner by two. */
    @Test
    void neighborsAndRemoteRanksShareAWindow() {
        ScriptedCluster cluster = new ScriptedCluster("0011", 3);
        cluster.network.delay(Duration.ofNanos(20_000));
        int rounds = 50;
        cluster.run(team -> {
            try (Window sums = team.window(DataType.DOUBLE, 3000);
                    Window counts = team.window(DataType.LONG, 2)) {
                Span ones = Span.of(DoubleStream.generate(() -> 1).limit(3000).toArray());
                long[] locked = new long[1];
                for (int round = 0; round < rounds; round++) {
                    sums.accumulate(ones, Op.SUM, 0, 0);
                    counts.fetchAndAdd(1, 0, 0);
                    counts.accumulate(Span.of(new long[] {1}), Op.SUM, 0, 0);
                    try (var _ = counts.lock(0)) {
                        counts.get(Span.of(locked), 0, 1);
                        locked[0]++;
                        counts.put(Span.of(locked), 0, 1);
                    }
                }
                sums.fence();
                if (team.rank() != 0) return;
                assertThat(sums.local().toDoubleArray()).containsOnly(4.0 * rounds);
                assertThat(counts.local().toLongArray()).containsExactly(8L * rounds, 4L * rounds);
            }
        });
    }
}
