package org.rondo.tests.work;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rondo.tests.Command;
import org.rondo.tests.Extended;
import org.rondo.tests.cluster.MpiLibrary;

/** Pools and the examples of irregular work, as whole jobs. */
@Extended
class PoolJobsTest {
    @TempDir
    Path folder;

    private Command sweeper(String backEnd, int ranks, Object... arguments) {
        Command job = backEnd.equals("mpi")
                ? MpiLibrary.OPEN_MPI_4.job(ranks, Sweeper.class)
                : Command.job(backEnd, ranks, Sweeper.class);
        return job.with(folder.resolve("journal")).with(arguments);
    }

    private static String results(int count) {
        return "results " + LongStream.range(0, count).map(i -> i * i).boxed().toList();
    }

    @ParameterizedTest
    @CsvSource({"processes, 3, threads, 2", "mpi, 2, processes, 1"})
    void aKilledJobRunsOnlyWhatIsMissing(String first, int firstRanks, String second, int secondRanks)
            throws IOException {
        try (Command.Running job = sweeper(first, firstRanks, 300, 30).start()) {
            job.awaitCondition(
                    "record tasks", () -> folder.resolve("journal").toFile().length() > 500);
            List<ProcessHandle> ranks = job.handle()
                    .descendants()
                    .filter(process -> process.info().command().orElse("").endsWith("/java"))
                    .toList();
            ranks.forEach(ProcessHandle::destroyForcibly);
            assertThat(job.await().status()).isNotZero();
        }
        long recorded = (Files.size(folder.resolve("journal")) - 20) / 29;
        assertThat(recorded).isBetween(16L, 299L);
        assertThat(sweeper(second, secondRanks, 300, 0).run().succeeded().lines())
                .hasSize(300 - (int) recorded + 1)
                .contains(results(300));
    }

    @Test
    void aFileThatCannotGrowStopsThePoolAndLosesNothing() {
        // Standard output is a pipe, to which the limit does not apply.
        Command.Result failed = sweeper("threads", 2, 100_000, 0)
                .inShell("set -o pipefail; (ulimit -f 100; \"$@\") | tail -1")
                .run();
        assertThat(failed.exited(1).err()).contains("cannot write the journal: File too large");
        assertThat(sweeper("threads", 2, 100_000, 0).run().succeeded().lines())
                .hasSize(100_000 - (102_400 - 20) / 29 + 1)
                .contains(results(100_000));
    }

    @Test
    void aTerminalShowsABar() {
        String screen = sweeper("processes", 2, 10, 400)
                .inShell("script -qec \"$*\" /dev/null < <(sleep 5)")
                .run()
                .exited(0)
                .out();
        assertThat(screen)
                .containsPattern("\r\\[#+-+\\] \\d of 10 tasks, 0:\\d\\d so far, about 0:\\d\\d left")
                .contains("#] 10 of 10 tasks");
    }

    /** The other rank waits for longer than it takes to warn of a standstill. */
    @Test
    void aLogGetsLinesAndALongTaskOfRank0NoWarning() {
        assertThat(sweeper("processes", 2, 2, 12_000, "uneven")
                        .run()
                        .exited(0)
                        .err()
                        .lines())
                .hasSize(2)
                .allMatch(line -> line.matches("Progress: [12] of 2 tasks, 0:1\\d so far.*"));
    }

    private List<String> example(String name, String backEnd, int ranks, Object... arguments) {
        return Command.rondo("run", "-n", ranks, "--on", backEnd, Command.ROOT.resolve("examples/" + name + ".java"))
                .with(arguments)
                .directory(folder)
                .run()
                .succeeded()
                .lines();
    }

    @Test
    void theSweepAndTheParticlesDoNotDependOnTheRanks() throws IOException {
        List<String> table = example("Sweep", "processes", 3, 100);
        assertThat(table.getFirst()).startsWith("T 1.5  magnetisation 0.98");
        Files.delete(folder.resolve("sweep-100.journal"));
        assertThat(example("Sweep", "threads", 1, 100)).isEqualTo(table);
        assertThat(example("Particles", "processes", 3, 2000).getLast())
                .isEqualTo(example("Particles", "threads", 1, 2000).getLast());
    }

    @Test
    void theWordCountFindsTheCommonest() throws IOException {
        Files.writeString(folder.resolve("a"), "Über den Fluss, über den Berg\n");
        Files.writeString(folder.resolve("b"), "den Berg");
        assertThat(example("WordCount", "processes", 3, "a", "b"))
                .hasSize(4)
                .startsWith("3 den", "2 berg")
                .endsWith("1 fluss");
    }
}
