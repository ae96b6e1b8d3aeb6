package org.rondo.tests.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.Serial;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rondo.*;
import org.rondo.work.*;

class TasksTest {
    private static final Codec<Integer> INTS = Codec.of(Integer.class);

    static final class Own extends Exception {
        @Serial
        private static final long serialVersionUID = 1;

        @SuppressWarnings({"serial", "unused"})
        private final Object baggage;

        Own(Object baggage) {
            super("own", new IllegalStateException("inner"));
            this.baggage = baggage;
        }
    }

    private static Job job(int ranks) {
        return Rondo.threads(ranks).timeout(Duration.ofSeconds(60));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aLongTaskHoldsUpNeitherTasksNorResults(int slowRank) {
        CountDownLatch begun = new CountDownLatch(1);
        CountDownLatch handled = new CountDownLatch(499);
        job(2).strict()
                .run(team -> Tasks.of(team, INTS)
                        .forEach(
                                500,
                                index -> {
                                    if (team.rank() == slowRank) begun.countDown();
                                    (team.rank() == slowRank ? handled : begun).await();
                                    return index;
                                },
                                (_, _) -> handled.countDown()));
        assertThat(handled.getCount()).isZero();
    }

    @Test
    void aFailedHandlerStopsThePool() {
        AtomicInteger runs = new AtomicInteger();
        job(3).run(team -> {
            TasksFailedException failure = catchThrowableOfType(
                    TasksFailedException.class,
                    () -> Tasks.of(team, INTS).forEach(Integer.MAX_VALUE, _ -> runs.incrementAndGet(), (_, _) -> {
                        throw new Own("disk full");
                    }));
            assertThat(failure)
                    .hasMessageContaining("could not be decoded or handled")
                    .hasCauseInstanceOf(Own.class);
            assertThat(failure.indexes()).hasSize(1);
            assertThat(team.allReduce(1, Op.SUM)).isEqualTo(3);
        });
        assertThat(runs.get()).isLessThan(Integer.MAX_VALUE / 10);
    }

    @Test
    void aCauseThatCannotTravelLeavesItsTextAndStack() {
        List<Throwable> causes = job(2).call(team -> catchThrowableOfType(
                        TasksFailedException.class,
                        () -> Tasks.of(team, INTS).map(1, _ -> {
                            throw new Own(new Object());
                        }))
                .getCause());
        assertThat(causes).filteredOn(Own.class::isInstance).hasSize(1);
        assertThat(causes.get(0).toString()).isEqualTo(causes.get(1).toString());
        assertThat(causes.get(0).getStackTrace()).isEqualTo(causes.get(1).getStackTrace());
        assertThat(causes)
                .allSatisfy(cause -> assertThat(cause.getCause().toString()).endsWith("inner"));
    }

    @Test
    void ranksMustAgreeOnTheCount() {
        assertThatThrownBy(() -> job(2).run(team -> Tasks.of(team, INTS).map(5 + team.rank(), index -> index)))
                .isInstanceOf(MismatchException.class)
                .hasMessageContainingAll("5 tasks", "6 tasks", "TasksTest.java");
    }

    @Test
    void aTaskThatWaitsForItsTeamIsADeadlock() {
        assertThatThrownBy(() -> job(2).run(team -> Tasks.of(team, INTS)
                        .map(2, _ -> team.receive(Team.ANY_SOURCE).tag())))
                .isInstanceOf(DeadlockException.class)
                .hasMessageContaining("TasksTest.java");
    }

    @Test
    void aTasksInterruptDoesNoHarm() {
        List<Integer> results = new ArrayList<>();
        job(2).run(team -> Tasks.of(team, INTS)
                .forEach(
                        50,
                        index -> {
                            Thread.sleep(1);
                            Thread.currentThread().interrupt();
                            return index;
                        },
                        (_, result) -> results.add(result)));
        assertThat(results).hasSize(50).doesNotHaveDuplicates();
    }

    @Test
    void randomStreamsKeepTheirNumbers() {
        RandomStreams streams = RandomStreams.of(1);
        assertThat(List.of(
                        streams.get(0).nextLong(),
                        streams.get(1).nextLong(),
                        RandomStreams.of(2).get(0).nextLong()))
                .containsExactly(-4826259504136022317L, -7930061485244120294L, -6816011258969883897L);
    }

    @Test
    void neighbouringStreamsAreUnrelated() {
        int count = 20_000;
        double byIndex = 0;
        double bySeed = 0;
        for (int i = 0; i < count; i++) {
            double first = RandomStreams.of(7).get(i).nextGaussian();
            byIndex += first * RandomStreams.of(7).get(i + 1).nextGaussian();
            bySeed += first * RandomStreams.of(8).get(i - 1).nextGaussian();
        }
        assertThat(List.of(byIndex, bySeed)).allMatch(sum -> Math.abs(sum) < 4 * Math.sqrt(count));
    }

    @Test
    void aCodecThatGivesNullFailsItsTask() {
        Codec<String> careless = new Codec<>() {
            @Override
            public byte[] encode(String value) {
                return value == null ? null : new byte[0];
            }

            @Override
            public String decode(byte[] bytes) {
                return "";
            }
        };
        job(2).run(team -> assertThat(catchThrowableOfType(
                                TasksFailedException.class,
                                () -> Tasks.of(team, careless).map(4, index -> index == 2 ? null : ""))
                        .indexes())
                .containsExactly(2));
    }
}
