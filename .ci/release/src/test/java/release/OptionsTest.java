package release;

import static org.assertj.core.api.Assertions.assertThat;
import static release.Build.CANDIDATE;
import static release.Build.RELEASE;

import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The release's own parser says which commands, options and values there were, and the candidate's must agree. */
class OptionsTest {
    /** Tried on every option, besides the values that it lists. Those that the release refuses do not count. */
    private static final List<String> VALUES = List.of(
            "0", "1", "1000000", "500ms", "1.5s", "10m", "2h", "a:4,b", "lib/*", "a=b c", "--help", "run", "true",
            "false");

    private static final List<List<String>> OPERANDS =
            List.of(List.of(), List.of("App"), List.of("App", "-n", "--help", "@file", "--"));

    private final List<String> losses = new ArrayList<>();
    private int acceptedLines;

    @Test
    void everyCommandOptionAndValueIsKept() throws Exception {
        compare("rondo", parserOf(RELEASE), parserOf(CANDIDATE));
        assertThat(acceptedLines).as("lines that the release accepted").isGreaterThan(100);
        assertThat(losses).as("losses of the command").isEmpty();
    }

    private static CommandLine parserOf(Build build) throws IOException, ReflectiveOperationException {
        List<URL> jars = new ArrayList<>();
        for (Path jar : build.jars()) jars.add(jar.toUri().toURL());
        ClassLoader loader = new URLClassLoader(jars.toArray(URL[]::new), CommandLine.class.getClassLoader());
        Method factory = loader.loadClass("org.rondo.cli.Main").getDeclaredMethod("commandLine");
        factory.setAccessible(true);
        return (CommandLine) factory.invoke(null);
    }

    private void compare(String command, CommandLine released, CommandLine current) {
        compareLines(command, released, current, OPERANDS);
        for (OptionSpec option : released.getCommandSpec().options()) {
            for (String name : option.names()) {
                OptionSpec kept = current.getCommandSpec().optionsMap().get(name);
                String title = command + " " + name;
                if (kept == null) losses.add(title + " is gone");
                else if (!kept.arity().equals(option.arity()))
                    losses.add(title + " has arity " + kept.arity() + ", not " + option.arity());
                else if (differs(option, option.initialValue(), kept, kept.initialValue()))
                    losses.add(title + " defaults to " + kept.initialValue() + ", not " + option.initialValue());
                else compareLines(command, released, current, linesWith(name, option));
            }
        }
        released.getSubcommands().forEach((name, subcommand) -> {
            CommandLine kept = current.getSubcommands().get(name);
            if (kept == null) losses.add(command + " " + name + " is gone");
            else compare(command + " " + name, subcommand, kept);
        });
    }

    private static List<List<String>> linesWith(String name, OptionSpec option) {
        List<String> values = new ArrayList<>(VALUES);
        if (option.completionCandidates() != null) {
            for (String value : option.completionCandidates()) {
                String upper = value.toUpperCase(Locale.ROOT);
                values.addAll(List.of(value, upper, upper.charAt(0) + value.substring(1)));
            }
        }
        List<List<String>> lines = new ArrayList<>(List.of(List.of(name), List.of(name, "App")));
        for (String value : values) {
            for (List<String> form : List.of(
                    List.of(name, value),
                    List.of(name + "=" + value),
                    List.of(name + value),
                    List.of(name, value, name, value))) {
                lines.add(form);
                lines.add(Stream.concat(form.stream(), Stream.of("App")).toList());
            }
        }
        return lines;
    }

    /** Notes the first line that the release accepts, and that the candidate refuses or reads otherwise. */
    private void compareLines(String command, CommandLine released, CommandLine current, List<List<String>> lines) {
        for (List<String> line : lines) {
            Optional<ParseResult> before = parse(released, line);
            if (before.isEmpty()) continue;
            acceptedLines++;
            Optional<ParseResult> now = parse(current, line);
            if (now.isEmpty() || !agree(before.get(), now.get())) {
                losses.add(command + " " + String.join(" ", line)
                        + (now.isEmpty() ? " is refused" : " has another meaning"));
                return;
            }
        }
    }

    private static Optional<ParseResult> parse(CommandLine parser, List<String> line) {
        try {
            return Optional.of(parser.parseArgs(line.toArray(String[]::new)));
        } catch (ParameterException refused) {
            return Optional.empty();
        }
    }

    private static boolean agree(ParseResult before, ParseResult now) {
        for (OptionSpec option : before.matchedOptions()) {
            OptionSpec kept = Stream.of(option.names())
                    .map(now::matchedOption)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
            if (kept == null || differs(option, option.getValue(), kept, kept.getValue())) return false;
        }
        return operands(before).equals(operands(now));
    }

    /** Values compare only while the field keeps its type, which is the command's own affair. */
    private static boolean differs(ArgSpec released, Object before, ArgSpec current, Object now) {
        return before != null
                && !released.isMultiValue()
                && released.type().getName().equals(current.type().getName())
                && !String.valueOf(before).equals(String.valueOf(now));
    }

    private static List<String> operands(ParseResult result) {
        return result.matchedPositionalsSet().stream()
                .flatMap(operand -> operand.originalStringValues().stream())
                .toList();
    }
}
