package org.rondo.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Stack;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options that are passed on to each rank's JVM. */
final class JvmOptions {
    /** The options of {@code java} whose value may be a separate word, and that the compiler needs too. */
    private static final List<String> WITH_VALUE = List.of("--add-modules", "--add-exports", "--module-path");

    @Option(
            names = "-D",
            paramLabel = "NAME=VALUE",
            parameterConsumer = Verbatim.class,
            order = 40,
            description = "Set a system property, as in -Dsize=100.")
    List<String> properties = new ArrayList<>();

    @Option(
            names = "-X",
            paramLabel = "OPTION",
            parameterConsumer = Verbatim.class,
            order = 41,
            description = "Pass on an -X or -XX option, as in -Xmx4g.")
    List<String> extended = new ArrayList<>();

    @Option(names = "-ea", order = 42, description = "Enable assertions.")
    boolean assertions;

    @Option(
            names = {"-J", "--jvm"},
            paramLabel = "OPTION",
            parameterConsumer = Verbatim.class,
            order = 43,
            description = "Pass on any JVM option, as in -J--enable-preview.")
    List<String> others = new ArrayList<>();

    List<String> options() {
        List<String> options = new ArrayList<>();
        for (String property : properties) options.add("-D" + property);
        for (String option : extended) options.add("-X" + option);
        if (assertions) options.add("-ea");
        for (String option : others) {
            boolean isValue = !options.isEmpty() && WITH_VALUE.contains(options.getLast());
            options.add(isValue ? options.removeLast() + "=" + option : option);
        }
        return options;
    }

    /** Takes the next word whatever it looks like, where picocli would refuse one that resembles an option. */
    static final class Verbatim implements IParameterConsumer {
        @Override
        @SuppressWarnings("JdkObsolete")
        public void consumeParameters(Stack<String> words, ArgSpec option, CommandSpec command) {
            if (words.isEmpty()) {
                throw new ParameterException(
                        command.commandLine(), ((OptionSpec) option).shortestName() + " needs a value");
            }
            option.<List<String>>getValue().add(words.pop());
        }
    }
}
