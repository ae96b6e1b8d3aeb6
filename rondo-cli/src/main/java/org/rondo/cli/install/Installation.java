package org.rondo.cli.install;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rondo.launch.Handover;

/** The JDK and the jars that this command runs on. */
public final class Installation {
    public static final String JIT_HINTS = "jit-hints";

    /** Set if a program has started this launcher. The class path is then that program's, and no installation is at hand. */
    private static final @Nullable String HANDOVER = System.getProperty(Handover.PROPERTY);

    private Installation() {}

    public static String version() {
        return Objects.requireNonNullElse(Installation.class.getPackage().getImplementationVersion(), "unpackaged");
    }

    public static Path java() {
        return Path.of(System.getProperty("java.home"), "bin", "java");
    }

    /** The jars that come before a program's own. They leave out picocli, so that a program may bring its own version. */
    public static List<Path> libraries() {
        if (HANDOVER != null) return classPath().toList();
        return jars().filter(jar -> !jar.endsWith("picocli.jar") && !isEjml(jar))
                .toList();
    }

    /** The jars that come after a program's own, so that one which brings its own EJML gets that. */
    public static List<Path> lateLibraries() {
        return jars().filter(Installation::isEjml).toList();
    }

    /** The folder with {@code bin} and {@code lib}. */
    public static Path home() {
        return libraryFile("..").normalize();
    }

    public static Stream<Path> jars() {
        return classPath().sorted();
    }

    private static Stream<Path> classPath() {
        return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> Path.of(entry).toAbsolutePath());
    }

    private static boolean isEjml(Path jar) {
        return String.valueOf(jar.getFileName()).startsWith("ejml-");
    }

    /** A file that is installed beside the jars. */
    public static Path libraryFile(String name) {
        return HANDOVER != null
                ? Path.of(HANDOVER, name)
                : libraries().getFirst().resolveSibling(name);
    }

    public static String joined(List<Path> classPath) {
        return String.join(
                File.pathSeparator, classPath.stream().map(Path::toString).toList());
    }
}
