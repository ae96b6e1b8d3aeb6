package org.rondo.benchmarks.messages;

import static org.rondo.benchmarks.Commands.join;
import static org.rondo.benchmarks.Commands.outputOf;
import static org.rondo.benchmarks.Commands.rondo;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.rondo.benchmarks.Commands;

/** One source file on two of Rondo's processes, and in the multicore mode of Debian's MPJ Express. */
public final class MpjComparison {
    private static final String PROGRAM = "benchmarks/programs/MpjBench.java";
    private static final Path INSTALLED = Path.of("/usr/share/mpj");
    private static final Path JDK = Path.of(System.getProperty("java.home"), "bin");

    private MpjComparison() {}

    public static void main(String[] args) throws IOException {
        Path home = copyOfMpj();
        outputOf(join(
                List.of(), JDK.resolve("javac"), "-nowarn", "-cp", home.resolve("lib/mpj.jar"), "-d", home, PROGRAM));
        List<String> mpj = join(
                List.of(),
                JDK.resolve("java"),
                "-jar",
                home.resolve("lib/starter.jar"),
                "-np",
                2,
                "-wdir",
                home,
                "-cp",
                home,
                "MpjBench");
        // Its starter runs the java on PATH.
        Map<String, String> environment =
                Map.of("MPJ_HOME", home.toString(), "PATH", JDK + ":" + System.getenv("PATH"));

        for (int round = 0; round < Round.COUNT; round++) {
            Round.of(outputOf(join(rondo(2, "processes"), PROGRAM)))
                    .printBeside(Round.of(outputOf(mpj, environment)), "package mpi", "MPJ Express");
        }
    }

    /** Debian's package lacks the log4j that MPJ Express looks for beside its jars. */
    private static Path copyOfMpj() throws IOException {
        Path home = Commands.scratch().resolve("mpj");
        for (String folder : List.of("lib", "conf")) {
            Path copy = Files.createDirectories(home.resolve(folder));
            try (Stream<Path> files = Files.list(INSTALLED.resolve(folder))) {
                for (Path file : files.toList())
                    Files.copy(file, copy.resolve(file.getFileName()), StandardCopyOption.REPLACE_EXISTING);
            }
        }
        Files.copy(
                Path.of("/usr/share/java/log4j-1.2.jar"),
                home.resolve("lib/log4j-1.2.jar"),
                StandardCopyOption.REPLACE_EXISTING);
        return home;
    }
}
