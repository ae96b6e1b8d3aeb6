package org.rondo.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.rondo.cli.project.NewProject;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code rondo new}. */
@Command(name = "new", description = "Make a Maven project with a program, a test and a cluster script.")
final class NewCommand implements Callable<Integer> {
    @Mixin
    HelpOption help = new HelpOption();

    @Parameters(paramLabel = "NAME", description = "The project's folder, which must be new or empty.")
    Path folder = Path.of("");

    @Override
    public Integer call() throws IOException {
        NewProject project;
        try {
            project = new NewProject(folder);
        } catch (IllegalArgumentException refusal) {
            throw new UsageException(refusal);
        }
        project.write();
        System.out.printf(
                "Made %s. In that folder:%n  mvn verify%n  rondo run -n 4 target/%s.jar%n", folder, project.name());
        return 0;
    }
}
