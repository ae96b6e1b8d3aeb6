package org.rondo.tests.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rondo.tests.Command;
import org.rondo.tests.Extended;

/** What {@code rondo run} accepts as a program, and what reaches it. */
class ProgramsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"processes", "threads"})
    void helloPrintsItsLinesAndNothingElse(String backEnd) {
        assertThat(Command.rondo("run", "-n", 3, "--on", backEnd, "examples/Hello.java")
                        .run()
                        .succeeded()
                        .lines())
                .containsExactlyInAnyOrder(
                        "Hello from rank 0 of 3",
                        "Hello from rank 1 of 3",
                        "Hello from rank 2 of 3",
                        "The ranks add up to 3");
    }

    @ParameterizedTest
    @CsvSource({"processes, 64", "threads, 256"})
    @Extended
    void manyRanksRunOnFewCores(String backEnd, int ranks) {
        assertThat(Command.rondo("run", "-n", ranks, "--on", backEnd, "examples/Hello.java")
                        .run()
                        .succeeded()
                        .lines())
                .hasSize(ranks + 1)
                .contains("The ranks add up to " + ranks * (ranks - 1) / 2);
    }

    @Test
    void aSourceFileSeesItsSiblingsAndPreviewFeaturesWithoutACache() throws IOException {
        Path sources = Files.createDirectory(folder.resolve("my sources"));
        Path temporary = Files.createDirectory(folder.resolve("tmp"));
        Files.writeString(sources.resolve("Word.java"), "record Word(String text) {}");
        Path main = Files.writeString(
                sources.resolve("App.java"),
                "void main() { int n = 7; IO.println(new Word(\"is\") + \" \" + (n instanceof byte)); }");
        Command.Result result = Command.rondo("run", "-n", 1, "-J--enable-preview", "App.java")
                .directory(sources)
                .environment("RONDO_CACHE", main.resolve("cannot be made"))
                .environment("JDK_JAVA_OPTIONS", "-Djava.io.tmpdir=" + temporary)
                .run();
        assertThat(result.exited(0).lines()).containsExactly("Word[text=is] true");
        assertThat(result.err().lines()).allMatch(line -> line.contains("Picked up"));
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void aCompileErrorIsPrintedOnce() throws IOException {
        Path main = Files.writeString(folder.resolve("Bad.java"), "void main() {\n    missing();\n}");
        assertThat(Command.rondo("run", "-n", 4, main).run().exited(1).err()).containsOnlyOnce("Bad.java:2: error");
    }

    @Test
    void aJarRunsOncePerProcess() {
        Path jar = folder.resolve("echo.jar");
        Path classes = Command.ROOT.resolve("tests/target/test-classes");
        String entry = Echo.class.getName().replace('.', '/') + ".class";
        ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(
                        System.out,
                        System.err,
                        "cfe",
                        jar.toString(),
                        Echo.class.getName(),
                        "-C",
                        classes.toString(),
                        entry);
        assertThat(Command.rondo("run", "-n", 2, "--mpj-args", jar, "x")
                        .run()
                        .succeeded()
                        .lines())
                .containsExactlyInAnyOrder("0|2|rondo|x", "1|2|rondo|x");
    }

    @Test
    void argumentsArriveAsTypedEvenInTheCLocale() {
        String script = "LC_ALL=C \"$@\" -- 'a b' '' '\"q\"' \\' -n --help @pom.xml '*' '${HOME}' $'\\xc3\\xa9' --";
        assertThat(Command.job("threads", 2, Echo.class)
                        .inShell(script)
                        .run()
                        .succeeded()
                        .lines())
                .containsExactly("--|a b||\"q\"|'|-n|--help|@pom.xml|*|${HOME}|é|--");
    }

    @Test
    void theUsersJvmOptionsWin() {
        List<String> lines = Command.job(
                        "processes", 1, Jvm.class, "-Xmx64m", "-XX:+UseG1GC", "-Dkey=a=b c", "-ea", "--strict")
                .run()
                .succeeded()
                .lines();
        assertThat(lines)
                .contains("heap 67108864", "key a=b c", "assertions true", "strict true")
                .anyMatch(line -> line.contains("G1"));
    }

    @Test
    void optionsInTheEnvironmentWinToo() {
        Command.Result result = Command.job("threads", 1, Jvm.class)
                .environment("JAVA_TOOL_OPTIONS", "-Xmx64m -XX:+UseG1GC -XX:+UseCompactObjectHeaders")
                .run();
        assertThat(result.exited(0).lines())
                .hasSize(5)
                .contains("heap 67108864")
                .anyMatch(line -> line.contains("G1"));
        assertThat(result.err().lines())
                .as("no word of archives that do not fit")
                .allMatch(line -> line.contains("Picked up"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run                                         | PROGRAM
            run -n 0 examples/Hello.java                | at least 1
            run -n 1000000 examples/Hello.java          | 1000000
            run -n 1000000 --on threads examples/Hello.java | 1000000
            run --on gpu examples/Hello.java            | gpu
            run --timeout soon examples/Hello.java      | 30s
            run -n 2 --debug 2 examples/Hello.java      | from 0 to 1
            run --trace no/such/run.json examples/Hello.java | Cannot write the trace
            run --output-dir pom.xml examples/Hello.java | is a file
            run --stric examples/Hello.java             | --strict
            run Missing.java                            | no file Missing.java
            run com.acme.Missing                        | no class com.acme.Missing
            rnu                                         | rnu
            """)
    void aUsageErrorNamesItsCause(String arguments, String cause) {
        Command.Result result =
                Command.rondo((Object[]) arguments.split(" ", -1)).run().exited(2);
        assertThat(result.err()).startsWith("rondo: ").contains(cause).doesNotContain("\tat ");
        assertThat(result.out()).isEmpty();
    }

    static final class Echo {
        public static void main(String[] args) {
            IO.println(String.join("|", args));
        }
    }

    static final class Jvm {
        void main() {
            IO.println("heap " + Runtime.getRuntime().maxMemory());
            IO.println("key " + System.getProperty("key"));
            IO.println("strict " + System.getProperty("rondo.strict"));
            IO.println("assertions " + Jvm.class.desiredAssertionStatus());
            IO.println(ManagementFactory.getGarbageCollectorMXBeans().getFirst().getName());
        }
    }
}
