package org.rondo.cli.rank;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AffinityTest {
    @Test
    void ranksGetDisjointSharesOfAllTheCores() {
        assertThat(shares(List.of(0, 4, 1, 5, 2, 6), 3)).containsExactly(List.of(0, 4), List.of(1, 5), List.of(2, 6));
        assertThat(shares(List.of(0, 1, 2), 2)).containsExactly(List.of(0), List.of(1, 2));
    }

    @Test
    void surplusRanksAreSpreadEvenly() {
        assertThat(shares(List.of(2, 3), 4)).containsExactly(List.of(2), List.of(2), List.of(3), List.of(3));
    }

    private static List<List<Integer>> shares(List<Integer> cpus, int ranks) {
        return IntStream.range(0, ranks)
                .mapToObj(rank -> Affinity.share(cpus, rank, ranks))
                .toList();
    }
}
