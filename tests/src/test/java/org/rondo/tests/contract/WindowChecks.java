package org.rondo.tests.contract;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.function.Executable;
import org.rondo.DataType;
import org.rondo.Op;
import org.rondo.Request;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.Window;
import org.rondo.WindowLock;

public final class WindowChecks {
    private WindowChecks() {}

    private static int after(Team team, int distance) {
        return Math.floorMod(team.rank() + distance, team.size());
    }

    private static int[] pattern(int rank, int count) {
        return IntStream.range(0, count).map(i -> 1 + 8 * i + rank).toArray();
    }

    public static void putsAndGetsAreStartedTogether(Team team) {
        for (int count : new int[] {0, 1, 5000}) {
            try (Window window = team.window(DataType.INT, (long) count * team.size())) {
                int[] own = IntStream.range(team.rank() * count, (team.rank() + 1) * count)
                        .toArray();
                Request[] requests = new Request[team.size()];
                Arrays.setAll(requests, rank -> window.startPut(Span.of(own), rank, (long) team.rank() * count));
                Request.awaitAll(requests);
                window.fence();
                int[][] regions = new int[team.size()][count * team.size()];
                Arrays.setAll(requests, rank -> window.startGet(Span.of(regions[rank]), rank, 0));
                Request.awaitAll(requests);
                for (int[] region : regions)
                    assertArrayEquals(IntStream.range(0, region.length).toArray(), region);
                assertTrue(window.startPut(Span.of(own), Team.NO_RANK, 0).test());
                assertThrows(
                        IndexOutOfBoundsException.class,
                        () -> window.startGet(Span.of(new int[1]), 0, window.count(0)));
            }
        }
    }

    /** Over messages, data of up to 2,032 ints travels in its command, and a reply of up to 2,048 is sent at once. */
    public static void putsAndGetsOfEverySizeArrive(Team team) {
        for (int count : new int[] {0, 1, 2031, 2032, 2033, 2048, 2049, 70_000}) {
            try (Window window = team.window(DataType.INT, count + 2 + team.rank())) {
                assertEquals(count + 2 + after(team, 1), window.count(after(team, 1)));
                assertEquals(0, window.local().segment().address() % 64);
                window.put(Span.of(pattern(team.rank(), count)), after(team, 1), 1);
                window.fence();
                int[] expected = new int[count + 2 + team.rank()];
                System.arraycopy(pattern(after(team, -1), count), 0, expected, 1, count);
                assertArrayEquals(expected, window.local().toIntArray());
                int[] read = new int[count];
                window.get(Span.of(read), after(team, 2), 1);
                assertArrayEquals(pattern(after(team, 1), count), read);
            }
        }
    }

    public static void tilesKeepTheirPitch(Team team) {
        for (int side : new int[] {1, 3, 60}) {
            int pitch = side + 2;
            try (Window window = team.window(DataType.INT, (long) pitch * pitch)) {
                window.put(Span.of(pattern(team.rank(), side * side)), after(team, 1), 2 * pitch + 2, side, pitch);
                window.fence();
                int[] expected = new int[pitch * pitch];
                Span.of(expected)
                        .blocks(2 * pitch + 2, side, side, pitch)
                        .copyFrom(Span.of(pattern(after(team, -1), side * side)));
                assertArrayEquals(expected, window.local().toIntArray());
                Span rows = Span.of(new int[side][side]);
                window.get(rows, after(team, 1), 2 * pitch + 2, side, pitch);
                assertArrayEquals(pattern(team.rank(), side * side), rows.toIntArray());
            }
        }
    }

    public static void everyTicketIsDrawnOnce(Team team) {
        for (DataType type : List.of(DataType.INT, DataType.LONG)) {
            try (Window window = team.window(type, team.rank() == 0 ? 1 : 0)) {
                long[] drawn = new long[2000];
                Arrays.setAll(drawn, _ -> window.fetchAndAdd(1, 0, 0));
                long[] all = team.allGather(Span.of(drawn)).data().toLongArray();
                Arrays.sort(all);
                assertArrayEquals(LongStream.range(0, all.length).toArray(), all);
            }
        }
    }

    /** The exclusive or flips a high bit an even number of times, and would undo any addition that it overlapped. */
    public static void mixedAtomicsLoseNoUpdate(Team team) {
        int rounds = 600;
        int owner = team.size() - 1;
        try (Window window = team.window(DataType.LONG, 2)) {
            for (int round = 0; round < rounds; round++) {
                window.fetchAndAdd(1, owner, 1);
                window.accumulate(Span.of(new long[] {2, 2}), Op.SUM, owner, 0);
                window.accumulate(Span.of(new long[] {1L << 40, 1L << 40}), Op.XOR, owner, 0);
                for (long expected = -1, seen = 0; seen != expected; ) {
                    expected = seen;
                    seen = window.compareAndExchange(expected, expected + 4, owner, 1);
                }
            }
            window.fence();
            long[] totals = new long[2];
            window.get(Span.of(totals), owner, 0);
            assertArrayEquals(new long[] {2L * rounds * team.size(), 7L * rounds * team.size()}, totals);
        }
    }

    public static void accumulationsOfDoublesLoseNoUpdate(Team team) {
        for (int count : new int[] {1, 1500, 140_000}) {
            int rounds = count > 100_000 ? 1 : 200;
            try (Window window = team.window(DataType.DOUBLE, team.rank() == 0 ? count : 0)) {
                Span data =
                        Span.of(IntStream.rangeClosed(1, count).asDoubleStream().toArray());
                for (int round = 0; round < rounds; round++) window.accumulate(data, Op.SUM, 0, 0);
                window.fence();
                for (int i = 0; i < window.local().count(); i++) {
                    assertEquals(
                            (i + 1.0) * rounds * team.size(), window.local().getDouble(i));
                }
            }
        }
    }

    public static void accumulateAgreesWithEveryOperator(Team team) {
        for (DataType type : DataType.values()) {
            try (Window window = team.window(type, 300)) {
                for (Op op : Op.values()) {
                    if (!op.appliesTo(type)) continue;
                    Span start = Span.zeros(type, 300);
                    Span operand = Span.zeros(type, 300);
                    for (int i = 0; i < 300; i++) {
                        start.setInt(i, i % 7);
                        operand.setInt(i, i % 11);
                    }
                    window.put(start, after(team, 1), 0);
                    window.accumulate(operand, op, after(team, 1), 0);
                    op.apply(start, operand);
                    window.get(start, after(team, 1), 0);
                    assertArrayEquals(operand.toIntArray(), start.toIntArray(), op + " of " + type);
                }
            }
        }
    }

    public static void narrowAtomicsKeepTheirSign(Team team) {
        try (Window signed = team.window(DataType.INT, 2);
                Window unsigned = team.window(DataType.UINT, 2)) {
            int next = after(team, 1);
            signed.fetchAndAdd(-1, next, 0);
            unsigned.fetchAndAdd(-1, next, 0);
            assertEquals(-1, signed.compareAndExchange(-1, 5, next, 0));
            assertEquals(0xFFFF_FFFFL, unsigned.compareAndExchange(0xFFFF_FFFFL, 5, next, 0));
            assertEquals(5, unsigned.compareAndExchange(6, 7, next, 0));
            assertEquals(List.of(5L, 0L), List.of(signed.fetchAndAdd(0, next, 0), signed.fetchAndAdd(0, next, 1)));
            assertThrows(ArithmeticException.class, () -> signed.compareAndExchange(5, 1L << 31, next, 0));
            assertThrows(ArithmeticException.class, () -> unsigned.compareAndExchange(-1, 0, next, 0));
        }
    }

    public static void aSignalIsNeverSeenBeforeItsData(Team team) {
        try (Window data = team.window(DataType.LONG, 3000);
                Window free = team.window(DataType.BYTE, 0)) {
            for (int round = 1; round <= 600; round++) {
                long[] sent = new long[round % 3 == 0 ? 3000 : round % 17 + 1];
                Arrays.fill(sent, round);
                data.putAndSignal(Span.of(sent), after(team, 1), 0);
                assertEquals(after(team, -1), data.awaitSignal(after(team, -1)));
                assertEquals(round, data.local().getLong(sent.length - 1));
                assertArrayEquals(sent, data.local().slice(0, sent.length).toLongArray());
                free.signal(after(team, -1));
                free.awaitSignal(after(team, 1));
            }
        }
    }

    public static void signalsAreCounted(Team team) {
        int signals = 6000;
        try (Window window = team.window(DataType.INT, 0)) {
            for (int i = 0; i < signals; i++) window.signal(0);
            if (team.rank() != 0) return;
            int[] seen = new int[team.size()];
            for (int i = 0; i < signals * team.size(); i++) seen[window.awaitSignal(Team.ANY_SOURCE)]++;
            assertTrue(Arrays.stream(seen).allMatch(count -> count == signals));
        }
    }

    public static void aLockKeepsOthersOut(Team team) {
        int rounds = 300;
        try (Window window = team.window(DataType.INT, 2)) {
            int[] pair = new int[2];
            for (int round = 0; round < rounds; round++) {
                try (WindowLock _ = window.lock(0)) {
                    window.get(Span.of(pair), 0, 0);
                    window.put(Span.of(new int[] {pair[0] + 1}), 0, 0);
                    window.put(Span.of(new int[] {pair[1] + 1}), 0, 1);
                }
                try (WindowLock _ = window.lockShared(0)) {
                    assertEquals(window.fetchAndAdd(0, 0, 0), window.fetchAndAdd(0, 0, 1));
                }
            }
            window.fence();
            try (WindowLock _ = window.lockShared(0)) {
                window.fence();
                assertEquals((long) rounds * team.size(), window.fetchAndAdd(0, 0, 1));
            }
        }
    }

    public static void locksMustBeHeldToBeReleased(Team team) {
        Window window = team.window(DataType.INT, 1);
        int next = after(team, 1);
        assertThrows(IllegalStateException.class, () -> window.unlock(next));
        WindowLock first = window.lock(next);
        assertThrows(IllegalStateException.class, () -> window.lockShared(next));
        window.unlock(next);
        assertThrows(IllegalStateException.class, () -> window.unlock(next));
        window.lock(next);
        first.close();
        window.unlock(next);
        WindowLock last = window.lock(0);
        window.close();
        last.close();
    }

    public static void aRankThatPollsItsOwnRegionServesTheOthers(Team team) {
        try (Window window = team.window(DataType.INT, 1)) {
            window.fetchAndAdd(1, 0, 0);
            while (window.fetchAndAdd(0, 0, 0) < team.size()) Thread.onSpinWait();
        }
    }

    public static void mistakesWriteNothing(Team team) {
        try (Window window = team.window(DataType.INT, 8);
                Window reals = team.window(DataType.DOUBLE, 1)) {
            int next = after(team, 1);
            Span four = Span.of(new int[] {1, 2, 3, 4});
            for (long offset : new long[] {-1, 5, 8, 1L << 62, Long.MAX_VALUE, Long.MIN_VALUE}) {
                assertThrows(IndexOutOfBoundsException.class, () -> window.put(four, next, offset));
                assertThrows(IndexOutOfBoundsException.class, () -> window.get(four, next, offset));
                assertThrows(IndexOutOfBoundsException.class, () -> window.putAndSignal(four, next, offset));
                assertThrows(IndexOutOfBoundsException.class, () -> window.accumulate(four, Op.SUM, next, offset));
                assertThrows(IndexOutOfBoundsException.class, () -> window.put(four, next, offset, 2, 2));
            }
            for (long pitch : new long[] {7, 1L << 62, Long.MAX_VALUE}) {
                assertThrows(IndexOutOfBoundsException.class, () -> window.put(four, next, 0, 2, pitch));
            }
            assertThrows(IndexOutOfBoundsException.class, () -> window.fetchAndAdd(1, next, 8));
            assertThrows(IndexOutOfBoundsException.class, () -> window.compareAndExchange(0, 1, next, -1));
            assertThrows(UnsupportedOperationException.class, () -> reals.fetchAndAdd(1, next, 0));
            List<Executable> mistakes = List.of(
                    () -> window.put(four, team.size(), 0),
                    () -> window.put(four.as(DataType.FLOAT), next, 0),
                    () -> window.put(four, next, 0, 3, 4),
                    () -> window.put(four, next, 0, 2, 1),
                    () -> window.get(four, next, 0, 0, 0),
                    () -> window.accumulate(four, Op.MIN_LOC, next, 0),
                    () -> window.accumulate(four, Op.of("mine", 1, (_, _) -> {}), next, 0),
                    () -> window.fetchAndAdd(1, Team.NO_RANK, 0),
                    () -> window.lock(-1),
                    () -> window.signal(Team.ANY_SOURCE),
                    () -> window.awaitSignal(team.size()),
                    () -> team.window(DataType.INT, -1));
            for (Executable mistake : mistakes) assertThrows(IllegalArgumentException.class, mistake);
            window.putAndSignal(four, Team.NO_RANK, 0);
            window.get(four, Team.NO_RANK, 0);
            assertEquals(Team.NO_RANK, window.awaitSignal(Team.NO_RANK));
            window.fence();
            assertArrayEquals(new int[8], window.local().toIntArray());
            assertArrayEquals(new int[] {1, 2, 3, 4}, four.toIntArray());
        }
        assertThrows(IllegalStateException.class, () -> team.window(DataType.BYTE, team.rank() == 0 ? 1L << 50 : 1));
    }

    public static void aRegionOutlivesItsOwnersClose(Team team) {
        Window window = team.window(DataType.INT, 50_000);
        Span slice = window.local().slice(1, 2);
        slice.setInt(0, 7);
        Request echo = team.startReceive(window.local().slice(10, 40_000), after(team, -1));
        if (team.rank() == 0) window.close();
        team.barrier();
        if (team.rank() != 0) {
            window.fetchAndAdd(1, 0, 0);
            assertEquals(7, window.fetchAndAdd(0, 0, 1));
        }
        window.close();
        List<Executable> late = List.of(
                window::local,
                window::fence,
                () -> window.put(Span.of(new int[1]), 0, 0),
                () -> window.fetchAndAdd(1, 0, 0),
                () -> window.lock(0),
                () -> window.awaitSignal(0),
                () -> slice.getInt(0),
                () -> slice.select(new int[] {1, 0}).setDouble(0, 1),
                () -> Span.of(new int[2]).copyFrom(slice),
                () -> team.send(slice, 0));
        for (Executable use : late) assertThrows(IllegalStateException.class, use);
        team.window(DataType.INT, 1).close();
        team.send(Span.of(new int[40_000]), after(team, 1));
        assertEquals(40_000, echo.await().count());
    }

    public static void regionsAreGivenBackOnceAllHaveClosed(Team team) {
        Window first = team.window(DataType.LONG, 1000);
        var memory = first.local().segment();
        first.close();
        for (int round = 0; round < 20; round++) {
            try (Window window = team.window(DataType.LONG, 1000)) {
                assertArrayEquals(new long[1000], window.local().toLongArray());
                window.local().segment().fill((byte) 1);
            }
        }
        assertFalse(memory.scope().isAlive());
    }

    public static void windowsOfSubteamsOutliveThemAndNeedNoClose(Team team) {
        Team half = team.split(team.rank() % 2, -team.rank());
        Window window = half.window(DataType.INT, half.size());
        half.close();
        try (WindowLock _ = window.lock(0)) {
            window.putAndSignal(Span.of(new int[] {team.rank()}), 0, half.rank());
        }
        for (int rank = 0; half.rank() == 0 && rank < half.size(); rank++) {
            window.awaitSignal(rank);
            assertEquals(team.rank() - 2 * rank, window.local().getInt(rank));
        }
    }
}
