package org.rondo.tests.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.time.Duration;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.rondo.Job;
import org.rondo.Rondo;
import org.rondo.tests.Extended;

@Extended
class SimulatedContractTest {
    /** It compares the names of real hosts. */
    private static final Set<String> NOT_ON_HOSTS = Set.of("Team.aNodeIsTheRanksOfOneHost");

    private static final Set<String> NOT_WITH_A_SEED = Set.of(
            // These rely on buffering.
            "Message.aLongQueueKeepsEveryPayload",
            "Message.tagsMatchInAnyOrder",
            "Team.aDuplicateHasSeparateTraffic",
            "Team.splitOrdersByKeyThenRank",
            // It takes a thread that waits for one that has joined the lock's queue.
            "Thread.aWindowsLockStarvesNoThread");

    private static Stream<DynamicTest> checks(String where, Job job, Set<String> leftOut) {
        assertThat(Contract.checks().keySet()).containsAll(leftOut);
        return Contract.checks().entrySet().stream()
                .filter(check -> !leftOut.contains(check.getKey()))
                .map(check -> dynamicTest(
                        check.getKey() + where,
                        () -> job.timeout(Duration.ofSeconds(100)).run(check.getValue())));
    }

    @TestFactory
    Stream<DynamicTest> onHosts() {
        return checks(" on 3 hosts", Rondo.threads(7).hosts(2, 1, 4), NOT_ON_HOSTS);
    }

    @TestFactory
    Stream<DynamicTest> withASeed() {
        return checks(" with a seed", Rondo.threads(3).seed(Long.getLong("rondo.test.seed", 5)), NOT_WITH_A_SEED);
    }
}
