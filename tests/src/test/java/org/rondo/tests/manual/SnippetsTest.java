package org.rondo.tests.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.rondo.opencl.OpenCl;
import org.rondo.tests.Command;
import org.rondo.tests.Extended;

/** Compiles and runs the Java of the manual and the README. */
class SnippetsTest {
    private static final Pattern SNIPPET = Pattern.compile("(?ms)^```java\\n(.*?)^```");
    private static final Pattern PUBLIC_CLASS = Pattern.compile("(?m)^public (?:final )?class (\\w+)");

    /** A comment at the end of a line that prints says what it prints. */
    private static final Pattern PROMISE = Pattern.compile("IO\\.println\\(.*; +// (.*)");

    /** A snippet that is not a whole program is the body of a rank. */
    private static final String WRAPPER = """
            import module java.base;
            import org.rondo.*;
            import org.rondo.io.*;
            import org.rondo.mesh.*;
            import org.rondo.linalg.*;
            import org.rondo.linalg.io.*;
            import org.rondo.linalg.solve.*;
            import org.rondo.opencl.*;
            import org.rondo.work.*;
            void main() { Rondo.run(team -> {
            BODY
            }); }
            """;

    @TempDir
    static Path classes;

    record Snippet(Path page, String name, String code) {
        @Override
        public String toString() {
            return name;
        }
    }

    private static List<Snippet> snippets() throws IOException {
        List<Snippet> snippets = new ArrayList<>();
        for (Path page : ManualTest.pages()) {
            int number = 0;
            for (MatchResult found : ManualTest.find(SNIPPET, page)) {
                String code = found.group(1);
                String numbered = page.getFileName().toString().replaceAll("\\W", "_") + ++number;
                String name = PUBLIC_CLASS
                        .matcher(code)
                        .results()
                        .map(match -> match.group(1))
                        .findFirst()
                        .orElse(numbered);
                snippets.add(
                        new Snippet(page, name, code.contains("void main(") ? code : WRAPPER.replace("BODY", code)));
            }
        }
        return snippets;
    }

    @BeforeAll
    static void compile() throws IOException {
        List<String> words = new ArrayList<>(
                List.of("-proc:none", "-d", classes.toString(), "-cp", System.getProperty("java.class.path")));
        assertThat(snippets()).hasSizeGreaterThan(30);
        for (Snippet snippet : snippets())
            words.add(Files.writeString(classes.resolve(snippet.name + ".java"), snippet.code)
                    .toString());
        var errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, words.toArray(String[]::new));
        assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();
    }

    private static Command job(String name, String backEnd, int ranks) {
        return Command.rondo("run", "--on", backEnd, "-n", ranks, "-XX:TieredStopAtLevel=1", "-cp", classes, name);
    }

    /** One that fails does so on purpose if its page shows the report. */
    @ParameterizedTest(name = "{0}")
    @MethodSource("snippets")
    @Extended
    void runsAsItsPageSays(Snippet snippet, @TempDir Path folder) throws IOException {
        assumeTrue(
                !snippet.code.contains("OpenCl.open")
                        || System.getenv("CI") != null
                        || !OpenCl.devices().isEmpty(),
                "There is no OpenCL device");
        if (snippet.code.contains("Rondo.mpi(")) Command.requireMpi();
        Files.writeString(folder.resolve("prices.csv"), "a;1,5;\nb;2,5;3\n");
        Files.writeString(
                folder.resolve("a.mtx"), "%%MatrixMarket matrix coordinate real general\n2 2 2\n1 1 4\n2 2 3\n");
        Command.Result result = job(snippet.name, snippet.code.contains("import mpi.") ? "processes" : "threads", 3)
                .with("a.mtx")
                .directory(folder)
                .run();
        if (result.status() != 0) {
            assertThat(Files.readString(snippet.page))
                    .as(result.err())
                    .contains(result.err().lines().findFirst().orElseThrow());
        }
        PROMISE.matcher(snippet.code)
                .results()
                .forEach(promise -> assertThat(result.lines()).contains(promise.group(1)));
    }

    @Test
    void theTutorialsRodDoesNotDependOnTheRanks() {
        String alone = job("tutorial_md3", "processes", 1).run().succeeded().out();
        assertThat(alone).startsWith("The middle is at 10.");
        assertThat(Command.rondo("run", "-n", 3, "--strict", "-cp", classes, "tutorial_md3")
                        .run()
                        .succeeded()
                        .out())
                .isEqualTo(alone);
    }
}
