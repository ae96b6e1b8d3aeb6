package org.rondo.tests.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rondo.tests.Command;
import org.rondo.tests.Extended;

class ArchivesTest {
    private static final List<String> FILES = List.of("launcher.jsa", "rank.jsa", "rank.aot");
    private static final String SHARED = "org.rondo.Rondo source: shared objects file";

    @TempDir
    Path folder;

    private Command hello() {
        return Command.rondo("run", "-n", 1, "-Xlog:class+load", "examples/Hello.java");
    }

    @Test
    void ranksStartFromAnArchiveUnlessThatIsTurnedOff() {
        assertThat(hello().run().succeeded().out()).contains(SHARED);
        assertThat(hello().environment("RONDO_ARCHIVES", "off")
                        .run()
                        .succeeded()
                        .out())
                .contains("Hello")
                .doesNotContain(SHARED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"threads", "processes"})
    void aProgramMayUseTheVectorApiItself(String backEnd) throws IOException {
        Path source = Files.writeString(folder.resolve("Lanes.java"), """
                import jdk.incubator.vector.*;

                void main() {
                    IntVector twos = IntVector.broadcast(IntVector.SPECIES_128, 2);
                    org.rondo.Rondo.run(_ -> IO.println(twos.reduceLanes(VectorOperators.ADD)));
                }
                """);
        Command job = Command.rondo("run", "-n", 1, "--on", backEnd, "-Xlog:class+load", source);
        assertThat(job.run().succeeded().lines()).contains("8").anyMatch(line -> line.contains(SHARED));
    }

    @Test
    void archivesThatAreNoneCostOnlyTime() throws IOException {
        Path copy = copyOfArchives();
        for (String name : FILES) Files.writeString(copy.resolve(name), "damaged".repeat(1000));
        Files.createFile(copy.resolve("owner"));
        assertThat(hello().environment("RONDO_CACHE", folder).run().succeeded().out())
                .contains("Hello from rank 0");
    }

    @Test
    @Extended
    void archivesThatWereWrittenToAreMadeAgainBehindTheJob() throws IOException {
        Path copy = copyOfArchives();
        Files.setLastModifiedTime(
                Files.createFile(copy.resolve("owner")),
                FileTime.from(Instant.now().minusSeconds(1)));
        for (String name : FILES) {
            try (RandomAccessFile file = new RandomAccessFile(copy.resolve(name).toFile(), "rw")) {
                file.seek(100_000);
                file.write(new byte[(int) file.length() / 2]);
            }
        }
        assertThat(hello().environment("RONDO_CACHE", folder).run().succeeded().out())
                .contains("Hello from rank 0");
        // This takes the same lock, so nothing is left running in the folder.
        Command.rondo("prepare").environment("RONDO_CACHE", folder).run().succeeded();
        assertThat(hello().environment("RONDO_CACHE", folder).run().succeeded().out())
                .contains(SHARED);
    }

    @Test
    void preparingACacheThatCannotBeWrittenSaysSo() throws IOException {
        Command prepare = Command.rondo("prepare").environment("RONDO_CACHE", Files.createFile(folder.resolve("file")));
        assertThat(prepare.run().exited(1).err()).contains("Set RONDO_CACHE").hasLineCount(1);
    }

    private Path copyOfArchives() throws IOException {
        Command.rondo("prepare").run().succeeded();
        try (Stream<Path> builds = Files.list(Command.ROOT.resolve("tests/target/cache/archives"))) {
            Path build = builds.filter(path -> Files.exists(path.resolve("owner")))
                    .findFirst()
                    .orElseThrow();
            Path copy = Files.createDirectories(folder.resolve("archives").resolve(build.getFileName()));
            for (String name : FILES) Files.copy(build.resolve(name), copy.resolve(name));
            return copy;
        }
    }
}
