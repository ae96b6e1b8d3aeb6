package org.rondo.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.FileSystemException;
import java.util.List;
import java.util.Objects;
import org.rondo.cli.install.Installation;
import org.rondo.cli.job.ProcessLauncher;
import org.rondo.cli.program.ProgramException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code rondo} command. */
@Command(
        name = "rondo",
        description = "Runs one Java program on many ranks: as threads, as processes or on a cluster.",
        subcommands = {
            RunCommand.class,
            NewCommand.class,
            SolveCommand.class,
            DevicesCommand.class,
            BenchCommand.class,
            DoctorCommand.class,
            PrepareCommand.class,
            CompletionCommand.class,
            HelpCommand.class
        },
        synopsisSubcommandLabel = "COMMAND",
        footerHeading = "%nExamples:%n",
        footer = {
            "  rondo run -n 4 examples/Hello.java    run a source file on four processes",
            "  rondo run --help                      list the options of a job",
            "  rondo doctor                          see what this machine offers"
        })
public final class Main {
    @Mixin
    HelpOption help = new HelpOption();

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the versions of Rondo and Java.")
    boolean version;

    private Main() {}

    public static void main(String[] args) throws Exception {
        if (args.length > 1 && args[0].equals("run")) {
            List<String> words = List.of(args).subList(1, args.length);
            // It is only a guess, but reading the options first would leave the other core idle.
            if (!words.contains("threads") && !words.contains("mpi")) ProcessLauncher.warmUp();
            RunCommand plain = RunCommand.ofPlainLine(words);
            if (plain != null) System.exit(call(plain));
        }
        // Converters that no option needs, and that picocli would load by reflection.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        System.exit(commandLine().execute(args));
    }

    private static int call(RunCommand run) throws Exception {
        try {
            return run.call();
        } catch (ProgramException | IOException | RuntimeException error) {
            return failure(error, "rondo run");
        }
    }

    static CommandLine commandLine() {
        CommandLine line = new CommandLine(new Main())
                .setExpandAtFiles(false)
                .setStopAtPositional(true)
                .setAllowSubcommandsAsOptionParameters(true)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOverwrittenOptionsAllowed(true)
                .setUsageHelpWidth(100)
                .setUsageHelpLongOptionsMaxWidth(26)
                .setParameterExceptionHandler(Main::usageError)
                .setExecutionExceptionHandler((error, command, _) ->
                        failure(error, command.getCommandSpec().qualifiedName()));
        Objects.requireNonNull(line.getSubcommands().get("solve")).setStopAtPositional(false);
        line.getCommandSpec().version("rondo " + Installation.version() + " on Java " + Runtime.version());
        return line;
    }

    private static int usageError(ParameterException error, String[] args) {
        CommandLine line = error.getCommandLine();
        PrintWriter err = line.getErr();
        if (args.length == 0) {
            line.usage(err);
        } else {
            err.println("rondo: " + error.getMessage());
            UnmatchedArgumentException.printSuggestions(error, err);
            err.println("See '" + line.getCommandSpec().qualifiedName() + " --help'.");
        }
        return CommandLine.ExitCode.USAGE;
    }

    private static int failure(Exception error, String command) throws Exception {
        if (error instanceof UsageException) {
            System.err.println("rondo: " + error.getMessage() + "\nSee '" + command + " --help'.");
            return CommandLine.ExitCode.USAGE;
        }
        if (error instanceof ProgramException problem) {
            System.err.println(problem.getMessage());
            return problem.status();
        }
        // The message of such an exception is often no more than the file's name.
        if (error instanceof FileSystemException) System.err.println("rondo: " + error);
        else if (error instanceof IOException || error instanceof IllegalStateException)
            System.err.println("rondo: " + error.getMessage());
        else throw error;
        return CommandLine.ExitCode.SOFTWARE;
    }
}
