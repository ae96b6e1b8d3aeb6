package org.rondo.tests.compat;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.rondo.tests.Command;

/** The classes of the jar, and those of MPJ Express's. */
final class CompatJar {
    private static final Path JAR =
            Command.RONDO.resolveSibling("../lib/rondo-compat.jar").normalize();
    private static final Path MPJ = Path.of("/usr/share/java/mpj.jar");

    private CompatJar() {}

    static List<String> classNames() throws IOException {
        try (ZipFile jar = new ZipFile(JAR.toFile())) {
            return jar.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.endsWith(".class") && !name.contains("-"))
                    .map(name -> name.replace('/', '.').replace(".class", ""))
                    .toList();
        }
    }

    /** Those that a wildcard imports. */
    static List<Class<?>> publicClasses() throws IOException, ClassNotFoundException {
        List<Class<?>> types = new ArrayList<>();
        for (String name : classNames()) {
            if (!name.contains("$") && Modifier.isPublic(load(name).getModifiers())) types.add(load(name));
        }
        return types;
    }

    static Class<?> load(String name) throws ClassNotFoundException {
        return Class.forName(name, false, CompatJar.class.getClassLoader());
    }

    static Optional<ClassModel> inMpjExpress(String name) throws IOException {
        assumeTrue(Files.exists(MPJ) || System.getenv("CI") != null, "Debian's libmpj-java is not installed");
        try (ZipFile jar = new ZipFile(MPJ.toFile())) {
            ZipEntry entry = jar.getEntry(name.replace('.', '/') + ".class");
            return entry == null
                    ? Optional.empty()
                    : Optional.of(ClassFile.of().parse(jar.getInputStream(entry).readAllBytes()));
        }
    }
}
