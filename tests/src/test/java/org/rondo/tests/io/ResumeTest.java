package org.rondo.tests.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rondo.tests.Command;
import org.rondo.tests.Extended;
import org.rondo.tests.cluster.MpiLibrary;

/** Whole jobs that are killed, signalled and started again. {@code -Drondo.test.kills=N} asks for more kills. */
@Extended
class ResumeTest {
    @TempDir
    Path folder;

    private Command saver(String backEnd, int ranks, String scene, Object... options) {
        MpiLibrary library = scene.equals("loop") ? MpiLibrary.MPICH_4 : MpiLibrary.OPEN_MPI_4;
        Command job = backEnd.equals("mpi")
                ? library.job(ranks, Saver.class, options)
                : Command.job(backEnd, ranks, Saver.class, options);
        return job.with(folder, scene);
    }

    private static List<Long> steps(String out, String word) {
        return out.lines()
                .filter(line -> line.startsWith(word + " "))
                .map(line -> Long.valueOf(line.substring(word.length() + 1)))
                .toList();
    }

    private static List<String> checkpointsIn(Path saves) {
        return Stream.of(Objects.requireNonNullElse(saves.toFile().list(), new String[0]))
                .filter(name -> name.contains("step"))
                .sorted()
                .toList();
    }

    private static List<ProcessHandle> ranksOf(Command.Running job) {
        return job.handle()
                .descendants()
                .filter(process -> process.info().command().orElse("").endsWith("/java"))
                .toList();
    }

    @Test
    @Timeout(3600)
    void aKillAtAnyMomentLosesNoFinishedSave() throws InterruptedException {
        SplittableRandom random = new SplittableRandom(22);
        long saved = 0;
        for (int kill = 0; kill < Integer.getInteger("rondo.test.kills", 6); kill++) {
            try (var job = saver(kill % 3 == 0 ? "threads" : "processes", 1 + random.nextInt(3), "loop")
                    .start()
                    .awaitOutput("resumed")) {
                Thread.sleep(random.nextInt(300));
                List<ProcessHandle> ranks = ranksOf(job);
                ranks.get(random.nextInt(ranks.size())).destroyForcibly();
                Command.Result result = job.await().exited(1);
                assertThat(result.err()).contains("was killed").doesNotContain("Warning");
                long resumed = steps(result.out(), "resumed").getFirst();
                assertThat(resumed).isBetween(saved, saved + 1);
                saved = resumed + steps(result.out(), "saved").size();
            }
        }
        assertThat(steps(saver("threads", 4, "check").run().succeeded().out(), "resumed")
                        .getFirst())
                .isBetween(saved, saved + 1);
        assertThat(folder.toFile().list())
                .noneMatch(name -> name.contains("unfinished"))
                .hasSizeLessThanOrEqualTo(5);
    }

    @ParameterizedTest
    @CsvSource({"threads, USR1, loop, 0", "processes, TERM, slow, 143", "mpi, TERM, slow, 143", "mpi, USR1, loop, 0"})
    void aSignalStopsAllRanksAtOneStepWhichIsSaved(String backEnd, String name, String scene, int status) {
        try (var job = saver(backEnd, 2, scene, "--restarts", 1).start().awaitOutput("saved")) {
            Command.signal(name, job.handle().pid());
            Command.Result result = job.await().exited(status);
            assertThat(result.err()).isEmpty();
            long last = steps(result.out(), "saved").getLast();
            assertThat(steps(result.out(), "stopped")).containsExactly(last, last);
            assertThat(saver("threads", 1, "check").run().succeeded().out()).contains("resumed " + last);
        }
    }

    @Test
    void aSignalToOneRankIsEnoughAndASecondJobIsKeptOut() {
        try (var job = saver("processes", 2, "loop").start().awaitOutput("saved")) {
            assertThat(saver("threads", 1, "check").run().exited(1).err()).contains("another job is using it");
            Command.signal("TERM", ranksOf(job).getLast().pid());
            assertThat(steps(job.await().succeeded().out(), "stopped")).hasSize(2);
        }
    }

    @Test
    void aFailureWhileStoppingIsReported() {
        try (var job = saver("processes", 2, "unsaved").start().awaitOutput("saved")) {
            Command.signal("TERM", job.handle().pid());
            assertThat(job.await().exited(143).err()).contains("The step is negative");
        }
        try (var job = saver("processes", 2, "slow").start().awaitOutput("saved")) {
            List<ProcessHandle> ranks = ranksOf(job);
            Command.signal("TERM", job.handle().pid());
            ranks.getLast().destroyForcibly();
            assertThat(job.await().err()).contains("was killed by signal 9");
        }
    }

    @Test
    void aRequestBetweenTwoPhasesIsKeptForTheSecond() {
        assertThat(steps(saver("processes", 2, "phases").run().succeeded().out(), "stopped"))
                .hasSize(2);
    }

    @Test
    void aRestartedJobDoesNotTakeSpentInputForEmpty() {
        assertThat(saver("processes", 1, "read", "--restarts", 3)
                        .input("1 2 3")
                        .run()
                        .exited(1)
                        .err())
                .contains("cannot be read again")
                .doesNotContain("restart 2");
    }

    @Test
    void aProgramThatNeverAsksStillEndsOnSigterm() {
        try (var job = saver("processes", 2, "deaf", "--grace", "20s").start().awaitOutput("resumed")) {
            Command.signal("TERM", job.handle().pid());
            assertThat(job.await().exited(143).err()).doesNotContain("had to be killed");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"threads", "processes", "mpi"})
    void aJobIsStartedAgainAfterAKillButNotAfterAnException(String backEnd) {
        Command.Result restarted =
                saver(backEnd, 2, "die", "--restarts", 5).run().exited(0);
        assertThat(steps(restarted.out(), "resumed")).containsExactly(0L, 1L, 2L);
        assertThat(restarted.err())
                .contains("was killed by signal 9", "restart 2 of 5")
                .doesNotContain("restart 3");
        assertThat(saver(backEnd, 2, "throw", "--restarts", 5).run().exited(1).err())
                .contains("on purpose")
                .doesNotContain("restart");
    }

    @Test
    void restartsRunOutAndEachAddsToTheLogs(@TempDir Path logs) throws IOException {
        saver("processes", 1, "die", "--restarts", 1, "--output-dir", logs)
                .run()
                .exited(1);
        assertThat(steps(Files.readString(logs.resolve("rank-0.log")), "resumed"))
                .containsExactly(0L, 1L);
    }

    /** Past the shell's limit on a file's size, a write fails as on a full disk: here only on the second rank. */
    @Test
    void aWriteThatFailsLeavesWhatWasThere() throws IOException {
        saver("threads", 2, "throw").run().exited(1);
        Path old = Files.writeString(folder.resolve("old.npy"), "old");
        for (String scene : List.of("loop", "replace")) {
            assertThat(saver("threads", 2, scene)
                            .inShell("ulimit -f 2200; exec \"$@\"")
                            .run()
                            .exited(1)
                            .err())
                    .contains("on rank 1, File too large");
        }
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder(".rondo-lock", "000001-step-1", "old.npy");
        assertThat(old).hasContent("old");
        assertThat(saver("threads", 3, "check").run().succeeded().out()).contains("resumed 1");
    }

    @Test
    void aResumedHeatEndsWithTheBitsOfAnUnbrokenRun() throws IOException {
        Path saves = folder.resolve("saves");
        Object[] arguments = {"examples/Heat.java", 64, 6000, folder.resolve("heat.png")};
        String unbroken = Command.rondo("run", "-n", 1)
                .with(arguments)
                .run()
                .succeeded()
                .lines()
                .getLast();
        try (var job = Command.rondo("run", "-n", 2).with(arguments).with(saves).start()) {
            job.awaitCondition("a second checkpoint", () -> checkpointsIn(saves).size() > 1);
            ranksOf(job).forEach(ProcessHandle::destroyForcibly);
            job.await();
        }
        List<String> kept = checkpointsIn(saves);
        Files.writeString(saves.resolve(kept.getLast()).resolve("plate.npy"), "lost");
        Command.Result resumed = Command.rondo("run", "-n", 3, "--on", "threads")
                .with(arguments)
                .with(saves)
                .run()
                .exited(0);
        assertThat(resumed.err()).contains("Warning", kept.getLast() + " is damaged");
        assertThat(resumed.out()).startsWith("Resumed at step").contains(unbroken);
    }
}
