package org.rondo.tests.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rondo.tests.Command;
import org.rondo.tests.Extended;

class SolveTest {
    @TempDir
    Path folder;

    private static Command.Result solve(String backEnd, int ranks, Object... arguments) {
        return Command.rondo("run", "--on", backEnd, "-n", ranks, "examples/Solve.java")
                .with(arguments)
                .run();
    }

    private static String assertConverged(Command.Result result) {
        String last = result.succeeded().lines().getLast();
        assertThat(last).matches("iterations [0-9]+ residual \\S+");
        assertThat(Double.parseDouble(last.substring(last.lastIndexOf(' ')))).isBetween(0.0, 2e-10);
        return last;
    }

    private Path matrix(String symmetry, String lines) throws IOException {
        String banner = "%%MatrixMarket matrix coordinate real " + symmetry + "\n";
        return Files.writeString(folder.resolve("a.mtx"), banner + lines.replace(';', '\n') + "\n");
    }

    @Test
    @Extended
    void exactGivesTheSameLastLineOnAnyRanks() {
        String alone = assertConverged(solve("threads", 1, "--exact", "--poisson", 11));
        assertThat(assertConverged(solve("threads", 4, "--exact", "--poisson", 11)))
                .isEqualTo(alone);
        assertThat(assertConverged(solve("processes", 2, "--exact", "--poisson", 11)))
                .isEqualTo(alone);
    }

    @Test
    void aSystemOfThreeTakesThreeIterationsEvenOnFourRanks() throws IOException {
        Path file = matrix("symmetric", "3 3 5;1 1 4;2 1 1;2 2 3;3 2 -1;3 3 7");
        assertThat(assertConverged(solve("threads", 4, file))).startsWith("iterations 3 ");
    }

    /** The last matrix has A·1 as an eigenvector, so the iteration itself would never meet its negative eigenvalue. */
    @ParameterizedTest
    @CsvSource({
        "threads, general, 2 2 2;1 1 4;2 2 four, four",
        "threads, general, 2 2 3;1 1 4;2 2 4;1 2 1, not symmetric",
        "processes, symmetric, 2 2 3;1 1 1;2 2 1;2 1 2, indefinite"
    })
    void aBadMatrixIsExplainedInOneLine(String backEnd, String symmetry, String lines, String cause)
            throws IOException {
        assertExplains(solve(backEnd, 2, matrix(symmetry, lines)), "a.mtx", cause);
    }

    @Test
    void soIsAMissingOne() {
        assertExplains(solve("threads", 3, folder.resolve("absent.mtx")), "absent.mtx");
    }

    static void assertExplains(Command.Result result, String... words) {
        assertThat(result.exited(1).err()).hasLineCount(1).contains(words).doesNotContain("Exception");
        assertThat(result.out()).isEmpty();
    }
}
