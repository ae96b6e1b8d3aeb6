package org.rondo.tests.simulate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.rondo.*;
import org.rondo.tests.Command;

class FaultsTest {
    private static final Job JOB = Rondo.threads(3).timeout(Duration.ofSeconds(30));

    @ParameterizedTest
    @EnumSource
    void aFaultIsFoundAsTheManualSays(Fault fault) {
        RankFunction<Object> faulty = team -> fault.program.run(team, false);
        Job finder = switch (fault.found) {
            case ALWAYS -> JOB;
            case STRICT -> JOB.strict();
            case EXPLORING -> JOB.explore(30);
            case NEVER -> JOB.strict().explore(10);
        };
        if (fault.found == Fault.Found.STRICT) JOB.call(faulty);
        if (fault.found == Fault.Found.NEVER) {
            assertThatCode(() -> finder.call(faulty)).doesNotThrowAnyException();
            return;
        }
        assertThatThrownBy(() -> finder.call(faulty))
                .isInstanceOf(RondoException.class)
                .isNotInstanceOf(TimeLimitException.class)
                .hasMessageContaining(fault.report);
    }

    @ParameterizedTest
    @EnumSource
    void itsTwinPassesEverywhere(Fault fault) {
        RankFunction<Object> twin = team -> fault.program.run(team, true);
        Object[] plain = JOB.call(twin).toArray();
        for (Job job : new Job[] {
            JOB.strict(), JOB.explore(10), JOB.hosts(1, 2).strict().seed(100).explore(5)
        }) assertThat(job.call(twin).toArray()).isEqualTo(plain);
    }

    @Test
    void theManualHasTheTable() throws IOException {
        assertThat(Files.readString(Command.ROOT.resolve("docs/simulation.md")))
                .contains(Arrays.stream(Fault.values())
                        .map(fault -> "| " + fault.kind + " | " + fault.found.label + " |\n")
                        .collect(Collectors.joining()));
    }
}
