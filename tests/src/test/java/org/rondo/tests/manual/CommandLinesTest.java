package org.rondo.tests.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.rondo.tests.Command;
import org.rondo.tests.Extended;

/** Runs the command lines of the manual. Its job scripts and builds are run by the checks in {@code .ci}. */
@Extended
class CommandLinesTest {
    private static final Pattern SHELL_BLOCK = Pattern.compile("(?ms)^```sh\\n(?!#!|rondo new)(.*?)^```");
    private static final Pattern COMMAND = Pattern.compile("(?m)^((?:rondo|mpirun) .*?) *(?:#.*)?$");
    private static final Pattern SYNOPSIS = Pattern.compile("\\[|NAME");
    private static final Path JAVA_BIN = Path.of(System.getProperty("java.home"), "bin");

    @TempDir
    static Path folder;

    static List<String> lines() throws IOException {
        List<String> lines = new ArrayList<>();
        for (Path page : ManualTest.pages()) {
            for (MatchResult block : ManualTest.find(SHELL_BLOCK, page)) {
                COMMAND.matcher(block.group(1))
                        .results()
                        .flatMap(line -> Pattern.compile(", ").splitAsStream(line.group(1)))
                        .filter(SYNOPSIS.asPredicate().negate())
                        .forEach(lines::add);
            }
        }
        assertThat(lines).hasSizeGreaterThan(12);
        return lines;
    }

    @BeforeAll
    static void makeTheFilesThatTheyName() throws IOException {
        // The other tests have the archives too.
        Command.rondo("prepare").run().succeeded();
        Path examples = Files.createSymbolicLink(folder.resolve("examples"), Command.ROOT.resolve("examples"));
        for (String program : List.of("Uneven.java", "Rod.java"))
            Files.copy(examples.resolve("Hello.java"), folder.resolve(program));
        Files.writeString(folder.resolve("hosts.txt"), "localhost:2\n");
        Files.writeString(
                folder.resolve("A.mtx"), "%%MatrixMarket matrix coordinate real general\n2 2 2\n1 1 4\n2 2 3\n");
        Files.writeString(folder.resolve("b.csv"), "1\n2\n");
        Files.writeString(folder.resolve("App.java"), """
                package com.acme;
                class App {
                    void main() { org.rondo.Rondo.run(team -> IO.println(team.rank() + " of " + team.size())); }
                }
                """);
        shell("ln -s \"$LIB\"/rondo-core-*.jar . && javac -cp \"$LIB/*\" -d app App.java && jar cf app.jar -C app .")
                .environment("LIB", Command.RONDO.resolveSibling("../lib"))
                .run()
                .succeeded();
    }

    private static Command shell(String line) {
        return Command.of("bash", "-c", line)
                .directory(folder)
                .environment("PATH", Command.RONDO.getParent() + ":" + JAVA_BIN + ":" + System.getenv("PATH"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("lines")
    void succeeds(String line) {
        if (line.contains("mpi")) Command.requireMpi();
        Command command =
                shell(line.replaceAll("--hosts \\S+", "--hosts localhost:2").replace("-n 64", "-n 2"));
        if (line.startsWith("mpirun")) {
            command.environment("OMPI_ALLOW_RUN_AS_ROOT", 1)
                    .environment("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", 1)
                    .environment("OMPI_MCA_rmaps_base_oversubscribe", 1);
        }
        String out = command.run().exited(0).out();
        if (!line.equals("rondo prepare")) assertThat(out).isNotEmpty();
    }
}
