package org.rondo.cli;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.rondo.cli.job.Hosts;
import picocli.CommandLine.Option;

/** The options of {@code --on mpi}. */
final class MpiOptions {
    @Option(
            names = "--hosts",
            paramLabel = "HOSTS",
            order = 5,
            description = "On MPI: the hosts, as a,b or with their slots, as a:4,b:8.")
    @Nullable
    String hosts;

    @Option(
            names = "--hostfile",
            paramLabel = "FILE",
            order = 6,
            description = "On MPI: a file with a host on each line, as 'a', 'a:4' or 'a slots=4'.")
    @Nullable
    Path hostFile;

    @Option(
            names = "--mpiexec",
            paramLabel = "PATH",
            order = 7,
            description = "On MPI: the launcher, whose own library is then used. Default: mpiexec.")
    @Nullable
    String launcher;

    boolean isUsed() {
        return hosts != null || hostFile != null || launcher != null;
    }

    /** @throws IllegalArgumentException with advice, if they cannot be understood */
    Hosts hosts() {
        if (hosts != null && hostFile != null) {
            throw new IllegalArgumentException("give either --hosts or --hostfile, not both");
        }
        try {
            return hosts != null ? Hosts.parse(hosts) : hostFile != null ? Hosts.read(hostFile) : Hosts.NONE;
        } catch (IOException cause) {
            throw new IllegalArgumentException("--hostfile cannot read " + hostFile, cause);
        }
    }
}
