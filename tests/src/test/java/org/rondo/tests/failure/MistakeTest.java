package org.rondo.tests.failure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.rondo.DeadlockException;
import org.rondo.Rondo;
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
        String report = Command.job("processes", mistake.ranks, Mistake.class)
                .with(mistake)
                .run()
                .exited(1)
                .err();
        assertSays(report, mistake.fragments);
        assertThat(report.lines().filter(line -> line.matches("(Deadlock:|Mismatch:|Failure on|Exception in).*")))
                .hasSize(1);
    }

    /** Across hosts, strict mode compares the calls, and a time limit stands in for the detection of deadlocks. */
    @ParameterizedTest
    @EnumSource
    @Extended
    void isReportedOnceOnMpi(Mistake mistake) throws IOException {
        boolean hangs = mistake.type == DeadlockException.class;
        var ofMessages = List.of(Mistake.INTS_AS_DOUBLES, Mistake.AN_OBJECT_AS_BYTES, Mistake.TOO_LONG);
        boolean strict = !hangs && !ofMessages.contains(mistake);
        assertReportedOnMpi(mistake, hangs ? "--timeout=5s" : strict ? "--strict" : "-ea", false);
    }

    @ParameterizedTest
    @EnumSource(
            names = {"BARRIER_AGAINST_ALL_REDUCE", "DIFFERENT_ROOTS", "DIFFERENT_COUNTS", "A_CYCLE_THROUGH_A_SPLIT_TEAM"
            })
    @Extended
    void needsNoStrictModeOnOneHostOfACluster(Mistake mistake) throws IOException {
        assertReportedOnMpi(mistake, "--timeout=5s", true);
    }

    private static void assertReportedOnMpi(Mistake mistake, String option, boolean shared) throws IOException {
        boolean hangs = mistake.type == DeadlockException.class;
        String report = MpiLibrary.inTurn(mistake)
                .job(mistake.ranks, Mistake.class, option, MpiLibrary.sharedMemory(shared))
                .with(mistake)
                .run()
                .exited(1)
                .err();
        assertSays(
                report,
                mistake.fragments.stream()
                        .filter(text -> !hangs || text.contains("rank "))
                        .toList());
        assertThat(report.lines().filter(line -> line.matches("(Timeout:|Mismatch:|Failure on|Exception in).*")))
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
