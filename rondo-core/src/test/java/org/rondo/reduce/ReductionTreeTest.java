package org.rondo.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.rondo.reduce.ReductionTree.Folding;
import org.rondo.reduce.ReductionTree.Subtree;

class ReductionTreeTest {
    /** The order as the manual states it: neighbours, then neighbouring results, with an odd last one carried up. */
    private static String model(int size) {
        List<String> level =
                IntStream.range(0, size).mapToObj(Integer::toString).toList();
        while (level.size() > 1) {
            List<String> next = new ArrayList<>();
            for (int i = 0; i < level.size(); i += 2)
                next.add(i + 1 < level.size() ? "(" + level.get(i) + " " + level.get(i + 1) + ")" : level.get(i));
            level = next;
        }
        return level.getFirst();
    }

    private static List<String> play(List<String> operands, IntUnaryOperator merges) {
        List<String> stack = new ArrayList<>();
        for (int i = 0; i < operands.size(); i++) {
            String top = operands.get(i);
            for (int merge = 0; merge < merges.applyAsInt(i); merge++) top = "(" + stack.removeLast() + " " + top + ")";
            stack.add(top);
        }
        return stack;
    }

    @Test
    void oneRankAtATimeFollowsTheOrder() {
        for (int size = 1; size <= 70; size++) {
            int ranks = size;
            List<String> operands =
                    IntStream.range(0, size).mapToObj(Integer::toString).toList();
            assertThat(play(operands, rank -> ReductionTree.mergesAfter(rank, ranks)))
                    .containsExactly(model(size));
        }
    }

    @Test
    void hostsThatCombineEarlyFollowTheOrder() {
        Random random = new Random(1);
        for (int trial = 0; trial < 500; trial++) {
            int size = 1 + random.nextInt(70);
            int[] hostOf = new int[size];
            for (int rank = 1; rank < size; rank++)
                hostOf[rank] = random.nextInt(4) == 0 ? random.nextInt(5) : hostOf[rank - 1];
            TreeMap<Subtree, String> partials = new TreeMap<>(Comparator.comparingInt(Subtree::first));
            for (int host = 0; host < 5; host++) {
                int here = host;
                int[] members = IntStream.range(0, size)
                        .filter(rank -> hostOf[rank] == here)
                        .toArray();
                Folding early = ReductionTree.fold(
                        Arrays.stream(members)
                                .mapToObj(rank -> new Subtree(rank, rank + 1))
                                .toList(),
                        size);
                List<String> results =
                        play(Arrays.stream(members).mapToObj(Integer::toString).toList(), i -> early.merges()[i]);
                for (int i = 0; i < results.size(); i++)
                    partials.put(early.results().get(i), results.get(i));
            }
            Folding rest = ReductionTree.fold(List.copyOf(partials.keySet()), size);
            assertThat(play(List.copyOf(partials.values()), i -> rest.merges()[i]))
                    .containsExactly(model(size));
        }
    }

    @Test
    void sixRanksAHostLeaveTwoPartialResults() {
        List<Subtree> second = IntStream.range(6, 12)
                .mapToObj(rank -> new Subtree(rank, rank + 1))
                .toList();
        assertThat(ReductionTree.fold(second, 12).results()).containsExactly(new Subtree(6, 8), new Subtree(8, 12));
    }
}
