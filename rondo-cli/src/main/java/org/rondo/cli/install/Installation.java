package org.rondo.cli.install;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The JDK and the jars that this command runs on. */
public final class Installation {
    private Installation() {}

    public static String version() {
        return Objects.requireNonNullElse(Installation.class.getPackage().getImplementationVersion(), "unpackaged");
    }

    public static Path java() {
        return Path.of(System.getProperty("java.home"), "bin", "java");
    }

    /** The jars that a program sees. They leave out picocli, so that a program may bring its own version. */
    public static List<Path> libraries() {
        return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> Path.of(entry).toAbsolutePath())
                .filter(entry -> !entry.endsWith("picocli.jar"))
                .sorted()
                .toList();
    }

    /** A file that is installed beside the jars. */
    public static Path libraryFile(String name) {
        return libraries().getFirst().resolveSibling(name);
    }

    public static String joined(List<Path> classPath) {
        return String.join(
                File.pathSeparator, classPath.stream().map(Path::toString).toList());
    }
}
