package org.rondo.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the contenders. */
public final class Commands {
    private Commands() {}

    public static String outputOf(List<String> command) {
        return outputOf(command, Map.of());
    }

    /** What the command printed. It must succeed. */
    public static String outputOf(List<String> command, Map<String, String> environment) {
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().putAll(environment);
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            String output = String.join("\n", process.inputReader().lines().toList());
            if (process.waitFor() != 0) throw new IllegalStateException(command + " failed:\n" + output);
            return output;
        } catch (IOException cause) {
            throw new UncheckedIOException(
                    "Cannot run " + command.getFirst() + "; docs/performance.md lists what to install", cause);
        } catch (InterruptedException cause) {
            throw new IllegalStateException(cause);
        }
    }

    public static List<String> join(List<String> first, Object... more) {
        return Stream.concat(first.stream(), Arrays.stream(more).map(String::valueOf))
                .toList();
    }

    /** The start of the command line of a job. */
    public static List<String> rondo(int ranks, String backEnd) {
        return List.of("./rondo", "run", "-n", Integer.toString(ranks), "--on", backEnd);
    }

    /** Compiles a program in {@code src/main/c}, and returns the executable. */
    public static String compile(String compiler, String name, String... options) {
        Path executable = scratch().resolve(name + "-" + compiler);
        outputOf(join(List.of(compiler, "benchmarks/src/main/c/" + name + ".c", "-o", executable.toString()), (Object[])
                options));
        return executable.toString();
    }

    /** A folder for what the comparisons build. */
    public static Path scratch() {
        try {
            return Files.createDirectories(Path.of("benchmarks/target/peers").toAbsolutePath());
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }
}
