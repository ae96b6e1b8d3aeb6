package org.rondo.tests.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;
import static org.rondo.tests.cluster.MpiLibrary.MPICH_4;
import static org.rondo.tests.cluster.MpiLibrary.MPICH_5;
import static org.rondo.tests.cluster.MpiLibrary.OPEN_MPI_4;
import static org.rondo.tests.cluster.MpiLibrary.OPEN_MPI_5;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.rondo.tests.Command;
import org.rondo.tests.Extended;
import org.rondo.tests.cluster.MpiLibrary;

class ClusterContractTest {
    /** Each library, and each of the contract's numbers of ranks. */
    static List<Arguments> jobs() {
        return List.of(
                arguments(OPEN_MPI_4, 1),
                arguments(OPEN_MPI_4, 7),
                arguments(MPICH_4, 3),
                arguments(OPEN_MPI_5, 2),
                arguments(MPICH_5, 4));
    }

    @Test
    void onThreeRanks() {
        contract(OPEN_MPI_4, 3);
    }

    @Extended
    @ParameterizedTest(name = "{0}, {1} ranks")
    @MethodSource("jobs")
    @Timeout(300)
    void contract(MpiLibrary library, int ranks) {
        // With more ranks than cores, the optimising compiler would take longer than the checks.
        Command.Result result = library.job(ranks, Contract.class, "-XX:TieredStopAtLevel=" + (ranks > 2 ? 1 : 4))
                .timeout(Duration.ofSeconds(290))
                .run()
                .succeeded();
        assertThat(result.lines())
                .containsExactlyElementsOf(Contract.checks().keySet().stream()
                        .map(Contract::passed)
                        .toList());
    }
}
