package org.rondo.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.rondo.cli.program.Program;
import org.rondo.cli.program.ProgramException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code rondo run}. */
@Command(
        name = "run",
        description = "Run a program on many ranks.",
        customSynopsis = "rondo run [OPTION...] PROGRAM [ARG...]",
        sortOptions = false,
        footerHeading = "%nExamples:%n",
        footer = {
            "  rondo run examples/Hello.java                      one process per core",
            "  rondo run -n 4 examples/Solve.java matrix.mtx      four processes, one argument",
            "  rondo run -n 8 --on threads --strict Halo.java     show a deadlock that buffering hides",
            "  rondo run -n 4 --explore 100 Halo.java             try 100 schedules",
            "  rondo run -Xmx4g -cp 'app.jar:lib/*' com.acme.App  a class, with a 4 GiB heap per rank",
            "",
            "Exit status: 0; what a rank gave abort or System.exit; 1 for any other failure; 2 for bad usage."
        })
final class RunCommand implements Callable<Integer> {
    @Mixin
    HelpOption help = new HelpOption();

    @Mixin
    JobOptions job = new JobOptions();

    @Mixin
    SimulationOptions simulation = new SimulationOptions();

    /** Null for a plain line. */
    @Spec
    @Nullable
    CommandSpec spec;

    @Option(
            names = {"-cp", "--class-path"},
            paramLabel = "PATH",
            order = 3,
            description = "Jars and folders that the program needs, as for java. Rondo's own are always there.")
    @Nullable
    String classPath;

    @Option(
            names = "--restarts",
            paramLabel = "COUNT",
            order = 15,
            description = "Start the job again, up to so often, after a rank is killed or crashes.")
    int restarts;

    @Parameters(index = "0", paramLabel = "PROGRAM", description = "A source file, a jar or a class name.")
    String program = "";

    @Parameters(index = "1..*", paramLabel = "ARG", description = "The program's arguments, passed on as they are.")
    List<String> arguments = new ArrayList<>();

    /**
     * Reads the commonest lines, which have no options but {@code -n} and {@code --on}; null for any other. That spares
     * them picocli's reflection, which is a third of the time of a small job.
     */
    static @Nullable RunCommand ofPlainLine(List<String> words) {
        RunCommand run = new RunCommand();
        int at = 0;
        for (; at + 1 < words.size() && words.get(at).startsWith("-"); at += 2) {
            String value = words.get(at + 1);
            switch (words.get(at)) {
                case "-n" -> {
                    if (!value.matches("[1-9][0-9]{0,5}")) return null;
                    run.job.chosenRanks = Integer.valueOf(value);
                }
                case "--on" -> {
                    if (!List.of("processes", "threads", "mpi").contains(value)) return null;
                    run.job.chosenBackEnd = JobOptions.BackEnd.valueOf(value.toUpperCase(Locale.ROOT));
                }
                default -> {
                    return null;
                }
            }
        }
        if (at == words.size() || words.get(at).startsWith("-")) return null;
        run.program = words.get(at);
        run.arguments = words.subList(at + 1, words.size());
        return run;
    }

    @Override
    public Integer call() throws ProgramException, IOException, InterruptedException {
        if (simulation.isUsed())
            simulate(requireNonNull(spec).commandLine().getParseResult().originalArgs());
        job.check();
        if (restarts < 0) throw new UsageException("--restarts must be at least 0, not " + restarts);
        return job.launch(Program.named(program, classPath, job.jvm.options()), arguments, restarts);
    }

    private void simulate(List<String> words) {
        int programAt = words.size() - arguments.size() - 1;
        simulation.applyTo(
                job, words.subList(words.indexOf("run") + 1, programAt), words.subList(programAt, words.size()));
    }
}
