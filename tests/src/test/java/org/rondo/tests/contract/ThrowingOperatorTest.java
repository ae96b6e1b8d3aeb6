package org.rondo.tests.contract;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rondo.Op;
import org.rondo.Partition;
import org.rondo.RankFailedException;
import org.rondo.Rondo;
import org.rondo.Span;
import org.rondo.Team;

/** An operator that throws ends the run, so it cannot be one of the contract's checks. */
class ThrowingOperatorTest {
    private static final Op FAULTY = Op.of("faulty", 1, (_, _) -> {
        throw new ArithmeticException("no such luck");
    });

    @ParameterizedTest
    @ValueSource(strings = {"reduce", "allReduce", "startAllReduce", "scan", "exclusiveScan", "reduceScatter"})
    void failsTheRunEvenIfCaught(String call) {
        for (int count : new int[] {1, 100_000}) {
            assertThatThrownBy(() -> Rondo.threads(3)
                            .timeout(Duration.ofSeconds(30))
                            .run(team -> {
                                try {
                                    reduce(team, call, count);
                                } catch (ArithmeticException _) {
                                    // The other ranks must not be left with a wrong result, or waiting for one.
                                }
                            }))
                    .isInstanceOf(RankFailedException.class)
                    .hasRootCauseMessage("no such luck");
        }
    }

    private static void reduce(Team team, String call, int count) {
        Span in = Span.of(new int[count]);
        Span out = Span.of(new int[count]);
        switch (call) {
            case "reduce" -> team.reduce(in, out, FAULTY, 1);
            case "allReduce" -> team.allReduce(in, out, FAULTY);
            case "startAllReduce" -> team.startAllReduce(in, out, FAULTY).await();
            case "scan" -> team.scan(in, out, FAULTY);
            case "exclusiveScan" -> team.exclusiveScan(in, out, FAULTY);
            default ->
                team.reduceScatter(
                        in, out.slice(0, Partition.even(count, team.size()).count(team.rank())), FAULTY);
        }
    }
}
