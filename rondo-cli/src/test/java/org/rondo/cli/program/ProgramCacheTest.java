package org.rondo.cli.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.function.Supplier;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rondo.cli.install.Cache;

class ProgramCacheTest {
    @TempDir
    Path cache;

    @TempDir
    Path sources;

    @Test
    void compilesAgainOnlyWhenAFileThatItUsesChanges() throws Exception {
        Path main = write("App.java", supplierOf("parts.Sibling.VALUE"));
        write("parts/Sibling.java", "package parts; public class Sibling { public static final int VALUE = 1; }");
        write("Unused.java", "not Java");
        Program first = compile(main);
        assertThat(valueOf(first)).isEqualTo(1);

        write("Unused.java", "still not Java");
        assertThat(compile(main)).isEqualTo(first);

        write("parts/Sibling.java", "package parts; public class Sibling { public static final int VALUE = 2; }");
        assertThat(valueOf(compile(main))).isEqualTo(2);
        assertThat(valueOf(first)).as("the classes of a job that still runs").isEqualTo(1);
    }

    @Test
    void aNewSiblingThatHidesAnImportedClassIsSeen() throws Exception {
        Path main = write("App.java", supplierOf("Byte.SIZE"));
        assertThat(valueOf(compile(main))).isEqualTo(8);
        write("Byte.java", "class Byte { static final int SIZE = 9; }");
        assertThat(valueOf(compile(main))).isEqualTo(9);
    }

    @Test
    void aConstantOnTheClassPathIsNeverStale(@TempDir Path classes) throws Exception {
        Path main = write("app/App.java", supplierOf("lib.Limits.MOST"));
        for (int value = 1; value <= 2; value++) {
            Path library = write("Limits.java", "package lib; public interface Limits { int MOST = " + value + "; }");
            ToolProvider.getSystemJavaCompiler().run(null, null, null, "-d", classes.toString(), library.toString());
            assertThat(valueOf(compile(main, classes))).isEqualTo(value);
        }
    }

    @Test
    void findsTheMainClassAndTheRootOfItsPackages() throws Exception {
        write("a/Part.java", "package a; public class Part {}");
        Path main = write(
                "a/b/any-name.java", "package a.b; class Helper extends a.Part {} public class Top { void main() {} }");
        assertThat(compile(main).mainClass()).isEqualTo("a.b.Top");
        assertThat(compile(write("Compact.java", "class Inner {} void main() {}"))
                        .mainClass())
                .isEqualTo("Compact");
    }

    @Test
    void anErrorNamesItsLineAndLeavesNothing() throws IOException {
        Path main = write("Bad.java", "void main() {\n missing();\n}");
        assertThatThrownBy(() -> compile(main))
                .isInstanceOfSatisfying(
                        ProgramException.class, e -> assertThat(e.status()).isEqualTo(1))
                .hasMessageContaining("Bad.java:2");
        assertThat(cache).isEmptyDirectory();
        assertThatThrownBy(() -> compile(write("Empty.java", ""))).hasMessageContaining("declares no class");
    }

    @Test
    void lostClassesAreRebuiltAndOldOnesDeleted() throws Exception {
        Path main = write("App.java", supplierOf("5"));
        Cache.delete(compile(main).classPath().getFirst());
        Path old = Files.setLastModifiedTime(Files.createDirectory(cache.resolve("old")), FileTime.fromMillis(1000));
        assertThat(valueOf(compile(main))).isEqualTo(5);
        assertThat(old).doesNotExist();
    }

    private static String supplierOf(String expression) {
        return "public class App implements java.util.function.Supplier<Object> { public Object get() { return "
                + expression + "; } }";
    }

    /** Every version has the same date, so that only its contents can tell it apart. */
    private Path write(String name, String text) throws IOException {
        Path file = sources.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.setLastModifiedTime(Files.writeString(file, text), FileTime.fromMillis(1000));
    }

    private Program compile(Path main, Path... libraries) throws ProgramException, IOException {
        return new ProgramCache(cache).compiled(new SourceCompiler(main, List.of(libraries), List.of()));
    }

    private static Object valueOf(Program program) throws Exception {
        try (var loader = new URLClassLoader(
                new URL[] {program.classPath().getFirst().toUri().toURL()})) {
            return ((Supplier<?>) loader.loadClass(program.mainClass())
                            .getConstructor()
                            .newInstance())
                    .get();
        }
    }
}
