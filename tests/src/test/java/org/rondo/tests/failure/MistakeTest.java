package org.rondo.tests.failure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.rondo.DeadlockException;
import org.rondo.RankWait;
import org.rondo.Rondo;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.tests.Command;
import org.rondo.tests.Extended;
import org.rondo.tests.cluster.MpiLibrary;

class MistakeTest {
    private static final String SOURCE = "tests/src/test/java/org/rondo/tests/failure/Mistake.java";

    @ParameterizedTest
    @EnumSource
    void isReportedOnThreads(Mistake mistake) throws IOException {
        var thrown =
                assertThrows(mistake.type, () -> Rondo.threads(mistake.ranks).run(mistake.program));
        assertSays(thrown.getMessage(), mistake.fragments);
    }

    @ParameterizedTest
    @EnumSource
    void isReportedOnceOnProcesses(Mistake mistake) throws IOException {
        assertReportedOnce(Command.job("processes", mistake.ranks, Mistake.class), mistake);
    }

    @ParameterizedTest
    @EnumSource
    @Extended
    void isReportedOnceOnOneHostOfMpi(Mistake mistake) throws IOException {
        assertReportedOnce(MpiLibrary.inTurn(mistake).job(mistake.ranks, Mistake.class), mistake);
    }

    /** Ranks that share no memory work as they do across hosts. Only strict mode then exchanges the sizes of known parts. */
    @ParameterizedTest
    @EnumSource
    @Extended
    void isReportedOnceThroughMpi(Mistake mistake) throws IOException {
        String option = mistake == Mistake.DIFFERENT_PARTITIONS ? "--strict" : "-ea";
        assertReportedOnce(
                MpiLibrary.inTurn(mistake).job(mistake.ranks, Mistake.class, option, MpiLibrary.sharedMemory(false)),
                mistake);
    }

    @Test
    void aDeadlockCanBeReadAsData() {
        List<RankWait> waits = assertThrows(
                        DeadlockException.class,
                        () -> Rondo.threads(4).run(team -> {
                            if (team.rank() == 0)
                                team.startReceive(Span.of(new int[1]), 2, 7).await();
                            if (team.rank() == 1) team.receive(Team.ANY_SOURCE, Team.ANY_TAG);
                            if (team.rank() == 2) team.barrier();
                        }))
                .waits();
        assertThat(waits)
                .extracting(RankWait::rank, RankWait::call, RankWait::peers, RankWait::tag, RankWait::teamName)
                .containsExactly(
                        tuple(0, "receive", List.of(2), OptionalInt.of(7), "the job's team"),
                        tuple(1, "receive", List.of(), OptionalInt.empty(), "the job's team"),
                        tuple(2, "barrier", List.of(0), OptionalInt.empty(), "the job's team"),
                        tuple(3, "finished", List.of(), OptionalInt.empty(), ""));
        assertThat(waits.getFirst().callSite()).startsWith("MistakeTest.java:");
        assertThat(new DeadlockException("by hand").waits()).isEmpty();
    }

    private static void assertReportedOnce(Command job, Mistake mistake) throws IOException {
        String report = job.with(mistake).run().exited(1).err();
        assertSays(report, mistake.fragments);
        assertThat(report.lines().filter(line -> line.matches("(Deadlock:|Mismatch:|Failure on|Exception in).*")))
                .hasSize(1);
    }

    private static void assertSays(String report, List<String> fragments) throws IOException {
        assertThat(fragments).isNotEmpty();
        List<String> source = Files.readAllLines(Command.ROOT.resolve(SOURCE));
        for (String fragment : fragments) {
            String[] parts = fragment.split("@", -1);
            String site = parts.length == 1 ? "" : linesThatCall(parts[1], source);
            assertThat(report).containsPattern(Pattern.quote(parts[0]) + site);
        }
    }

    private static String linesThatCall(String call, List<String> source) {
        // With no line to choose from, the pattern would match any.
        assertThat(source).as("the source").anyMatch(line -> line.contains("." + call + "("));
        return IntStream.range(0, source.size())
                .filter(line -> source.get(line).contains("." + call + "("))
                .mapToObj(line -> Integer.toString(line + 1))
                .collect(Collectors.joining("|", "Mistake\\.java:(", ")\\b"));
    }
}
