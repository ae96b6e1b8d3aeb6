package org.rondo.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.rondo.cli.program.Program;
import org.rondo.cli.solve.Problem;
import org.rondo.cli.solve.SolveJob;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code rondo solve}. */
@Command(
        name = "solve",
        description = "Solve a sparse linear system A x = b from files.",
        customSynopsis = "rondo solve [OPTION...] MATRIX [VECTOR]",
        sortOptions = false,
        footerHeading = "%nExamples:%n",
        footer = {
            "  rondo solve A.mtx b.csv                          writes A-solution.mtx",
            "  rondo solve A.mtx b.npy -o x.npy --plot run.svg",
            "",
            "Exit status: 0 if it is solved; 1 if not, or if a file is bad; 2 for bad usage."
        })
final class SolveCommand implements Callable<Integer> {
    @Mixin
    HelpOption help = new HelpOption();

    @Mixin
    JobOptions job = new JobOptions();

    @Parameters(index = "0", paramLabel = "MATRIX", description = "A, as .mtx, .npy or .csv, each perhaps with .gz.")
    Path matrix = Path.of("");

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "VECTOR",
            description = "b, as one column or row. Default: A times ones.")
    @Nullable
    Path vector;

    @Option(
            names = {"-o", "--solution"},
            paramLabel = "FILE",
            order = -6,
            description = "Where x goes, as .mtx, .npy or .csv. Default: NAME-solution.mtx, here.")
    @Nullable
    Path output;

    @Option(
            names = "--plot",
            paramLabel = "FILE",
            order = -5,
            description = "Draw the residual of each iteration, as .svg.")
    @Nullable
    Path plot;

    @Option(
            names = "--tolerance",
            paramLabel = "NUMBER",
            order = -4,
            description = "The largest |b - A x| / |b| to accept. Default: 1e-8.")
    double tolerance = 1e-8;

    @Option(
            names = "--max-iterations",
            paramLabel = "COUNT",
            order = -3,
            description = "The limit for each method that is tried. Default: 10,000.")
    int maxIterations = 10_000;

    @Option(
            names = "--method",
            paramLabel = "NAME",
            order = -2,
            description = "One of: ${COMPLETION-CANDIDATES}. Default: auto.")
    Problem.Method method = Problem.Method.AUTO;

    @Option(
            names = "--preconditioner",
            paramLabel = "NAME",
            order = -1,
            description = "One of: ${COMPLETION-CANDIDATES}. Default: auto.")
    Problem.Preconditioner preconditioner = Problem.Preconditioner.AUTO;

    @Option(
            names = "--exact",
            order = 0,
            description = "The same bits on any number of ranks: exact dot products, and Jacobi.")
    boolean exact;

    @Override
    public Integer call() throws IOException, InterruptedException {
        job.check();
        Problem problem = new Problem(
                matrix,
                vector,
                output == null ? Problem.outputFor(matrix) : output,
                plot,
                tolerance,
                maxIterations,
                method,
                preconditioner,
                exact);
        String complaint = problem.complaint();
        if (complaint != null) throw new UsageException(complaint);
        return job.launch(new Program(List.of(), SolveJob.class.getName(), false), problem.toArguments());
    }
}
