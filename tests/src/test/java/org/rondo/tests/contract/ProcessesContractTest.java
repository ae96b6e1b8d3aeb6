package org.rondo.tests.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.rondo.tests.Command;

class ProcessesContractTest {
    @ParameterizedTest(name = "{0} ranks")
    @FieldSource("org.rondo.tests.contract.Contract#RANK_COUNTS")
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
