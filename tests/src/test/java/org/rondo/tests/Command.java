package org.rondo.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * Runs the {@code rondo} command that this build has packaged, from the root of the checkout.
 *
 * <pre>{@code
 * String out = Command.rondo("run", "-n", 4, "examples/Hello.java").run().succeeded().out();
 * Command.Result result = Command.job("threads", 2, MyProgram.class, "--strict").with("argument").run();
 * }</pre>
 */
public final class Command {
    /** The checkout. */
    public static final Path ROOT =
            Path.of(System.getProperty("rondo.root", "..")).toAbsolutePath();

    /** The packaged start script, which never builds. */
    public static final Path RONDO = ROOT.resolve("rondo-cli/target/rondo/bin/rondo");

    private static boolean prepared;

    private final ProcessBuilder builder = new ProcessBuilder().directory(ROOT.toFile());
    private byte[] input = {};
    private Duration timeout = Duration.ofSeconds(60);

    private Command() {
        builder.environment()
                .put("RONDO_CACHE", ROOT.resolve("tests/target/cache").toString());
    }

    /** Any command. Each word is an object's text. */
    public static Command of(Object... words) {
        return new Command().with(words);
    }

    /** {@code rondo} with these arguments. */
    public static Command rondo(Object... arguments) {
        assertThat(RONDO).as("the command, which 'mvn verify' packages").exists();
        prepareOnce();
        return of(RONDO).with(arguments);
    }

    /** Otherwise the archives would come to be at some moment during the tests. */
    private static synchronized void prepareOnce() {
        if (!prepared) of(RONDO, "prepare").timeout(Duration.ofMinutes(3)).run().succeeded();
        prepared = true;
    }

    /** {@code rondo run} on a class of the tests, which needs no compiling. Add its arguments with {@link #with}. */
    public static Command job(String backEnd, int ranks, Class<?> mainClass, Object... options) {
        return rondo("run", "--on", backEnd, "-n", ranks, "-cp", folderOf(mainClass))
                .with(options)
                .with(mainClass.getName());
    }

    public static void requireMpi() {
        requireProgram("mpiexec");
    }

    /** Skips the test on a machine without it, except in CI. */
    public static void requireProgram(String name) {
        boolean installed = Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, name)));
        assumeTrue(installed || System.getenv("CI") != null, "There is no " + name);
    }

    /** By the shell's own kill, since a small system has no such program. */
    public static void signal(String name, Object pid) {
        of(name, pid).inShell("kill -\"$1\" -- \"$2\"").run().succeeded();
    }

    /** Adds words at the end. */
    public Command with(Object... words) {
        Arrays.stream(words).map(String::valueOf).forEach(builder.command()::add);
        return this;
    }

    /** Makes this command the {@code "$@"} of a bash script, for pipes and redirections. */
    public Command inShell(String script) {
        builder.command().addAll(0, List.of("bash", "-c", script, "bash"));
        return this;
    }

    public Command input(byte[] bytes) {
        input = bytes.clone();
        return this;
    }

    public Command input(String text) {
        return input(text.getBytes(StandardCharsets.UTF_8));
    }

    /** How long any wait may take before the command is killed and the test fails. The default is a minute. */
    public Command timeout(Duration limit) {
        timeout = limit;
        return this;
    }

    public Command environment(String name, Object value) {
        builder.environment().put(name, String.valueOf(value));
        return this;
    }

    public Command directory(Path folder) {
        builder.directory(folder.toFile());
        return this;
    }

    /** Runs it to its end. */
    public Result run() {
        try (Running running = start()) {
            return running.await();
        }
    }

    /** Starts it. Closing the result kills whatever still runs. */
    public Running start() {
        try {
            return new Running(Files.createTempDirectory("command-"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path folderOf(Class<?> type) {
        try {
            return Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** How a command ended, and what it wrote to standard output and standard error. */
    public record Result(int status, String out, String err) {
        /** Asserts status 0 and nothing on standard error. */
        public Result succeeded() {
            assertThat(exited(0).err).as("standard error").isEmpty();
            return this;
        }

        /** Asserts the exit status. */
        public Result exited(int expected) {
            assertThat(status)
                    .as("status of a command that wrote:%n%s%s", tail(out), tail(err))
                    .isEqualTo(expected);
            return this;
        }

        /** The lines of standard output. */
        public List<String> lines() {
            return out.lines().toList();
        }

        private static String tail(String text) {
            return text.substring(Math.max(0, text.length() - 6000));
        }
    }

    /** A command that has been started. */
    public final class Running implements AutoCloseable {
        private final Path folder;
        private final Process process;

        private Running(Path folder) throws IOException {
            this.folder = folder;
            process = builder.redirectInput(
                            Files.write(folder.resolve("in"), input).toFile())
                    .redirectOutput(folder.resolve("out").toFile())
                    .redirectError(folder.resolve("err").toFile())
                    .start();
        }

        /** For {@code rondo}, the launcher, whose children are the ranks. */
        public ProcessHandle handle() {
            return process.toHandle();
        }

        /** What it has written to standard output so far. */
        public String out() {
            return read("out");
        }

        /** The same for standard error. */
        public String err() {
            return read("err");
        }

        /** Waits until standard output contains {@code text}. */
        public Running awaitOutput(String text) {
            awaitCondition("print " + text, () -> !process.isAlive() || out().contains(text));
            assertThat(out()).as("output, with these errors: %s", read("err")).contains(text);
            return this;
        }

        /** Waits until something that the command is to bring about is true. */
        public void awaitCondition(String what, BooleanSupplier condition) {
            long deadline = System.nanoTime() + timeout.toNanos();
            while (!condition.getAsBoolean()) {
                if (System.nanoTime() - deadline > 0) {
                    throw new AssertionError("%s did not %s within %s. It wrote:%n%s%s"
                            .formatted(builder.command(), what, timeout, Result.tail(out()), Result.tail(read("err"))));
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
            }
        }

        /** Waits for its end. */
        public Result await() {
            awaitCondition("end", () -> !process.isAlive());
            return new Result(process.exitValue(), out(), read("err"));
        }

        @Override
        public void close() {
            if (process.isAlive()) {
                Stream.concat(process.descendants(), Stream.of(handle()))
                        .toList()
                        .forEach(ProcessHandle::destroyForcibly);
            }
            for (String name : List.of("in", "out", "err", "")) {
                folder.resolve(name).toFile().delete();
            }
        }

        private String read(String name) {
            try {
                return new String(Files.readAllBytes(folder.resolve(name)), StandardCharsets.UTF_8);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
