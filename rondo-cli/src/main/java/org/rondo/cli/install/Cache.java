package org.rondo.cli.install;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** The user's cache folder, which the start script names. Anything in it may be deleted between jobs. */
public final class Cache {
    private Cache() {}

    /** One section of the cache, made for its owner alone if it is missing; empty if it cannot be written. */
    public static Optional<Path> section(String name) {
        String root = System.getProperty("rondo.cache");
        if (root == null) return Optional.empty();
        try {
            Path folder = Path.of(root, name).toAbsolutePath();
            Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            return Optional.of(folder).filter(Files::isWritable);
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    /** Deletes a file or a folder with its contents, as far as it can. */
    public static void delete(Path tree) {
        try (Stream<Path> files = Files.walk(tree)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) Files.deleteIfExists(file);
        } catch (IOException | UncheckedIOException _) {
            // Another launcher is deleting it too, or a later one will.
        }
    }
}
