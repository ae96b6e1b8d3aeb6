package org.rondo.tests.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rondo.DeadlockException;
import org.rondo.Job;
import org.rondo.MismatchException;
import org.rondo.Op;
import org.rondo.RankFailedException;
import org.rondo.RankProgram;
import org.rondo.RankWait;
import org.rondo.Rondo;
import org.rondo.RondoException;
import org.rondo.SerializableRankProgram;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.TimeLimitException;
import org.rondo.tests.Command;
import org.rondo.tests.Extended;
import org.rondo.tests.Processes;

/** Jobs that a test or a plain main starts. Each back end must give what threads give. */
class ChildJobTest {
    private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");
    private static final Path LIB = Command.RONDO.resolveSibling("../lib").normalize();

    private record Share(int rank, long sum, Optional<Path> file) {}

    private static final class Mishap extends Exception {
        private static final long serialVersionUID = 1;

        Mishap(String message) {
            super(message, new IOException("inner"));
        }
    }

    private static Job job(String backEnd) {
        if (backEnd.equals("mpi")) Command.requireMpi();
        return switch (backEnd) {
            case "threads" -> Rondo.threads(2);
            case "processes" -> Rondo.processes(2);
            default -> Rondo.mpi(2);
        };
    }

    private int twice(int value) {
        return 2 * value;
    }

    @ParameterizedTest
    @ValueSource(strings = {"threads", "processes", "mpi"})
    void resultsComeBackInRankOrder(String backEnd, @TempDir Path folder) {
        int[] weights = {3, 4};
        Path file = folder.resolve("a b");
        assertThat(job(backEnd)
                        .call(team -> new Share(
                                team.rank(), team.allReduce(twice(weights[team.rank()]), Op.SUM), Optional.of(file))))
                .containsExactly(new Share(0, 14, Optional.of(file)), new Share(1, 14, Optional.of(file)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"threads", "processes", "mpi"})
    @Extended
    void whatARankThrowsIsTheCause(String backEnd) {
        assertThatExceptionOfType(RankFailedException.class)
                .isThrownBy(() -> job(backEnd).run(team -> {
                    if (team.rank() == 1) throw new Mishap("outer");
                    team.barrier();
                }))
                .withMessage("Failure on rank 1: " + Mishap.class.getName() + ": outer")
                .withCauseInstanceOf(Mishap.class)
                .withRootCauseInstanceOf(IOException.class)
                .matches(failed -> failed.rank() == 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"threads", "processes", "mpi"})
    @Extended
    void eachKindOfFailureKeepsItsType(String backEnd) {
        Job job = job(backEnd);
        assertThatExceptionOfType(DeadlockException.class)
                .isThrownBy(() -> job.strict().run(team -> {
                    team.send(Span.of(new int[1]), 1 - team.rank());
                    team.receive(Span.of(new int[1]), 1 - team.rank());
                }))
                .withMessageContaining("ChildJobTest.java:")
                .satisfies(deadlock ->
                        assertThat(deadlock.waits()).extracting(RankWait::call).containsExactly("send", "send"));
        assertThatExceptionOfType(MismatchException.class)
                .isThrownBy(() -> job.call(team -> team.allReduce(1, team.rank() == 0 ? Op.SUM : Op.MAX)));
        assertThatExceptionOfType(RankFailedException.class)
                .isThrownBy(() -> job.run(team -> {
                    if (team.rank() == 1) team.abort(2);
                    team.barrier();
                }))
                .withNoCause()
                .matches(failed -> failed.rank() == 1 && failed.status() == 2);
        assertThatExceptionOfType(TimeLimitException.class)
                .isThrownBy(() -> job.timeout(Duration.ofSeconds(1)).run(_ -> Thread.sleep(60_000)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"processes", "mpi"})
    @Extended
    void aRankThatDiesIsNamed(String backEnd) {
        for (boolean halts : new boolean[] {false, true}) {
            assertThatExceptionOfType(RankFailedException.class)
                    .isThrownBy(() -> job(backEnd).run(team -> {
                        if (team.rank() == 1 && halts) Runtime.getRuntime().halt(5);
                        if (team.rank() == 1) System.exit(5);
                        team.barrier();
                    }))
                    .matches(failed -> failed.rank() == 1 && failed.status() == 5);
        }
    }

    @Test
    @Extended
    void optionsReachTheRanks(@TempDir Path folder) {
        Path trace = folder.resolve("a trace.json");
        assertThat(Rondo.processes(2)
                        .options("-Dword=a b", "-Xmx64m")
                        .trace(trace)
                        .call(_ -> List.of(
                                System.getProperty("word"),
                                Runtime.getRuntime().maxMemory() <= 64 << 20,
                                ChildJobTest.class.desiredAssertionStatus())))
                .containsOnly(List.of("a b", true, true));
        assertThat(trace).content().contains("traceEvents");
        for (String bad : List.of("--bogus", "word", "--seed=1", "--ranks=3")) {
            assertThatIllegalArgumentException()
                    .as(bad)
                    .isThrownBy(() -> Rondo.processes(2).options(bad).run(Team::barrier));
        }
    }

    @Test
    @Extended
    void aPoolThatIsLeftOpenHoldsNothingUp() {
        assertThat(Rondo.processes(1)
                        .call(_ ->
                                Executors.newFixedThreadPool(1).submit(() -> 7).get()))
                .containsExactly(7);
    }

    @Test
    void whatCannotBeCopiedIsRefusedByName() {
        Thread captured = Thread.currentThread();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Rondo.processes(2).call(_ -> captured.getName()))
                .withMessageContaining("java.lang.Thread is not Serializable");
        RankProgram plain = Team::barrier;
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Rondo.processes(2).run(plain))
                .withMessageContaining("SerializableRankProgram");
        assertThatExceptionOfType(RankFailedException.class)
                .isThrownBy(() -> Rondo.processes(1).call(team -> team))
                .withMessageContaining("org.rondo.Team is not Serializable");
        assertThatIllegalStateException().isThrownBy(() -> Rondo.processes(2).seed(1));
        assertThatIllegalStateException().isThrownBy(() -> Rondo.threads(2).options("-ea"));
        assertThatIllegalArgumentException().isThrownBy(() -> Rondo.mpi(0));
    }

    private static SerializableRankProgram sleeper(Path folder) {
        return team -> {
            Files.createFile(folder.resolve("" + ProcessHandle.current().pid()));
            Thread.sleep(60_000);
        };
    }

    private static List<ProcessHandle> awaitSleepers(Path folder) throws IOException, InterruptedException {
        while (true) {
            try (Stream<Path> files = Files.list(folder)) {
                List<ProcessHandle> ranks = files.flatMap(
                                file -> ProcessHandle.of(
                                        Long.parseLong(file.getFileName().toString()))
                                        .stream())
                        .toList();
                if (ranks.size() == 2) return ranks;
            }
            Thread.sleep(20);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"processes", "mpi"})
    @Extended
    void anInterruptEndsTheRanks(String backEnd, @TempDir Path folder) throws IOException, InterruptedException {
        Job job = job(backEnd);
        CompletableFuture<String> outcome = new CompletableFuture<>();
        Thread caller = Thread.ofPlatform().start(() -> {
            try {
                job.run(sleeper(folder));
            } catch (RondoException stopped) {
                outcome.complete(stopped.getMessage() + Thread.interrupted());
            }
        });
        List<ProcessHandle> ranks = awaitSleepers(folder);
        caller.interrupt();
        assertThat(outcome.join()).endsWith("interrupted.true");
        assertTimeoutPreemptively(Duration.ofSeconds(20), () -> Processes.awaitEnd(ranks));
    }

    static final class Parent {
        public static void main(String[] args) {
            Rondo.processes(2).run(sleeper(Path.of(args[0])));
        }
    }

    @Test
    @Extended
    void soDoesTheDeathOfTheJvmThatStartedThem(@TempDir Path folder) throws IOException, InterruptedException {
        Process parent = new ProcessBuilder(
                        JAVA.toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Parent.class.getName(),
                        folder.toString())
                .start();
        List<ProcessHandle> ranks = awaitSleepers(folder);
        parent.destroyForcibly().waitFor();
        assertTimeoutPreemptively(Duration.ofSeconds(20), () -> Processes.awaitEnd(ranks));
    }

    @Test
    @Extended
    void aSourceFileStartsItsOwnRanks(@TempDir Path folder) throws IOException {
        Path source = Files.writeString(folder.resolve("Own.java"), """
                import org.rondo.*;
                record Sum(int value) {}
                Sum count(Team team) {
                    if (team.rank() == 1) IO.println("from a rank");
                    return new Sum(team.allReduce(1, Op.SUM));
                }
                void main() { IO.println(Rondo.processes(2).call(this::count)); }
                """);
        for (Command command :
                List.of(Command.of(JAVA, "-cp", LIB + "/*", source), Command.rondo("run", "-n", 1, source))) {
            assertThat(command.run().succeeded().lines())
                    .containsExactly("from a rank", "[Sum[value=2], Sum[value=2]]");
        }
        assertThat(Command.of(JAVA, "-cp", LIB.resolve("rondo-core.jar"), source)
                        .run()
                        .exited(1)
                        .err())
                .contains("Add org.rondo:rondo-cli");
    }
}
