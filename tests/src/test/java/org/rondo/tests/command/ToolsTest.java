package org.rondo.tests.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rondo.tests.Command;

/** The start script, and the commands other than {@code run}. */
class ToolsTest {
    @TempDir
    Path folder;

    @Test
    void theVersionIsShownThroughALink() throws IOException {
        Path link = Files.createSymbolicLink(
                folder.resolve("a link"), folder.toRealPath().relativize(Command.RONDO.toRealPath()));
        assertThat(Command.of(link, "--version").run().succeeded().out()).matches("rondo \\d\\S+ on Java \\d\\S+\n");
        Files.delete(link);
    }

    @Test
    void anOldJdkIsRefusedWithAdvice() throws IOException {
        Files.writeString(folder.resolve("release"), "JAVA_VERSION=\"17.0.2\"\n");
        script("bin/java", "exit 99");
        script("bin/javac", "exit 99");
        assertThat(Command.rondo("--version")
                        .environment("RONDO_JAVA_HOME", folder)
                        .run()
                        .exited(1)
                        .err())
                .contains("not a JDK 25", "adoptium.net");
        Command.rondo("--version")
                .environment("JAVA_HOME", folder)
                .environment("RONDO_JAVA_HOME", "")
                .environment("PATH", System.getProperty("java.home") + "/bin:" + System.getenv("PATH"))
                .run()
                .succeeded();
    }

    @Test
    void theManualHasEveryOptionOfTheHelp() throws IOException {
        String help = Command.rondo("run", "--help").run().succeeded().out();
        List<String> options = Pattern.compile("--[a-z][-a-z]+")
                .matcher(help)
                .results()
                .map(MatchResult::group)
                .toList();
        assertThat(help).contains("Examples:");
        assertThat(Files.readString(Command.ROOT.resolve("docs/command.md")))
                .contains(options)
                .contains("--strict");
    }

    @Test
    void bashCompletesAnOption() {
        String script = "source <(\"$@\"); COMP_WORDS=(rondo run --tag); COMP_LINE='rondo run --tag'; COMP_CWORD=2; "
                + "_complete_rondo; echo \"${COMPREPLY[@]}\"";
        assertThat(Command.rondo("completion").inShell(script).run().exited(0).lines())
                .containsExactly("--tag-output");
    }

    @Test
    void theDoctorNamesWhatItFindsAndTheFixForWhatIsMissing() throws IOException {
        Path launcher = script("bin/mpiexec", "echo 'mpiexec (Open MPI) 9.8.7'");
        Path library = script("lib/libmpi.so.40", "");
        String report = Command.rondo("doctor")
                .environment("PATH", launcher.getParent() + ":" + System.getenv("PATH"))
                .environment("OCL_ICD_VENDORS", Files.createDirectory(folder.resolve("no drivers")))
                .environment("RONDO_CACHE", library.resolve("cache"))
                .run()
                .succeeded()
                .out();
        assertThat(report)
                .contains(launcher + " (Open MPI 9.8.7)", library.toString(), "Set RONDO_CACHE")
                .containsPattern("Cores +" + Runtime.getRuntime().availableProcessors() + " usable")
                .containsPattern("Vectors +\\d+ bits")
                .containsPattern("Shared memory +works")
                .containsPattern("OpenCL +no device.*\n +Fix: +\\S");
    }

    @Test
    void benchGivesAllItsFigures() {
        assertThat(Command.rondo("bench", "-n", 3, "--on", "threads", "--time", "1ms")
                        .run()
                        .succeeded()
                        .out())
                .contains("ranks 0 and 2")
                .containsPattern("latency, 8 B +[\\d.]+ µs")
                .containsPattern("bandwidth, 1024 KiB, allocated +[\\d.]+ GB/s")
                .containsPattern("in all +[\\d.]+ GFLOP/s");
    }

    private Path script(String name, String body) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, "#!/bin/sh\n" + body + "\n");
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }
}
