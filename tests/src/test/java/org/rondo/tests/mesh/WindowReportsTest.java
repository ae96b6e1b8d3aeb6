package org.rondo.tests.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rondo.DataType;
import org.rondo.DeadlockException;
import org.rondo.Job;
import org.rondo.MismatchException;
import org.rondo.RankProgram;
import org.rondo.Rondo;
import org.rondo.Span;
import org.rondo.Window;
import org.rondo.WindowLock;

class WindowReportsTest {
    private static final String OVER_MESSAGES = "rondo.window.messages";
    private static final Job PAIR = Rondo.threads(2).timeout(Duration.ofSeconds(60));

    @AfterEach
    void useMemory() {
        System.clearProperty(OVER_MESSAGES);
    }

    private static AbstractThrowableAssert<?, ?> failureOf(RankProgram program) {
        return assertThatThrownBy(() -> PAIR.run(program));
    }

    @ParameterizedTest
    @ValueSource(strings = {"false", "true"})
    void locksTakenInOppositeOrdersDeadlock(String overMessages) {
        System.setProperty(OVER_MESSAGES, overMessages);
        failureOf(team -> {
                    try (Window window = team.window(DataType.INT, 1);
                            WindowLock _ = window.lock(1 - team.rank())) {
                        window.fence();
                        window.lockShared(team.rank());
                    }
                })
                .isInstanceOf(DeadlockException.class)
                .hasMessageContainingAll(
                        "rank 0  lockShared(rank 0), held by rank 1  WindowReportsTest.java:", "same order");
    }

    @ParameterizedTest
    @ValueSource(strings = {"false", "true"})
    void aMissingSignalIsADeadlock(String overMessages) {
        System.setProperty(OVER_MESSAGES, overMessages);
        failureOf(team -> {
                    Window window = team.window(DataType.INT, 1);
                    if (team.rank() == 0) window.awaitSignal(1);
                })
                .isInstanceOf(DeadlockException.class)
                .hasMessageContainingAll("rank 0  awaitSignal(rank 1)  WindowReportsTest.java:", "rank 1  finished");
    }

    @Test
    void aFenceAgainstABarrierIsADeadlock() {
        failureOf(team -> {
                    Window window = team.window(DataType.INT, 1);
                    if (team.rank() == 0) window.fence();
                    else team.barrier();
                })
                .isInstanceOf(DeadlockException.class)
                .hasMessageContainingAll("rank 0  fence()", "rank 1  barrier()");
    }

    @Test
    void differentTypesAreAMismatch() {
        failureOf(team -> team.window(team.rank() == 0 ? DataType.INT : DataType.FLOAT, 1))
                .isInstanceOf(MismatchException.class)
                .hasMessageContainingAll("window(INT)", "window(FLOAT)");
    }

    @Test
    void aLocalPutNeedsNothingOfItsTarget() {
        CountDownLatch written = new CountDownLatch(1);
        assertThat(PAIR.<Integer>call(team -> {
                    Window window = team.window(DataType.INT, 1);
                    if (team.rank() == 0) {
                        window.put(Span.of(new int[] {7}), 1, 0);
                        written.countDown();
                    }
                    written.await();
                    return window.local().getInt(0);
                }))
                .containsExactly(0, 7);
    }

    @Test
    void aWindowEndsWithItsRun() {
        record Kept(Window window, Span local, WindowLock lock) {}
        Kept kept = PAIR.call(team -> {
                    Window window = team.window(DataType.INT, 1);
                    return new Kept(window, window.local(), window.lock(team.rank()));
                })
                .getFirst();
        assertThatIllegalStateException().isThrownBy(() -> kept.local.getInt(0));
        assertThatIllegalStateException().isThrownBy(() -> kept.window.fetchAndAdd(1, 1, 0));
        kept.lock.close();
        kept.window.close();
    }
}
