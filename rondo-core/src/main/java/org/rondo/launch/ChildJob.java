package org.rondo.launch;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.Failure;
import org.rondo.fault.JobFailure;
import org.rondo.trace.Profile;

/**
 * A job whose ranks are other JVMs. It starts the launcher of {@code rondo run} as a child process, so such a job is
 * supervised and ended as any other, and talks to it through a {@link Handover}.
 *
 * @param options of that command
 */
public record ChildJob(boolean onMpi, List<String> options) {
    static final String LAUNCHER = "org.rondo.cli.ChildLauncher";

    /** The status with which that refuses its options. */
    private static final int USAGE = 2;

    /** The longest time limit that it takes: over thirty years. */
    private static final long LONGEST_MILLIS = 999_999_999_999L;

    public ChildJob with(List<String> more) {
        return new ChildJob(
                onMpi, Stream.concat(options.stream(), more.stream()).toList());
    }

    /** Options that the user has given come last, and win. */
    public ChildJob configured(int ranks, boolean strict, @Nullable Duration limit, Profile profile) {
        profile.checkTrace();
        List<String> words = new ArrayList<>(List.of("--ranks=" + ranks, "--on=" + (onMpi ? "mpi" : "processes")));
        if (strict) words.add("--strict");
        if (limit != null)
            words.add("--timeout="
                    + BigDecimal.valueOf(Math.clamp(TimeUnit.MILLISECONDS.convert(limit), 1L, LONGEST_MILLIS), 3)
                    + "s");
        if (profile.stats()) words.add("--stats");
        if (profile.trace() != null) words.add("--trace=" + profile.trace());
        if (profile.events() != null) words.add("--trace-events=" + profile.events());
        return new ChildJob(onMpi, words).with(options);
    }

    /**
     * Fills in each rank's result. The work is a function if it {@code hasResult}, and else a program.
     *
     * @throws JobFailure if the job fails
     */
    public void run(Object work, boolean hasResult, @Nullable Object[] results) {
        ClassLoader loader = work.getClass().getClassLoader();
        try {
            String classPath = OwnClassPath.of(work.getClass());
            // Other hosts see the working directory, but not this one's temporary files.
            Handover handover = new Handover((onMpi
                            ? Files.createTempDirectory(Path.of(""), ".rondo-job-")
                            : Files.createTempDirectory("rondo-job-"))
                    .toAbsolutePath());
            try {
                handover.leaveWork(work);
                int status = await(
                        new ProcessBuilder(command(classPath, handover, work.getClass(), hasResult)).start(), handover);
                Failure failure = handover.takeFailure(loader);
                if (failure != null) throw refusalOr(failure);
                for (int rank = 0; rank < results.length; rank++) {
                    if (status != 0 || !handover.hasResult(rank))
                        throw failed(
                                "The job ended with status " + status + " and no report. Standard error may say why.");
                    results[rank] = handover.takeResult(rank, loader);
                }
            } finally {
                handover.delete();
            }
        } catch (IOException cause) {
            throw new UncheckedIOException("Cannot run the job: " + cause, cause);
        } catch (ClassNotFoundException cause) {
            throw new IllegalStateException(
                    "A rank's result has a class that this JVM lacks: " + cause.getMessage(), cause);
        }
    }

    private static RuntimeException refusalOr(Failure failure) {
        return failure.kind() == Failure.Kind.OTHER && failure.status() == USAGE
                ? new IllegalArgumentException(failure.message())
                : new JobFailure(failure);
    }

    private static JobFailure failed(String message) {
        return new JobFailure(Failure.of(Failure.Kind.OTHER, 0, message));
    }

    private List<String> command(String classPath, Handover handover, Class<?> code, boolean hasResult) {
        String folder = "-D" + Handover.PROPERTY + "=" + handover.folder();
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "--enable-native-access=ALL-UNNAMED",
                folder,
                "-cp",
                classPath,
                LAUNCHER,
                Long.toString(ProcessHandle.current().pid()),
                // The classes of a program that java runs from its source are on no path.
                System.getProperty("jdk.launcher.sourcefile", ""),
                Boolean.toString(hasResult)));
        command.addAll(options);
        command.add(folder);
        if (code.desiredAssertionStatus()) command.add("-ea");
        return command;
    }

    /** The output goes through this JVM's streams, which a test runner may have replaced. */
    private static int await(Process launcher, Handover handover) throws IOException {
        Thread atExit = new Thread(
                () -> {
                    stop(launcher);
                    handover.delete();
                },
                "rondo-stop");
        Runtime.getRuntime().addShutdownHook(atExit);
        launcher.getOutputStream().close();
        List<Thread> copiers =
                List.of(copy(launcher.getInputStream(), System.out), copy(launcher.getErrorStream(), System.err));
        try {
            for (Thread copier : copiers) copier.join();
            return launcher.waitFor();
        } catch (InterruptedException interrupted) {
            stop(launcher);
            Thread.currentThread().interrupt();
            throw failed(ThreadJob.INTERRUPTED);
        } finally {
            try {
                Runtime.getRuntime().removeShutdownHook(atExit);
            } catch (IllegalStateException exiting) {
                // It is running.
            }
        }
    }

    /** Unlike {@link Process#destroy}, it leaves the pipes open for the last output. */
    private static void stop(Process launcher) {
        launcher.toHandle().destroy();
        launcher.onExit().join();
    }

    private static Thread copy(InputStream from, PrintStream to) {
        return Thread.ofPlatform().daemon().name("rondo-output").start(() -> {
            try (from) {
                from.transferTo(to);
                to.flush();
            } catch (IOException ended) {
                // The launcher's status tells.
            }
        });
    }
}
