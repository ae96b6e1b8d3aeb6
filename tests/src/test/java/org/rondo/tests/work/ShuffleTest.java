package org.rondo.tests.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.Serializable;
import java.time.Duration;
import java.time.Period;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.rondo.*;
import org.rondo.tests.Extended;
import org.rondo.work.*;

class ShuffleTest {
    private static final Codec<Integer> INTS = Codec.of(Integer.class);

    record Item(int key, int origin) {}

    record Pair(String first, String second, double weight) implements Serializable {}

    record Word(String text) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Word word && text.equalsIgnoreCase(word.text);
        }

        @Override
        public int hashCode() {
            return text.toLowerCase(Locale.ROOT).hashCode();
        }
    }

    private static Job job(int ranks) {
        return Rondo.threads(ranks).timeout(Duration.ofSeconds(100));
    }

    @Test
    void sortsLikeTheJdk() {
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 40; trial++) {
            int ranks = random.nextInt(1, 7);
            int keys = 1 << random.nextInt(20);
            List<List<Item>> input = new ArrayList<>();
            List<Item> all = new ArrayList<>();
            for (int rank = 0; rank < ranks; rank++) {
                int count = trial < 3 && rank == 0 ? 140_000 : random.nextInt(1 << random.nextInt(8));
                for (int i = 0; i < count; i++)
                    all.add(new Item(trial % 5 == 4 ? -all.size() : random.nextInt(keys), all.size()));
                input.add(List.copyOf(all.subList(all.size() - count, all.size())));
            }
            Comparator<Item> order = Comparator.comparingInt(Item::key);
            all.sort(order);
            List<List<Item>> parts = job(ranks)
                    .call(team -> Shuffle.sort(team, input.get(team.rank()), order, Codec.record(Item.class)));
            assertThat(parts.stream().flatMap(List::stream).toList()).isEqualTo(all);
            assertThat(Partition.of(parts.stream().mapToLong(List::size).toArray()))
                    .isEqualTo(Partition.even(all.size(), ranks));
        }
    }

    @Test
    void mutableItemsAreCopiedEvenIfTheyStay() {
        int[] item = {1};
        List<int[]> routed = job(1).call(team -> Shuffle.route(team, List.of(item), _ -> 0, Codec.of(int[].class)))
                .getFirst();
        assertThat(routed.getFirst()).isEqualTo(item).isNotSameAs(item);
    }

    private static <K> Map<K, Integer> countKeys(Team team, IntFunction<K> key, Codec<K> codec) {
        Map<K, Integer> mine = new HashMap<>();
        for (int i = 0; i < 50; i++) mine.put(key.apply(i), 1);
        return Shuffle.reduceByKey(team, mine, codec, INTS, Integer::sum);
    }

    @Test
    void equalKeysMeetWhateverTheirBytes() {
        job(3).run(team -> {
            // Serialization writes a shared string once, and NaNs differ in their bits.
            double nan = Double.longBitsToDouble(0x7FF8000000000000L + team.rank());
            IntFunction<Pair> key = i -> {
                String text = "k" + i;
                return new Pair(text, team.rank() == 0 ? text : "k" + i, nan);
            };
            assertThat(countKeys(team, key, Codec.serializable(Pair.class)).values())
                    .containsOnly(3);
            assertThat(countKeys(team, Period::ofDays, Codec.serializable(Period.class))
                            .values())
                    .containsOnly(3);
        });
    }

    @Test
    void keysThatCannotMeetAreRefused() {
        job(2).run(team -> {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> countKeys(team, i -> new int[] {i}, Codec.of(int[].class)))
                    .withMessageContaining("does not equal its copy");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> countKeys(
                            team, i -> new Word((team.rank() == 0 ? "w" : "W") + i), Codec.record(Word.class)))
                    .withMessageContaining("encoded differently");
        });
    }

    @Test
    void aCodecThatFailsInALaterRoundLeavesTheTeamUsable() {
        for (boolean encoding : new boolean[] {true, false}) {
            Codec<Integer> codec = new Codec<>() {
                @Override
                public byte[] encode(Integer value) {
                    if (encoding && value == 70) throw new IllegalArgumentException("not 70");
                    return new byte[value * 1000];
                }

                @Override
                public Integer decode(byte[] bytes) {
                    if (bytes.length == 70_000) throw new AssertionError("not 70");
                    return bytes.length / 1000;
                }
            };
            job(3).run(team -> {
                List<Integer> items =
                        IntStream.range(0, team.rank() == 1 ? 100 : 5).boxed().toList();
                assertThatThrownBy(() -> Shuffle.route(team, items, _ -> 2, codec))
                        .isInstanceOf(
                                !encoding && team.rank() == 2 ? AssertionError.class : IllegalArgumentException.class)
                        .hasMessageContaining("not 70");
                assertThat(Shuffle.route(team, List.of(1), _ -> team.rank(), codec))
                        .containsExactly(1);
            });
        }
    }

    @Test
    void differentCodecsAreAMismatch() {
        assertThatThrownBy(() -> job(2).run(team -> {
                    if (team.rank() == 0) Shuffle.route(team, List.of(1L), _ -> 1, Codec.of(Long.class));
                    else Shuffle.route(team, List.of(1.0), _ -> 0, Codec.of(Double.class));
                }))
                .isInstanceOf(MismatchException.class)
                .hasMessageContainingAll("Shuffle.route", "Long", "Double");
    }

    /** Each item is small, and a megabyte on its way. */
    @Test
    @Extended
    void totalsMayPass4Gib() {
        Codec<Integer> swelling = new Codec<>() {
            @Override
            public byte[] encode(Integer value) {
                return new byte[value];
            }

            @Override
            public Integer decode(byte[] bytes) {
                return bytes.length;
            }
        };
        List<Integer> items = Collections.nCopies(4200, 1 << 20);
        job(2).run(team -> assertThat(Shuffle.route(team, team.rank() == 0 ? items : List.of(), _ -> 1, swelling))
                .isEqualTo(team.rank() == 1 ? items : List.of()));
    }
}
