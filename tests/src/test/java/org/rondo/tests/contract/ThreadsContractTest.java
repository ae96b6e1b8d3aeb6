package org.rondo.tests.contract;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.rondo.Rondo;

class ThreadsContractTest {
    @TestFactory
    Stream<DynamicTest> contract() {
        return Contract.RANK_COUNTS.stream()
                .flatMap(ranks -> Contract.checks().entrySet().stream()
                        .map(check -> dynamicTest(
                                check.getKey() + " on " + ranks,
                                () -> Rondo.threads(ranks)
                                        .timeout(Duration.ofSeconds(100))
                                        .run(check.getValue()))));
    }
}
