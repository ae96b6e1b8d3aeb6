package org.rondo.tests.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.rondo.tests.Command;
import org.rondo.tests.Extended;

class ProcessesContractTest {
    private static final int QUICK_RANKS = 3;

    static List<Integer> otherRankCounts() {
        return Contract.RANK_COUNTS.stream()
                .filter(ranks -> ranks != QUICK_RANKS)
                .toList();
    }

    @Test
    void onThreeRanks() {
        contract(QUICK_RANKS);
    }

    @Extended
    @ParameterizedTest(name = "{0} ranks")
    @MethodSource("otherRankCounts")
    void contract(int ranks) {
        // With more ranks than cores, the optimising compiler would take longer than the checks.
        String jit = "-XX:TieredStopAtLevel=" + (ranks > 2 && !Boolean.getBoolean("rondo.long") ? 1 : 4);
        Command.Result result = Command.rondo("run", "-n", ranks, jit, "-cp", System.getProperty("java.class.path"))
                .with(Contract.class.getName())
                .timeout(Duration.ofSeconds(110))
                .run()
                .succeeded();
        assertThat(result.lines())
                .containsExactlyElementsOf(Contract.checks().keySet().stream()
                        .map(Contract::passed)
                        .toList());
    }
}
