package org.rondo.tests.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rondo.tests.Command;

class ManualTest {
    private static final Pattern SNIPPET = Pattern.compile("(?ms)^```java\\n(.*?)^```");
    private static final Pattern LINK = Pattern.compile("\\]\\(([^):#]*)(?:#([^)]*))?\\)");
    private static final Pattern PUBLIC_CLASS = Pattern.compile("(?m)^public (?:final )?class (\\w+)");

    /** A snippet that is not a whole program is the body of a rank. */
    private static final String WRAPPER = """
            import module java.base;
            import org.rondo.*;
            import org.rondo.mesh.*;
            import org.rondo.linalg.*;
            import org.rondo.linalg.io.*;
            import org.rondo.opencl.*;
            import org.rondo.work.*;
            void main() { Rondo.run(team -> {
            BODY
            }); }
            """;

    private static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(Command.ROOT.resolve("docs"))) {
            return Stream.concat(docs, Stream.of(Command.ROOT.resolve("README.md")))
                    .filter(page -> page.toString().endsWith(".md"))
                    .toList();
        }
    }

    private static List<MatchResult> find(Pattern pattern, Path page) throws IOException {
        return pattern.matcher(Files.readString(page)).results().toList();
    }

    @Test
    void snippetsCompile(@TempDir Path folder) throws IOException {
        List<String> sources = new ArrayList<>();
        for (Path page : pages()) {
            for (MatchResult snippet : find(SNIPPET, page)) {
                String code = snippet.group(1);
                String numbered = page.getFileName().toString().replaceAll("\\W", "_") + sources.size();
                String name = PUBLIC_CLASS
                        .matcher(code)
                        .results()
                        .map(match -> match.group(1))
                        .findFirst()
                        .orElse(numbered);
                String program = code.contains("void main(") ? code : WRAPPER.replace("BODY", code);
                sources.add(Files.writeString(folder.resolve(name + ".java"), program)
                        .toString());
            }
        }
        assertThat(sources).hasSizeGreaterThan(10);
        sources.addAll(0, List.of("-proc:none", "-d", folder.toString(), "-cp", System.getProperty("java.class.path")));
        var errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, sources.toArray(String[]::new));
        assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();
    }

    @Test
    void theTutorialsRodDoesNotDependOnTheRanks(@TempDir Path folder) throws IOException {
        String rod =
                find(SNIPPET, Command.ROOT.resolve("docs/tutorial.md")).get(2).group(1);
        Path source = Files.writeString(folder.resolve("Rod.java"), rod);
        String alone = Command.rondo("run", "-n", 1, source).run().succeeded().out();
        assertThat(alone).startsWith("The middle is at 10.");
        assertThat(Command.rondo("run", "-n", 3, "--strict", source)
                        .run()
                        .succeeded()
                        .out())
                .isEqualTo(alone);
    }

    @Test
    void linksLeadSomewhere() throws IOException {
        List<String> broken = new ArrayList<>();
        int links = 0;
        for (Path page : pages()) {
            String prose = Files.readString(page).replaceAll("(?ms)^```.*?^```", "");
            for (MatchResult link : LINK.matcher(prose).results().toList()) {
                links++;
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                if (!Files.exists(target)
                        || (link.group(2) != null && !anchors(target).contains(link.group(2)))) {
                    broken.add(page.getFileName() + ": " + link.group());
                }
            }
        }
        assertThat(links).isPositive();
        assertThat(broken).isEmpty();
    }

    private static List<String> anchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .strip()
                        .replace(' ', '-'))
                .toList();
    }
}
