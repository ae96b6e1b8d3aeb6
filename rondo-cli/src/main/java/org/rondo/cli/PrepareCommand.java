package org.rondo.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.rondo.cli.archive.Archives;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code rondo prepare}. */
@Command(
        name = "prepare",
        description =
                "Make the archives that speed up the start of a job. Otherwise the first job has them made behind it.")
final class PrepareCommand implements Callable<Integer> {
    @Mixin
    HelpOption help = new HelpOption();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Archives.make(true);
        return 0;
    }
}
