package org.rondo.tests.contract;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.rondo.DataType;
import org.rondo.Partition;
import org.rondo.Request;
import org.rondo.Span;
import org.rondo.Team;

/** Non-blocking collectives on parts, non-blocking puts and gets, and the ways to wait for a request. */
public final class RequestChecks {
    /** Either side of what travels in bundles, and of an eager message. */
    private static final int[] UNITS = {0, 1, 5000};

    private RequestChecks() {}

    private static int[] numbers(long first, long count) {
        return IntStream.range((int) first, (int) (first + count)).toArray();
    }

    public static void partsAreJoinedAndDealtWithoutBlocking(Team team) {
        int root = team.size() / 2;
        boolean isRoot = team.rank() == root;
        for (int unit : UNITS) {
            for (boolean equal : new boolean[] {true, false}) {
                Partition parts = Partition.of(IntStream.range(0, team.size())
                        .mapToLong(rank -> (long) unit * (equal ? 1 : rank % 3))
                        .toArray());
                int[] whole = numbers(0, parts.total());
                int[] own = numbers(parts.start(team.rank()), parts.count(team.rank()));
                Span gathered = isRoot ? Span.zeros(DataType.INT, whole.length) : null;
                Span all = Span.zeros(DataType.INT, whole.length);
                Span dealt = Span.zeros(DataType.INT, own.length);
                Span source = isRoot ? Span.of(whole) : null;
                Request.awaitAll(
                        equal
                                ? team.startGather(Span.of(own), gathered, root)
                                : team.startGather(Span.of(own), gathered, root, parts),
                        equal ? team.startAllGather(Span.of(own), all) : team.startAllGather(Span.of(own), all, parts),
                        equal ? team.startScatter(source, dealt, root) : team.startScatter(source, dealt, root, parts));
                if (isRoot) assertArrayEquals(whole, gathered.toIntArray());
                assertArrayEquals(whole, all.toIntArray());
                assertArrayEquals(own, dealt.toIntArray());
            }
        }
        assertThrows(
                IllegalArgumentException.class,
                () -> team.startAllGather(Span.of(new int[1]), Span.of(new int[team.size() + 1])));
    }

    /** Two at once, each in place. */
    public static void equalBlocksAreExchangedWithoutBlocking(Team team) {
        for (int unit : UNITS) {
            int[][] data = new int[2][unit * team.size()];
            for (int call = 0; call < 2; call++) {
                int offset = call;
                Arrays.setAll(data[call], i -> offset + 100 * team.rank() + 10 * (i / unit));
            }
            Span first = Span.of(data[0]);
            Span second = Span.of(data[1]);
            Request.awaitAll(team.startAllToAll(first, first), team.startAllToAll(second, second));
            for (int call = 0; call < 2; call++) {
                int offset = call;
                assertArrayEquals(
                        IntStream.range(0, data[call].length)
                                .map(i -> offset + 100 * (i / unit) + 10 * team.rank())
                                .toArray(),
                        data[call]);
            }
        }
    }

    public static void unevenBlocksArriveInTheGivenSpan(Team team) {
        int rank = team.rank();
        for (int unit : UNITS) {
            IntBinaryOperator count = (from, to) -> unit * ((from + 2 * to + 1) % 3);
            Partition sent = Partition.of(IntStream.range(0, team.size())
                    .mapToLong(to -> count.applyAsInt(rank, to))
                    .toArray());
            Partition received = Partition.of(IntStream.range(0, team.size())
                    .mapToLong(from -> count.applyAsInt(from, rank))
                    .toArray());
            Span in = Span.of(LongStream.range(0, sent.total())
                    .map(i -> 100L * rank + sent.owner(i))
                    .toArray());
            long[] expected = LongStream.range(0, received.total())
                    .map(i -> 100L * received.owner(i) + rank)
                    .toArray();
            long[][] out = new long[2][expected.length];
            Request started = team.startAllToAll(in, sent, Span.of(out[0]), received);
            team.allToAll(in, sent, Span.of(out[1]), received);
            started.await();
            assertArrayEquals(new long[][] {expected, expected}, out);
        }
        Span one = Span.of(new int[team.size()]);
        Partition even = Partition.even(team.size(), team.size());
        assertThrows(IllegalArgumentException.class, () -> team.allToAll(one, even, one, even));
        assertThrows(
                IllegalArgumentException.class, () -> team.allToAll(one, even, Span.of(new float[team.size()]), even));
        assertThrows(
                IllegalArgumentException.class,
                () -> team.allToAll(one, even, Span.of(new int[team.size() + 1]), even));
    }

    /** Every rank waits for longer than a deadlock takes to be found. */
    public static void aWaitWithALimitEndsAndIsNoDeadlock(Team team) {
        int[] value = new int[1];
        Request receive = team.startReceive(Span.of(value), (team.rank() + 1) % team.size());
        assertEquals(Optional.empty(), receive.await(Duration.ofSeconds(-1)));
        long start = System.nanoTime();
        assertEquals(Optional.empty(), receive.await(Duration.ofMillis(500)));
        assertTrue(System.nanoTime() - start >= 500_000_000);
        team.barrier();
        team.send(Span.of(new int[] {42}), (team.rank() + team.size() - 1) % team.size());
        assertEquals(
                1,
                receive.await(Duration.ofSeconds(Long.MAX_VALUE)).orElseThrow().count());
        assertEquals(42, value[0]);
    }

    public static void testAnyGivesEachCompleteRequestOnce(Team team) {
        Request[] receives = {
            null,
            team.startReceive(Span.of(new int[1]), Team.ANY_SOURCE, 1),
            team.startReceive(Span.of(new int[1]), Team.ANY_SOURCE, 2)
        };
        assertEquals(-1, Request.testAny(receives));
        for (int tag = 2; tag >= 1; tag--) {
            team.barrier();
            team.send(Span.of(new int[1]), (team.rank() + 1) % team.size(), tag);
            int index = -1;
            while (index < 0) index = Request.testAny(receives);
            assertEquals(tag, index);
            assertEquals(-1, Request.testAny(receives));
        }
        assertEquals(-1, Request.awaitAny(receives));
    }
}
