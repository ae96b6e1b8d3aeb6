package org.rondo.benchmarks.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.rondo.benchmarks.Commands;
import org.rondo.benchmarks.Figure;

/** The program behind {@code benchmarks/run}. */
public final class Suite {
    private static final Path PAGE = Path.of("docs/performance.md");
    private static final List<String> NAMES =
            Subject.ALL.stream().map(Subject::name).toList();

    private Suite() {}

    public static void main(String[] args) throws IOException {
        List<String> chosen = new ArrayList<>(List.of(args));
        boolean publish = chosen.remove("--publish");
        if (chosen.remove("all") || chosen.isEmpty()) {
            chosen.addAll(NAMES.stream()
                    .filter(name -> chosen.stream().noneMatch(choice -> isFor(choice, name)))
                    .toList());
        }
        if (chosen.stream().anyMatch(choice -> subjectOf(choice).isEmpty())) {
            System.err.println("Usage: benchmarks/run [--publish] [SUBJECT[=ARG,...]]... [all]\nSubjects: "
                    + String.join(" ", NAMES));
            System.exit(2);
        }
        Path charts = Files.createDirectories(Path.of(publish ? "docs/charts" : "benchmarks/target/charts"));
        for (String choice : chosen) {
            Subject subject = subjectOf(choice).orElseThrow();
            System.out.println("\n" + subject.name() + "\n");
            String[] arguments = choice.contains("=") ? choice.split("=", 2)[1].split(",", -1) : new String[0];
            Results results = measure(subject, arguments);
            System.out.print(results.markdown());
            if (!subject.chartTitle().isEmpty()) {
                Files.writeString(charts.resolve(subject.name() + ".svg"), Chart.draw(subject.chartTitle(), results));
            }
            if (publish) replaceTable(subject, results.markdown());
        }
    }

    private static boolean isFor(String choice, String name) {
        return (choice + "=").startsWith(name + "=");
    }

    private static Optional<Subject> subjectOf(String choice) {
        return Subject.ALL.stream()
                .filter(subject -> isFor(choice, subject.name()))
                .findFirst();
    }

    /** Each subject has a JVM of its own, so that none inherits another's compiled code. */
    private static Results measure(Subject subject, String[] arguments) {
        List<String> java = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-modules=jdk.incubator.vector",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                "org.rondo.benchmarks." + subject.main());
        Stream<String> outputs = Stream.generate(() -> Commands.outputOf(Commands.join(java, (Object[]) arguments)))
                .limit(subject.runs());
        return new Results(outputs.flatMap(String::lines).map(Figure::parse).toList(), subject.hasModes());
    }

    private static void replaceTable(Subject subject, String table) throws IOException {
        String page = Files.readString(PAGE);
        String mark = "<!-- " + subject.name() + " -->\n";
        int start = page.indexOf(mark);
        int end = page.indexOf("<!-- end -->", start);
        if (start < 0 || end < 0) throw new IllegalStateException(PAGE + " has no place marked " + mark);
        Files.writeString(PAGE, page.substring(0, start) + mark + "\n" + table + "\n" + page.substring(end));
    }
}
