package org.rondo.tests.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.rondo.tests.Command;

class ManualTest {
    private static final Pattern LINK = Pattern.compile("\\]\\(([^):#]*)(?:#([^)]*))?\\)");
    private static final Pattern PICTURED_LAYER = Pattern.compile("(?m)^│(.*)│");
    private static final Pattern QUOTED = Pattern.compile("\"(.*)\"");

    static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(Command.ROOT.resolve("docs"))) {
            return Stream.concat(docs, Stream.of(Command.ROOT.resolve("README.md")))
                    .filter(page -> page.toString().endsWith(".md"))
                    .toList();
        }
    }

    static List<MatchResult> find(Pattern pattern, Path page) throws IOException {
        return pattern.matcher(Files.readString(page)).results().toList();
    }

    @Test
    void thePictureShowsTheLayersThatAreEnforced() throws IOException {
        String test =
                Files.readString(Command.ROOT.resolve("rondo-core/src/test/java/org/rondo/ArchitectureTest.java"));
        String layers = test.substring(test.indexOf("LAYERS = "), test.indexOf(");", test.indexOf("LAYERS = ")));
        assertThat(find(PICTURED_LAYER, Command.ROOT.resolve("docs/architecture.md")))
                .extracting(row -> row.group(1).replaceAll("[│ ]+", " ").strip().replace("org.rondo", ""))
                .hasSizeGreaterThan(10)
                .isEqualTo(QUOTED.matcher(layers)
                        .results()
                        .map(layer -> layer.group(1))
                        .toList());
    }

    @Test
    void aDependencyNamesTheVersionThatIsBuilt() throws IOException {
        Pattern version = Pattern.compile("<version>(.*)</version>");
        String built = find(version, Command.ROOT.resolve("pom.xml")).getFirst().group(1);
        assertThat(find(version, Command.ROOT.resolve("docs/projects.md")))
                .extracting(named -> named.group(1))
                .containsOnly(built);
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
