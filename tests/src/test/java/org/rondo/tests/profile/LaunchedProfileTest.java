package org.rondo.tests.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rondo.tests.Command;
import org.rondo.tests.Extended;
import org.rondo.tests.profile.Timeline.Slice;

@Extended
class LaunchedProfileTest {
    private Path file;

    @BeforeEach
    void nameFile(@TempDir Path folder) {
        file = folder.resolve("a run's $trace.json");
    }

    private Command job(String backEnd, int ranks) {
        if (backEnd.equals("mpi")) Command.requireMpi();
        return Command.job(backEnd, ranks, Profiled.class, "--stats", "--trace", file);
    }

    @ParameterizedTest
    @ValueSource(strings = {"threads", "processes", "mpi"})
    void allRunsOfAJobAreRecorded(String backEnd) throws IOException {
        boolean withPackageMpi = !backEnd.equals("threads");
        Command.Result result =
                job(backEnd, 2).with("work", withPackageMpi).run().exited(0);
        assertThat(result.out()).isEmpty();
        assertThat(result.err())
                .containsOnlyOnce("Stats of 2 ranks\n")
                .containsPattern("\nput +2 +64 B ")
                .containsPattern("\nwork +2 +0.0 us .* 1\n")
                .containsPattern("\n0 .* rank 1 ");
        Timeline timeline = new Timeline(file);
        assertThat(timeline.notes).isEmpty();
        assertThat(timeline.slices).noneMatch(Slice::unfinished);
        Traffic.check(timeline, 2 * Traffic.messages(2));
        assertThat(timeline.of(1, "run")).hasSize(withPackageMpi ? 3 : 2);
        assertThat(timeline.of(0, "barrier").get(2).end())
                .isGreaterThan(
                        timeline.of(Profiled.SLOW_RANK, "work").getFirst().end());
        if (withPackageMpi) assertThat(timeline.of(1, "allReduce")).anyMatch(call -> call.number("bytes") == 20);
    }

    @ParameterizedTest
    @CsvSource({"threads, kill, 1, SIGKILL", "processes, kill, 1, SIGKILL", "mpi, abort, 7, abort(7)"})
    void aFailedJobShowsWhereItsRanksWere(String backEnd, String how, int status, String report) throws IOException {
        assertThat(job(backEnd, 2).with(how).run().exited(status).err())
                .containsOnlyOnce(report)
                .contains("until the job failed");
        checkBreakdown(report);
    }

    @Test
    void aSignalLeavesATrace() throws IOException {
        try (Command.Running running = job("processes", 2).with("hang").start()) {
            running.awaitOutput("stuck").handle().destroy();
            running.await().exited(143);
        }
        checkBreakdown("stopped by a signal");
    }

    private void checkBreakdown(String report) throws IOException {
        Timeline timeline = new Timeline(file);
        assertThat(timeline.failure()).contains(report);
        assertThat(timeline.arrows).hasSize(1);
        Slice blocked = timeline.arrows.getFirst().send();
        assertThat(blocked.unfinished()).isTrue();
        assertThat(blocked.number("receiveTag")).isEqualTo(6);
        assertThat(timeline.of(1, "doomed")).singleElement().matches(Slice::unfinished);
    }

    @Test
    void propertiesWorkWithoutTheCommand() throws IOException {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        Command.Result result = Command.of(java, "-cp", System.getProperty("java.class.path"), "-Drondo.threads=2")
                .with("-Drondo.stats=true", "-Drondo.trace=" + file, "-Drondo.traceEvents=9")
                .with(Profiled.class.getName(), "work", false)
                .run();
        assertThat(result.exited(0).err()).containsOnlyOnce("Stats of 2 ranks\n");
        assertThat(new Timeline(file).slices).hasSize(2 * 9);
    }

    @Test
    void aTraceThatIsLostFailsTheJob() {
        Path full = Path.of("/dev/full");
        assumeTrue(full.toFile().exists(), "There is no /dev/full");
        Command.Result result = Command.job("threads", 2, Profiled.class, "--trace", full, "--trace-events", 5)
                .with("work", false)
                .run();
        assertThat(result.exited(1).err()).startsWith("Cannot write the trace /dev/full: ");
    }
}
