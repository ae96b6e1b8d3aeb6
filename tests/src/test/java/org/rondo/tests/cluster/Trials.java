package org.rondo.tests.cluster;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.rondo.DataType;
import org.rondo.Op;
import org.rondo.Request;
import org.rondo.Rondo;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.Window;

/** What a native library could break. Each argument names a trial, of which rank 0 prints the result. */
public final class Trials {
    static final long HUGE_COUNT = (1 << 28) + 1001;

    private Trials() {}

    public static void main(String[] args) {
        Rondo.run(team -> {
            for (String trial : args) {
                Object result = switch (trial) {
                    case "signals" -> signals();
                    case "collections" -> underCollections(team);
                    case "bits" -> reductionBits(team);
                    case "windows" -> windows(team);
                    case "roomy" -> roomy(team);
                    case "hosts" ->
                        Arrays.toString(team.allGather(
                                        Span.of(new int[] {team.node().translate(0, team)}))
                                .data()
                                .toIntArray());
                    case "huge" -> huge(team);
                    default -> throw new IllegalArgumentException(trial);
                };
                if (team.rank() == 0) System.out.println(trial + " " + result);
            }
        });
    }

    /** The JVM learns of each of these faults by a signal. */
    private static int signals() {
        int[][] arrays = {new int[1], null};
        int caught = 0;
        for (int i = 1; i <= 100_000; i++) {
            try {
                assertEquals(1, length(arrays[i % 20_000 == 0 ? 1 : 0]));
            } catch (NullPointerException expected) {
                caught++;
            }
            try {
                assertEquals(1, quotient(i, i % 20_000 == 0 ? 0 : i));
            } catch (ArithmeticException expected) {
                caught++;
            }
        }
        assertThrows(StackOverflowError.class, () -> depth(0));
        return caught;
    }

    private static int length(int[] array) {
        return array.length;
    }

    private static int quotient(int dividend, int divisor) {
        return dividend / divisor;
    }

    private static int depth(int soFar) {
        return soFar < 0 ? 0 : depth(soFar + 1) + 1;
    }

    /** New arrays are young, so the next collection moves them. There are more than a pair of ranks has streams. */
    private static String underCollections(Team team) throws InterruptedException {
        AtomicInteger collections = new AtomicInteger();
        Thread collector = Thread.ofPlatform().daemon().start(() -> {
            while (!Thread.interrupted()) {
                System.gc();
                collections.incrementAndGet();
                LockSupport.parkNanos(2_000_000);
            }
        });
        int next = (team.rank() + 1) % team.size();
        int previous = (team.rank() + team.size() - 1) % team.size();
        for (int round = 0; round < 3 || team.allReduce(collections.get(), Op.MIN) < 10; round++) {
            List<int[]> received = new ArrayList<>();
            List<Request> requests = new ArrayList<>();
            for (int tag = 0; tag < 40; tag++) {
                int count = tag == 0 ? 300_000 : 250 * tag;
                received.add(new int[count]);
                requests.add(team.startSend(Span.of(numbers(count, round + tag + team.rank())), next, tag));
            }
            for (int tag = 39; tag >= 0; tag--)
                requests.add(team.startReceive(Span.of(received.get(tag)), previous, tag));
            int[] greatest = numbers(50_000, team.rank());
            requests.add(team.startAllReduce(Span.of(greatest), Span.of(greatest), Op.MAX));
            Request.awaitAll(requests.toArray(Request[]::new));
            for (int tag = 0; tag < 40; tag++) {
                assertArrayEquals(numbers(received.get(tag).length, round + tag + previous), received.get(tag));
            }
            assertArrayEquals(numbers(greatest.length, team.size() - 1), greatest);
        }
        collector.interrupt();
        collector.join();
        return "intact";
    }

    private static int[] numbers(int count, int first) {
        return IntStream.range(first, first + count).toArray();
    }

    /** A digest of every rank's sums of numbers so unlike that any other order would round differently. */
    static long reductionBits(Team team) {
        Random random = new Random(team.rank());
        long digest = 0;
        for (int count : new int[] {1, 32, 33, 2047, 2048, 150_001}) {
            double[] in = random.doubles(count)
                    .map(value -> Math.scalb(value - 0.5, random.nextInt(8)))
                    .toArray();
            double[][] out = new double[4][count];
            team.allReduce(Span.of(in), Span.of(out[0]), Op.SUM);
            team.reduce(Span.of(in), Span.of(out[1]), Op.SUM, team.size() - 1);
            team.scan(Span.of(in), Span.of(out[2]), Op.SUM);
            team.exclusiveScan(Span.of(in), Span.of(out[3]), Op.SUM);
            digest = 31 * digest + Arrays.deepHashCode(out);
        }
        return team.allReduce(digest, Op.SUM);
    }

    /** A closed window must go before the next is made, also on the rank that comes last and so never waits. */
    private static String windows(Team team) throws InterruptedException {
        MemorySegment old;
        try (Window window = team.window(DataType.INT, 1)) {
            old = window.local().segment();
            if (team.rank() == 0) Thread.sleep(200);
        }
        try (Window _ = team.window(DataType.INT, 1)) {
            return old.scope().isAlive() ? "kept" : "freed";
        }
    }

    /** A span, and one region of a window, that are larger than a rank's least share of its host's file. */
    private static long roomy(Team team) {
        int count = 20 << 20;
        Span data = team.allocate(DataType.INT, count);
        data.setInt(count - 1, team.rank() + 1);
        team.allReduce(data, data, Op.SUM);
        try (Window window = team.window(DataType.INT, team.rank() == 0 ? count : 1)) {
            window.put(data.slice(count - 1, 1), 1 - team.rank(), 0);
            window.fence();
            return team.allReduce(window.local().getLong(0), Op.MIN);
        }
    }

    /** There and back, between native memory and an array. */
    private static long huge(Team team) {
        Span data = team.rank() == 0 ? team.allocate(DataType.LONG, HUGE_COUNT) : Span.of(new long[(int) HUGE_COUNT]);
        if (team.rank() == 1) team.receive(data, 0);
        for (long i = 0; i < HUGE_COUNT; i++) data.setLong(i, data.getLong(i) + i);
        team.send(data, 1 - team.rank());
        if (team.rank() == 1) return 0;
        long count = team.receive(data, 1).count();
        for (long i = 0; i < HUGE_COUNT; i++) {
            if (data.getLong(i) != 2 * i) throw new AssertionError("Element " + i);
        }
        return count;
    }
}
