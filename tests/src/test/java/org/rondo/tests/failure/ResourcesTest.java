package org.rondo.tests.failure;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rondo.tests.Command;
import org.rondo.tests.Extended;

class ResourcesTest {
    private static Command.Result run(String backEnd, int ranks, String program, Object... options) {
        return Command.job(backEnd, ranks, Resources.class, options)
                .with(program)
                .run();
    }

    @ParameterizedTest
    @ValueSource(strings = {"threads", "processes"})
    void aMessageThatIsNeverReceivedGetsOneWarning(String backEnd) {
        assertThat(run(backEnd, 2, "unreceived").exited(0).err().lines())
                .containsExactly("Warning: rank 1 never received a message from rank 0 with tag 17, 3 INT (12 bytes).");
    }

    @ParameterizedTest
    @ValueSource(strings = {"threads", "processes"})
    void aFloodFitsASmallHeap(String backEnd) {
        assertThat(run(backEnd, 3, "flood", "-J-Xmx32m").succeeded().lines()).containsExactly("5000000");
    }

    @ParameterizedTest
    @ValueSource(strings = {"threads", "processes"})
    void blockingCallsAllocateNothingOnceWarm(String backEnd) {
        assertThat(run(backEnd, 2, "allocation").succeeded().lines()).containsExactly("0", "0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"threads", "processes"})
    @EnabledOnOs(OS.LINUX)
    void droppedTeamsGiveTheirMemoryBack(String backEnd) {
        String kibibytes =
                run(backEnd, 2, "dropped", "-J-Xmx32m").succeeded().out().strip();
        assertThat(Long.parseLong(kibibytes)).isLessThan(200 << 10);
    }

    @Test
    void veryManyOpenTeamsGetOneWarning() {
        assertThat(run("threads", 1, "unclosed").exited(0).err().lines())
                .singleElement()
                .asString()
                .startsWith("Warning: rank 0 holds 16384 teams")
                .contains("Close each");
    }

    @Test
    void floodsAtManyThreadsFitASmallHeap() {
        run("threads", 18, "floodAll", "-J-Xmx32m").succeeded();
    }

    @Test
    void aJobsMemoryOutlastsAnotherThreadsCall(@TempDir Path folder) {
        Command.Result result = run("threads", 1, "helper", "-J-XX:ErrorFile=" + folder.resolve("crash.log"));
        assertThat(result.succeeded().lines()).containsExactly("java.lang.IllegalStateException: first");
    }

    @Test
    @Extended
    void threeGibibytesArriveWhole() {
        assertThat(run("processes", 2, "huge", "-J-Xmx5g").succeeded().lines()).containsExactly("" + (3L << 30));
    }

    @Test
    void aStoppedRankIsNotDeadlocked() {
        assertThat(run("processes", 2, "stopped").succeeded().lines()).containsExactly("went on");
    }

    /** A job here takes over a mebibyte, so a leak of anything would be far above these allowances for the JVM. */
    @Test
    @EnabledOnOs(OS.LINUX)
    void aThousandJobsLeakNothing() {
        List<Long> growth = run("threads", 1, "jobs", "-J-Xmx32m").succeeded().lines().stream()
                .map(Long::valueOf)
                .toList();
        assertThat(growth.get(0)).as("threads").isZero();
        assertThat(growth.get(1)).as("descriptors").isLessThan(5);
        assertThat(growth.get(2)).as("mappings").isLessThan(100);
        assertThat(growth.get(3)).as("resident kibibytes").isLessThan(100 << 10);
    }
}
