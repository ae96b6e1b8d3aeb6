package org.rondo.launch;

import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.stream.Collectors;

/** Where another JVM finds the classes that some code of this one sees, and the launcher's. */
final class OwnClassPath {
    private static final String LAUNCHER = ChildJob.LAUNCHER.replace('.', '/') + ".class";

    private final SequencedSet<Path> entries = new LinkedHashSet<>();

    private OwnClassPath() {}

    /** @throws IllegalStateException if the launcher is not among them */
    static String of(Class<?> code) throws IOException {
        OwnClassPath path = new OwnClassPath();
        // A loader asks its parent first.
        List<ClassLoader> loaders = new ArrayList<>();
        for (ClassLoader loader = code.getClassLoader(); loader != null; loader = loader.getParent())
            loaders.addFirst(loader);
        if (loaders.contains(ClassLoader.getSystemClassLoader())) path.entries.addAll(split("java.class.path"));
        for (ClassLoader loader : loaders) {
            if (loader instanceof URLClassLoader listed)
                List.of(listed.getURLs()).forEach(path::add);
        }
        path.entries.addAll(split("java.class.path"));
        for (Path entry : split("jdk.module.path")) {
            ModuleFinder.of(entry)
                    .findAll()
                    .forEach(module -> module.location().map(Path::of).ifPresent(path.entries::add));
        }
        // The tests of a module are patched into it, and on neither path.
        CodeSource source = code.getProtectionDomain().getCodeSource();
        if (source != null && source.getLocation() != null) path.add(source.getLocation());
        path.entries.removeIf(entry -> !Files.exists(entry) || entry.toString().endsWith(".java"));
        path.addLauncher();
        return path.entries.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }

    private static List<Path> split(String property) {
        String value = System.getProperty(property, "");
        List<Path> paths = new ArrayList<>();
        if (value.isEmpty()) return paths;
        for (String entry : value.split(File.pathSeparator, -1))
            paths.add(Path.of(entry).toAbsolutePath());
        return paths;
    }

    private void add(URL location) {
        try {
            if (location.getProtocol().equals("file")) entries.add(Path.of(location.toURI()));
        } catch (URISyntaxException unescaped) {
            entries.add(Path.of(location.getPath()));
        }
    }

    /** The command keeps the launcher's parser off a program's class path, but it lies beside the launcher. */
    private void addLauncher() throws IOException {
        List<URL> urls = new ArrayList<>();
        for (Path entry : List.copyOf(entries)) {
            urls.add(entry.toUri().toURL());
            if (entry.endsWith("rondo-cli.jar")) entries.add(entry.resolveSibling("picocli.jar"));
        }
        try (URLClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new), null)) {
            if (loader.findResource(LAUNCHER) != null) return;
        }
        throw new IllegalStateException(
                "A job of processes or on MPI needs Rondo's launcher. Add org.rondo:rondo-cli to the"
                        + " project's dependencies, or all jars of Rondo's lib folder to the class path.");
    }
}
