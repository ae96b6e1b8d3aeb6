package org.rondo.cli;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.rondo.cli.bench.Bench;
import org.rondo.cli.program.Program;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code rondo bench}. */
@Command(
        name = "bench",
        description = "Measure latency, bandwidth and matrix rate.",
        customSynopsis = "rondo bench [OPTION...]",
        sortOptions = false,
        footerHeading = "%nExamples:%n",
        footer = {"  rondo bench", "  rondo bench -n 2 --on threads"})
final class BenchCommand implements Callable<Integer> {
    @Mixin
    HelpOption help = new HelpOption();

    @Mixin
    JobOptions job = new JobOptions();

    @Option(
            names = "--time",
            paramLabel = "TIME",
            converter = TimeLimit.class,
            order = 3,
            description = "About how long to spend on each figure. Default: 1s.")
    Duration time = Duration.ofSeconds(1);

    @Override
    public Integer call() throws IOException, InterruptedException {
        job.check();
        return job.launch(
                new Program(List.of(), Bench.class.getName(), true), List.of(Double.toString(time.toMillis() / 1e3)));
    }
}
