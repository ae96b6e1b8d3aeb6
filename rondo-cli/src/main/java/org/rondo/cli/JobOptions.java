package org.rondo.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.rondo.cli.job.Hosts;
import org.rondo.cli.job.JobPlan;
import org.rondo.cli.job.Launcher;
import org.rondo.cli.job.MpiLauncher;
import org.rondo.cli.job.ProcessLauncher;
import org.rondo.cli.job.ThreadLauncher;
import org.rondo.cli.program.Program;
import org.rondo.launch.JobRecording;
import org.rondo.launch.RankProcess;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that starts a job. */
final class JobOptions {
    enum BackEnd {
        PROCESSES,
        THREADS,
        MPI;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Option(
            names = {"-n", "--ranks"},
            paramLabel = "RANKS",
            order = 1,
            description = "How many ranks. Default: one per core.")
    @Nullable
    Integer chosenRanks;

    @Option(
            names = "--on",
            paramLabel = "BACK_END",
            order = 2,
            description = "One of: ${COMPLETION-CANDIDATES}. Default: processes.")
    @Nullable
    BackEnd chosenBackEnd;

    @Option(names = "--bind", order = 4, description = "Pin each process to its own share of the cores (Linux).")
    boolean bind;

    @Option(
            names = "--strict",
            order = 10,
            description = "Buffer no send, so that a latent deadlock shows, and check requests.")
    boolean strict;

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            converter = TimeLimit.class,
            order = 11,
            description = "Fail after this long (500ms, 30s, 10m, 2h), saying where each rank is.")
    @Nullable
    Duration timeout;

    @Option(
            names = "--grace",
            paramLabel = "TIME",
            converter = TimeLimit.class,
            order = 14,
            description = "How long a job has after SIGTERM or Ctrl-C. Default: 1.5s, or 60s with checkpoints.")
    @Nullable
    Duration grace;

    @Option(
            names = "--debug",
            paramLabel = "RANK",
            order = 12,
            description = "Make this rank's JVM wait for a debugger, on 127.0.0.1.")
    @Nullable
    Integer debugRank;

    @Option(
            names = "--debug-port",
            paramLabel = "PORT",
            order = 13,
            description = "The debugger's port, or 0 for any free one. Default: 5005.")
    int debugPort = 5005;

    @Option(names = "--stats", order = 20, description = "At the end, print where each rank's time went.")
    boolean stats;

    @Option(
            names = "--trace",
            paramLabel = "FILE",
            order = 21,
            description = "Write a timeline in the Chrome trace format, which Perfetto opens.")
    @Nullable
    Path trace;

    @Option(
            names = "--trace-events",
            paramLabel = "COUNT",
            order = 22,
            description = "How many of its latest events each rank keeps for the trace. Default: 500,000 in all.")
    @Nullable
    Integer traceEvents;

    @Option(names = "--tag-output", order = 23, description = "Start each line of output with its rank.")
    boolean tagOutput;

    @Option(
            names = "--output-dir",
            paramLabel = "FOLDER",
            order = 24,
            description = "Write each rank's output to FOLDER/rank-N.log instead of the console.")
    @Nullable
    Path outputFolder;

    @Option(
            names = "--mpj-args",
            order = 30,
            description = "Put MPJ Express's three arguments (rank, ranks, device) before the program's.")
    boolean mpjArgs;

    @Mixin
    JvmOptions jvm = new JvmOptions();

    @Mixin
    MpiOptions mpi = new MpiOptions();

    private int ranks = Runtime.getRuntime().availableProcessors();
    private BackEnd backEnd = BackEnd.PROCESSES;
    private final List<String> properties = new ArrayList<>();
    private Hosts hosts = Hosts.NONE;
    private JobRecording recording = new JobRecording(false, null, null);

    /** Gives the JVMs of the job a system property. */
    void setProperty(String name, Object value) {
        properties.add("-D" + name + "=" + value);
    }

    /** Refuses options that cannot work, before any time goes into compiling. */
    void check() {
        if (chosenRanks != null) ranks = chosenRanks;
        if (chosenBackEnd != null) backEnd = chosenBackEnd;
        checkMpi();
        require(ranks >= 1, "-n must be at least 1, not " + ranks);
        if (debugRank != null) {
            require(debugRank >= 0 && debugRank < ranks, "--debug needs a rank from 0 to " + (ranks - 1));
        }
        require(debugPort >= 0 && debugPort <= 0xFFFF, "--debug-port needs a port from 0 to 65535");
        require(!bind || backEnd == BackEnd.PROCESSES, "--bind works only on processes");
        require(!bind || System.getProperty("os.name").equals("Linux"), "--bind works only on Linux");
        if (outputFolder != null) {
            require(
                    Files.isDirectory(outputFolder) || !Files.exists(outputFolder),
                    "--output-dir needs a folder, and " + outputFolder + " is a file");
        }
        require(traceEvents == null || trace != null, "--trace-events needs --trace");
        try {
            recording = new JobRecording(stats, trace, traceEvents);
        } catch (IllegalArgumentException refusal) {
            throw new UsageException(refusal);
        }
        for (String option : jvm.options()) require(!option.isEmpty(), "-J needs a JVM option");
    }

    private void checkMpi() {
        require(backEnd == BackEnd.MPI || !mpi.isUsed(), "--hosts, --hostfile and --mpiexec need --on mpi");
        require(
                chosenBackEnd != null || !RankProcess.isOneOfManyMpiRanks(),
                "an MPI launcher has started rondo itself many times, and each would run a job of its own. Use 'rondo"
                        + " run --on mpi' without the launcher, or give --on processes if that is what you want");
        try {
            hosts = mpi.hosts();
        } catch (IllegalArgumentException refusal) {
            throw new UsageException(refusal);
        }
        if (backEnd == BackEnd.MPI && chosenRanks == null) ranks = hosts.defaultRanks(ranks);
    }

    /** Gives each named host so many ranks, or else all of a Slurm job's tasks. Returns the number of hosts. */
    int useRanksPerHost(int each) {
        hosts = hosts.withSlots(each);
        ranks = hosts.defaultRanks(each);
        return hosts.count();
    }

    /** Runs the job, and returns the command's exit status. */
    int launch(Program program, List<String> arguments) throws IOException, InterruptedException {
        return launch(program, arguments, 0);
    }

    /** The same, but starts it again up to so many times after a rank is killed or crashes. The time limit is for all runs. */
    int launch(Program program, List<String> arguments, int restarts) throws IOException, InterruptedException {
        long start = System.nanoTime();
        try {
            Duration left = timeout;
            for (int restart = 0; ; restart++) {
                Launcher launcher = launcher(plan(program, arguments, left, restart > 0));
                int status = launcher.launch();
                if (timeout != null) left = timeout.minusNanos(System.nanoTime() - start);
                if (restart == restarts || !launcher.mayRestart() || (left != null && left.toMillis() <= 0))
                    return status;
                System.err.println(
                        "rondo: starting the job again (restart " + (restart + 1) + " of " + restarts + ").");
                recording = new JobRecording(stats, trace, traceEvents);
            }
        } catch (IllegalArgumentException refusal) {
            throw new UsageException(refusal);
        }
    }

    private JobPlan plan(Program program, List<String> arguments, @Nullable Duration limit, boolean isRestart) {
        JobPlan.Debug debug = debugRank == null ? null : new JobPlan.Debug(debugRank, debugPort);
        return new JobPlan(
                program,
                arguments,
                ranks,
                settings(),
                jvm.options(),
                limit,
                grace,
                debug,
                bind,
                tagOutput,
                outputFolder,
                recording,
                isRestart);
    }

    private Launcher launcher(JobPlan plan) throws IOException {
        return switch (backEnd) {
            case PROCESSES -> new ProcessLauncher(plan);
            case THREADS -> new ThreadLauncher(plan);
            case MPI -> new MpiLauncher(plan, hosts, mpi.launcher);
        };
    }

    private List<String> settings() {
        List<String> settings = new ArrayList<>(properties);
        if (strict) settings.add("-Drondo.strict=true");
        if (mpjArgs) settings.add("-Drondo.mpjArgs=true");
        return settings;
    }

    private void require(boolean condition, String message) {
        if (!condition) throw new UsageException(message);
    }
}
