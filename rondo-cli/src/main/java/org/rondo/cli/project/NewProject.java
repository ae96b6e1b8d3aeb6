package org.rondo.cli.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import org.rondo.cli.install.Installation;

/**
 * A Maven project with a program, a test and a cluster script. It takes Rondo's jars from this installation, so it needs no
 * repository, and is built against the very classes that the command runs it with.
 */
public final class NewProject {
    private static final Pattern NAME = Pattern.compile("[A-Za-z][A-Za-z0-9._-]*");
    private static final Pattern BLANK = Pattern.compile("@([A-Z_]+)@");

    private final Path folder;
    private final String name;
    private final String packageName;

    /** @throws IllegalArgumentException with advice, if the folder's name will not do, or it has files */
    public NewProject(Path folder) throws IOException {
        this.folder = folder;
        this.name = String.valueOf(folder.toAbsolutePath().normalize().getFileName());
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    "a project's name is a letter and then letters, digits, '-', '_' or '.', not '" + name + "'");
        }
        if (Files.exists(folder) && !isEmptyFolder(folder))
            throw new IllegalArgumentException(folder + " is there already. Name a new folder, or an empty one.");
        String word = name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
        this.packageName = "com.example." + (SourceVersion.isName(word) ? word : word + "_");
    }

    private static boolean isEmptyFolder(Path path) throws IOException {
        if (!Files.isDirectory(path)) return false;
        try (Stream<Path> files = Files.list(path)) {
            return files.findAny().isEmpty();
        }
    }

    public String name() {
        return name;
    }

    public void write() throws IOException {
        String home = Installation.home().toString();
        Map<String, String> values = Map.of(
                "NAME",
                name,
                "PACKAGE",
                packageName,
                "HOME_IN_XML",
                home.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"),
                "HOME_IN_SHELL",
                "'" + home.replace("'", "'\\''") + "'",
                "DEPENDENCIES",
                dependencies());
        String sources = packageName.replace('.', '/');
        write("pom.xml", "pom.xml", values);
        write("README.md", "README.md", values);
        write("gitignore", ".gitignore", values);
        write("App.java", "src/main/java/" + sources + "/App.java", values);
        write("AppTest.java", "src/test/java/" + sources + "/AppTest.java", values);
        Path script = write("cluster.sh", "cluster.sh", values);
        if (!script.toFile().setExecutable(true, false))
            System.err.println("rondo: run cluster.sh with sh, since it is not executable.");
    }

    private static String dependencies() {
        return Installation.jars()
                .map(jar -> dependency(String.valueOf(jar.getFileName()).replaceFirst("\\.jar$", "")))
                .collect(Collectors.joining())
                .strip();
    }

    private static String dependency(String jar) {
        return """
                <dependency>
                  <groupId>org.rondo.installed</groupId>
                  <artifactId>%1$s</artifactId>
                  <version>%2$s</version>
                  <scope>system</scope>
                  <systemPath>${rondo.home}/lib/%1$s.jar</systemPath>
                </dependency>
            """.formatted(jar, Installation.version());
    }

    private Path write(String template, String file, Map<String, String> values) throws IOException {
        try (InputStream in = requireNonNull(NewProject.class.getResourceAsStream(template + ".template"))) {
            String text = BLANK.matcher(new String(in.readAllBytes(), UTF_8))
                    .replaceAll(blank -> Matcher.quoteReplacement(requireNonNull(values.get(blank.group(1)))));
            Path target = folder.resolve(file);
            Files.createDirectories(target.toAbsolutePath().getParent());
            return Files.writeString(target, text, StandardOpenOption.CREATE_NEW);
        }
    }
}
