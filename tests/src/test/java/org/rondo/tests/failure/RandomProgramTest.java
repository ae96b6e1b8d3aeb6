package org.rondo.tests.failure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.rondo.DeadlockException;
import org.rondo.Job;
import org.rondo.MismatchException;
import org.rondo.Rondo;
import org.rondo.tests.Command;

@Timeout(1800)
class RandomProgramTest {
    private static final int SCALE = Boolean.getBoolean("rondo.long") ? 50 : 1;

    private static Job job(int seed) {
        Job job = Rondo.threads(2 + seed % 5).timeout(Duration.ofSeconds(60));
        return seed % 3 == 0 ? job.strict() : job;
    }

    @Test
    void correctProgramsFinishOnThreads() {
        for (int seed : IntStream.range(0, 60 * SCALE).toArray()) {
            assertThatCode(() -> job(seed).run(new RandomProgram(seed, false)))
                    .as("seed %d", seed)
                    .doesNotThrowAnyException();
        }
    }

    @Test
    void brokenProgramsAreDiagnosedOnThreads() {
        // Most of the time goes to confirming deadlocks, which needs no core.
        IntStream.range(0, 30 * SCALE)
                .parallel()
                .forEach(seed -> assertThatThrownBy(() -> job(seed).run(new RandomProgram(seed, true)), "seed %d", seed)
                        .as("seed %d", seed)
                        .isInstanceOfAny(DeadlockException.class, MismatchException.class));
    }

    @Test
    void correctProgramsFinishOnProcesses() {
        for (int ranks = 2; ranks <= 3; ranks++) {
            Command.job("processes", ranks, RandomProgram.class)
                    .with(0, 20 * SCALE)
                    .timeout(Duration.ofSeconds(60L * SCALE))
                    .run()
                    .succeeded();
        }
    }

    @Test
    void brokenProgramsAreDiagnosedOnProcesses() {
        for (int seed = 0; seed < 2 * SCALE; seed++) {
            String report = Command.job("processes", 3, RandomProgram.class)
                    .with(seed)
                    .run()
                    .exited(1)
                    .err();
            assertThat(report).as("seed %d", seed).containsPattern("^(Deadlock|Mismatch): ");
        }
    }
}
