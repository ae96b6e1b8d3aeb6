package org.rondo.tests.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rondo.tests.Command;
import org.rondo.tests.Extended;

/** The task farm and the sample sort. */
@Extended
class ObjectsAndSortingTest {
    @ParameterizedTest
    @CsvSource({"processes, 3, 100000, 77031, 350", "threads, 1, 10, 9, 19"})
    void theTaskFarmFindsTheLongestChain(String backEnd, int ranks, int limit, int start, int steps) {
        assertThat(lastLine("TaskFarm", backEnd, ranks, limit))
                .isEqualTo("The longest chain up to %d starts at %d and takes %d steps", limit, start, steps);
    }

    @ParameterizedTest
    @CsvSource({"processes, 3, 50000", "threads, 7, 3"})
    void theSampleSortPutsEveryKeyInItsPlace(String backEnd, int ranks, int total) {
        long[] keys = LongStream.range(0, total)
                .map(index -> new SplittableRandom(index).nextLong(1_000_000_000))
                .sorted()
                .toArray();
        long checksum = 0;
        for (int i = 0; i < total; i++) checksum += (i + 1) * keys[i];
        assertThat(lastLine("SampleSort", backEnd, ranks, total))
                .isEqualTo("Sorted %d keys, checksum %x", total, checksum);
    }

    private static String lastLine(String example, String backEnd, int ranks, int argument) {
        return Command.rondo(
                        "run",
                        "-n",
                        ranks,
                        "--on",
                        backEnd,
                        Command.ROOT.resolve("examples/" + example + ".java"),
                        argument)
                .run()
                .succeeded()
                .lines()
                .getLast();
    }
}
