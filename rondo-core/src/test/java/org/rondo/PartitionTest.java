package org.rondo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import java.util.Random;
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
}
