package org.rondo.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.rondo.cli.install.Installation;
import org.rondo.cli.program.Program;
import org.rondo.cli.program.ProgramException;
import org.rondo.launch.Handover;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/**
 * {@code rondo run} for a job that a program starts, as by {@code Rondo.processes}. It runs on that program's class path.
 * Its arguments are the program's process id, its source file or nothing, whether the work has a result, and the command's options.
 */
public final class ChildLauncher {
    private static final String RANK_MAIN = "org.rondo.ChildRank";

    /** The system knows only roughly when a process has started. */
    private static final Duration CLOCK_SLACK = Duration.ofSeconds(2);

    private ChildLauncher() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path folder = Path.of(System.getProperty(Handover.PROPERTY));
        Thread.ofPlatform().daemon().start(() -> endWith(Long.parseLong(args[0]), folder));
        try (InputStream hints = ChildLauncher.class.getResourceAsStream("/" + Installation.JIT_HINTS)) {
            Files.copy(requireNonNull(hints), folder.resolve(Installation.JIT_HINTS));
        }
        int status;
        try {
            if (!args[1].isEmpty()) checkUnedited(Path.of(args[1]), Long.parseLong(args[0]));
            status =
                    run(args[1], List.of(args).subList(3, args.length), List.of(RANK_MAIN, folder.toString(), args[2]));
        } catch (UsageException | ParameterException refusal) {
            status = refuse(CommandLine.ExitCode.USAGE, refusal);
        } catch (ProgramException | IllegalStateException failure) {
            status = refuse(CommandLine.ExitCode.SOFTWARE, failure);
        }
        System.exit(status);
    }

    private static int run(String source, List<String> options, List<String> program)
            throws ProgramException, IOException, InterruptedException {
        List<String> words = new ArrayList<>(List.of("run"));
        words.addAll(options);
        words.addAll(program);
        ParseResult parsed = requireNonNull(
                Main.commandLine().parseArgs(words.toArray(String[]::new)).subcommand());
        RunCommand run = (RunCommand) parsed.commandSpec().userObject();
        // The job itself has named its ranks once.
        boolean namesRanks =
                parsed.matchedOption("--ranks").originalStringValues().size() > 1;
        if (!run.program.equals(RANK_MAIN))
            throw new UsageException("'" + run.program + "' is not an option of rondo run");
        if (run.classPath != null
                || run.restarts != 0
                || run.simulation.isUsed()
                || run.job.chosenBackEnd == JobOptions.BackEnd.THREADS
                || namesRanks) {
            throw new UsageException(
                    "A job that a program starts takes no option for its ranks, its class path, restarts or threads");
        }
        run.classPath = Installation.joined(
                source.isEmpty()
                        ? Installation.libraries()
                        : Program.named(source, null, run.job.jvm.options()).classPath());
        return run.call();
    }

    /** The source is compiled again for the ranks, and must give the classes that the program itself runs. */
    private static void checkUnedited(Path source, long parentId) throws IOException {
        Instant saved = Files.getLastModifiedTime(source).toInstant();
        Optional<Instant> started =
                ProcessHandle.of(parentId).flatMap(parent -> parent.info().startInstant());
        if (started.isPresent() && saved.isAfter(started.get().plus(CLOCK_SLACK)) && !saved.isAfter(Instant.now()))
            throw new IllegalStateException(source + " has changed since its program started. Start that again.");
    }

    private static int refuse(int status, Exception why) {
        if (!Handover.tryLeave(-1, status, String.valueOf(why.getMessage()))) System.err.println(why.getMessage());
        return status;
    }

    /** Nobody is left to read the outcome, or to clean up. An exit ends the ranks. */
    private static void endWith(long parentId, Path folder) {
        ProcessHandle.of(parentId).ifPresent(parent -> parent.onExit().join());
        new Handover(folder).delete();
        System.exit(1);
    }
}
