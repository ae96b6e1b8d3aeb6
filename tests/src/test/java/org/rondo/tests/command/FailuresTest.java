package org.rondo.tests.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.rondo.tests.Command;
import org.rondo.tests.Extended;

/** The status and the report of a job whose program goes wrong. */
@ParameterizedClass
@ValueSource(strings = {"processes", "threads"})
@Extended
class FailuresTest {
    @Parameter
    String backEnd;

    @Test
    void anExceptionIsReportedOnceAndEndsEvenADeafRank() {
        Command.Result result = job(3).with("throw").run().exited(1);
        assertThat(result.err())
                .containsIgnoringCase("rank 1")
                .containsOnlyOnce("Faults.commit(")
                .contains("broken");
        assertThat(result.out()).startsWith("last words");
    }

    @Test
    void abortGivesItsStatus() {
        assertThat(job(2).with("abort", 7).run().exited(7).err()).containsIgnoringCase("rank 1");
    }

    @Test
    void exitGivesItsStatusEvenOneThatLooksLikeASignal() {
        assertThat(job(2).with("exit", 137).run().exited(137).err())
                .matches("Rank 1 called System.exit\\(137\\) at Faults.java:\\d+, in the middle of a run.\n");
    }

    @Test
    void exitWithZeroInMidRunIsAFailure() {
        assertThat(job(2).with("exit", 0).run().exited(1).err())
                .startsWith("Rank 1 called System.exit(0) at Faults.java:");
    }

    @Test
    void soIsHaltWithZero() {
        assertThat(job(2).with("halt", 0).run().exited(1).err())
                .contains("exited with status 0, in the middle of a run");
    }

    @Test
    void aStatusThatAllRanksChooseNeedsNoReport() {
        assertThat(job(1).with("usage", 64).run().exited(64).err()).isEmpty();
    }

    @Test
    void aFailureBeforeJoiningIsReportedOnce() {
        assertThat(job(2).with("throw early").run().exited(1).err())
                .contains("too early")
                .containsOnlyOnce("Faults.main(");
    }

    @Test
    void aFullHeapIsReportedWithItsRemedy() {
        assertThat(job(2, "-Xmx32m").with("hoard").run().exited(1).err())
                .containsIgnoringCase("rank 1")
                .contains("OutOfMemoryError", "-Xmx");
    }

    @Test
    void soIsOneThatEveryRankKeepsFull() {
        assertThat(job(3, "-Xmx16m").with("all hoard").run().exited(1).err()).contains("ran out of memory", "-Xmx");
    }

    @Test
    void aShutdownHookCannotKeepAFailedJobAlive() {
        job(2, "-Dstubborn=true").with("abort", 7).run().exited(7);
        assertThat(job(2, "-Dstubborn=true").with("exit", 3).run().exited(1).err())
                .contains("Faults.java", "shutdown hook");
    }

    @Test
    void aCrashPointsAtItsLog(@TempDir Path folder) {
        assertThat(job(2).with("crash")
                        .directory(folder)
                        .inShell("ulimit -c 0; \"$@\"")
                        .run()
                        .exited(1)
                        .err())
                .contains("crashed", "SIGSEGV", folder.resolve("hs_err_pid").toString());
    }

    @Test
    void aJvmThatCannotStartIsReportedAsSuch() {
        assertThat(job(2, "-XX:+NoSuchOption").with("none").run().exited(1).err())
                .contains("NoSuchOption", "did not start");
    }

    @Test
    void aTimeLimitEndsAJobThatNeverJoins() {
        assertThat(job(2, "--timeout", "100ms").with("idle").run().exited(1).err())
                .startsWith("Timeout");
    }

    private Command job(int ranks, Object... options) {
        return Command.job(backEnd, ranks, Faults.class, options);
    }
}
