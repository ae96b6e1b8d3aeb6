package org.rondo.tests.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.Serializable;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Period;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.rondo.*;
import org.rondo.work.*;

public final class WorkChecks {
    record Item(int key, int source, int place, String padding) {}

    record Key(DayOfWeek day, List<String> words) {}

    record Booking(DayOfWeek day, LocalDate from, LocalDate to) implements Serializable {}

    record Opening(DayOfWeek day, Period first, Period second) implements Serializable {}

    private static final Codec<Item> ITEMS = Codec.record(Item.class);

    private WorkChecks() {}

    /** Rank 1 has none, and rank 0 enough for several rounds. */
    private static List<Item> itemsOf(int rank, int keys) {
        SplittableRandom random = new SplittableRandom(rank);
        return IntStream.range(0, rank == 0 ? 3000 : rank == 1 ? 0 : 50 * rank)
                .mapToObj(place -> new Item(random.nextInt(keys), rank, place, "é".repeat(place % 7 * 100)))
                .toList();
    }

    private static List<Item> allItems(Team team, int keys) {
        return IntStream.range(0, team.size())
                .boxed()
                .flatMap(rank -> itemsOf(rank, keys).stream())
                .toList();
    }

    public static void routedItemsComeBySourceAndInOrder(Team team) {
        assertEquals(
                allItems(team, 100).stream()
                        .filter(item -> item.key % team.size() == team.rank())
                        .toList(),
                Shuffle.route(team, itemsOf(team.rank(), 100), item -> item.key % team.size(), ITEMS));
    }

    public static void theSortIsStableAndEven(Team team) {
        for (int keys : new int[] {1, 1000}) {
            List<Item> all = new ArrayList<>(allItems(team, keys));
            all.sort(Comparator.comparingInt(Item::key));
            Partition shares = Partition.even(all.size(), team.size());
            assertEquals(
                    all.subList((int) shares.start(team.rank()), (int) shares.end(team.rank())),
                    Shuffle.sort(team, itemsOf(team.rank(), keys), Comparator.comparingInt(Item::key), ITEMS));
        }
    }

    public static void keysWithEnumsMeetAndMergeInRankOrder(Team team) {
        // Each JVM has used up another number of identity hashes.
        for (int i = 0; i < team.rank(); i++) assertTrue(System.identityHashCode(new Object()) >= 0);
        Map<Key, String> mine = new HashMap<>();
        for (DayOfWeek day : DayOfWeek.values()) mine.put(new Key(day, List.of("a", "b")), "<" + team.rank());
        Map<Key, String> merged =
                Shuffle.reduceByKey(team, mine, Codec.record(Key.class), Codec.string(), String::concat);
        String inOrder =
                IntStream.range(0, team.size()).mapToObj(rank -> "<" + rank).collect(Collectors.joining());
        merged.values().forEach(value -> assertEquals(inOrder, value));
        assertEquals(7, team.allReduce(merged.size(), Op.SUM));
    }

    public static void aBadDestinationIsEveryRanksError(Team team) {
        int last = team.size() - 1;
        var refusal = assertThrows(
                IllegalArgumentException.class,
                () -> Shuffle.route(team, List.of("a"), _ -> team.rank() == last ? last + 1 : 0, Codec.string()));
        assertTrue(refusal.getMessage().contains("Item 0 is for rank " + team.size()), refusal.getMessage());
    }

    public static void everyTaskRunsOnceBesideTheProgramsMessages(Team team) {
        Request own = team.startReceive(Span.of(new int[1]), Team.ANY_SOURCE, Team.ANY_TAG);
        int[] runs = new int[200];
        List<String> results = Tasks.of(team, Codec.string()).quiet().map(runs.length, index -> {
            runs[index]++;
            return index % 50 == 0 ? "x".repeat(100_000 + index) : "t" + index;
        });
        team.send(Span.of(new int[1]), team.rank());
        own.await();
        team.allReduce(Span.of(runs), Span.of(runs), Op.SUM);
        assertTrue(IntStream.of(runs).allMatch(times -> times == 1));
        assertEquals(team.rank() == 0 ? runs.length : 0, results.size());
        for (int i = 0; i < results.size(); i++)
            assertEquals(i % 50 == 0 ? "x".repeat(100_000 + i) : "t" + i, results.get(i));
    }

    public static void failedTasksStopNoOthers(Team team) {
        int[] runs = new int[20];
        Tasks<Integer> pool =
                Tasks.of(team, Codec.of(Integer.class)).attempts(3).quiet();
        TasksFailedException failure = assertThrows(
                TasksFailedException.class,
                () -> pool.map(runs.length, index -> {
                    if ((++runs[index] < 2 && index == 1) || index % 7 == 5) throw new IOException("no " + index);
                    return index;
                }));
        assertEquals(List.of(5, 12, 19), failure.indexes());
        assertEquals(
                "no 5", assertInstanceOf(IOException.class, failure.getCause()).getMessage());
        assertEquals(20 + 1 + 3 * 2, team.allReduce(IntStream.of(runs).sum(), Op.SUM));
        assertEquals(List.of(), pool.map(0, index -> index));
    }

    /** Serialization writes an object that is shared only once. */
    public static void keysWithDifferentBytesMeetOrAreRefused(Team team) {
        Map<Booking, Integer> bookings = new HashMap<>();
        Map<Opening, Integer> openings = new HashMap<>();
        for (int i = 1; i < 50; i++) {
            LocalDate date = LocalDate.ofEpochDay(i);
            bookings.put(new Booking(date.getDayOfWeek(), date, team.rank() == 0 ? date : LocalDate.ofEpochDay(i)), 1);
            Period period = Period.ofDays(i);
            openings.put(new Opening(date.getDayOfWeek(), period, team.rank() == 0 ? period : Period.ofDays(i)), 1);
        }
        Codec<Integer> ints = Codec.of(Integer.class);
        for (int count : Shuffle.reduceByKey(team, bookings, Codec.serializable(Booking.class), ints, Integer::sum)
                .values()) assertEquals(team.size(), count);
        if (team.size() > 1)
            assertThrows(
                    IllegalArgumentException.class,
                    () -> Shuffle.reduceByKey(team, openings, Codec.serializable(Opening.class), ints, Integer::sum));
    }
}
