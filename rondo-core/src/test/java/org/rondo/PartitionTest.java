package org.rondo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import java.util.Arrays;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PartitionTest {
    @Test
    void evenPartsPutTheLongerOnesFirst() {
        assertThat(Partition.even(10, 4))
                .isEqualTo(Partition.of(3, 3, 2, 2))
                .hasSameHashCodeAs(Partition.of(3, 3, 2, 2));
        assertThat(Partition.even(2, 4)).hasToString("Partition[1, 1, 0, 0]");
        assertThat(Partition.even(Long.MAX_VALUE, 3).owner(Long.MAX_VALUE - 1)).isEqualTo(2);
    }

    @Test
    void everyIndexHasOneOwner() {
        Random random = new Random(5);
        for (int trial = 0; trial < 300; trial++) {
            long[] counts = random.longs(random.nextInt(1, 9), 0, 4).toArray();
            Partition partition = Partition.of(counts);
            long index = 0;
            for (int rank = 0; rank < counts.length; rank++) {
                assertThat(partition.start(rank)).isEqualTo(index);
                for (int i = 0; i < counts[rank]; i++)
                    assertThat(partition.owner(index++)).isEqualTo(rank);
                assertThat(partition.end(rank)).isEqualTo(index);
                assertThat(partition.times(7).count(rank)).isEqualTo(7 * counts[rank]);
            }
            assertThat(partition.total()).isEqualTo(index);
        }
    }

    @Test
    void refusesWhatCannotBePartitioned() {
        assertThatIllegalArgumentException().isThrownBy(() -> Partition.even(-1, 2));
        assertThatIllegalArgumentException().isThrownBy(() -> Partition.even(1, 0));
        assertThatIllegalArgumentException().isThrownBy(Partition::of);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Partition.of(1, -1))
                .withMessageContaining("rank 1");
        assertThatIllegalArgumentException().isThrownBy(() -> Partition.of(Long.MAX_VALUE, 1));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Partition.of(1L << 62).times(4));
        assertThatIndexOutOfBoundsException()
                .isThrownBy(() -> Partition.of(1, 1).owner(2));
        assertThatIndexOutOfBoundsException()
                .isThrownBy(() -> Partition.of(1, 1).start(2));
    }

    private static double heaviest(double[] weights, int from, int parts) {
        double best = parts == 0 && from == weights.length ? 0 : Double.POSITIVE_INFINITY;
        for (int end = from; parts > 0 && end <= weights.length; end++)
            best = Math.min(best, Math.max(Arrays.stream(weights, from, end).sum(), heaviest(weights, end, parts - 1)));
        return best;
    }

    @Test
    void noPartsAreLighterThanTheWeighted() {
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 2000; trial++) {
            double[] weights = random.ints(random.nextInt(9), 0, 1 << random.nextInt(7))
                    .asDoubleStream()
                    .toArray();
            Partition parts = Partition.weighted(weights, random.nextInt(1, 5));
            assertThat(parts.total()).isEqualTo(weights.length);
            assertThat(IntStream.range(0, parts.ranks())
                            .mapToDouble(rank -> Arrays.stream(weights, (int) parts.start(rank), (int) parts.end(rank))
                                    .sum())
                            .max())
                    .hasValue(heaviest(weights, 0, parts.ranks()));
        }
    }

    @Test
    void equalWeightsGiveEqualParts() {
        for (double weight : new double[] {0, 0.1, 3}) {
            for (int count = 0; count < 40; count++) {
                double[] weights = new double[count];
                Arrays.fill(weights, weight);
                Partition parts = Partition.weighted(weights, 7);
                for (int rank = 0; rank < 7; rank++)
                    assertThat(parts.count(rank)).isBetween(count / 7L, Math.ceilDiv(count, 7L));
            }
        }
        for (double bad : new double[] {-1, Double.NaN, Double.POSITIVE_INFINITY})
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Partition.weighted(new double[] {1, bad}, 2))
                    .withMessageContaining("Weight 1");
    }
}
