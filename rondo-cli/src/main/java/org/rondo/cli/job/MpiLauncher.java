package org.rondo.cli.job;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.rondo.cli.console.Console;
import org.rondo.cli.rank.MpiRankMain;
import org.rondo.launch.Settings;

/** Has an MPI launcher start the ranks, which report their own failures. */
public final class MpiLauncher extends Launcher {
    /** How long after the time limit the ranks have to say where they are, even if MPI is slow to start. */
    private static final Duration TIME_TO_REPORT = Duration.ofSeconds(30);

    /**
     * Starts a rank's JVM and reports its death by a signal, which MPI launchers do without the rank or not at all. Its
     * arguments are the rank to debug, the option that does so, and the JVM's command line.
     */
    private static final String RANK_SCRIPT = String.join(
            "; ",
            "rank=${OMPI_COMM_WORLD_RANK:-${PMI_RANK:-${PMIX_RANK:-?}}} debugged=$1 agent=$2 java=$3",
            "shift 3",
            "if [ \"$rank\" = \"$debugged\" ]; then set -- \"$agent\" \"$@\"; fi",
            "\"$java\" \"$@\"",
            "status=$?",
            "if [ $status -gt 128 ] && name=$(kill -l $status)",
            "then echo \"Rank $rank on $(uname -n) was killed by signal $((status - 128)) (SIG$name).\"",
            "exit 1",
            "fi",
            "exit $status");

    private final Mpiexec mpiexec;
    private final Hosts hosts;

    /** @throws IllegalArgumentException with advice, if there is no such MPI launcher */
    public MpiLauncher(JobPlan plan, Hosts hosts, @Nullable String launcher) throws IOException {
        super(plan);
        mpiexec = Mpiexec.find(launcher);
        this.hosts = hosts;
    }

    @Override
    void start(Children children, Console console) throws IOException {
        List<String> command = new ArrayList<>();
        // So that the job ends even if this process is killed.
        Mpiexec.locate("setpriv")
                .ifPresent(setpriv -> command.addAll(List.of(setpriv.toString(), "--pdeathsig", "TERM")));
        command.addAll(mpiexec.command(plan.ranks(), hosts.place(plan.ranks())));
        JobPlan.Debug debug = plan.debug();
        command.addAll(List.of("/bin/sh", "-c", RANK_SCRIPT, "rondo"));
        command.addAll(debug == null ? List.of("-", "-") : List.of("" + debug.rank(), JvmCommand.agent(debug)));
        command.addAll(
                new JvmCommand(plan, hosts.ranksPerHost(plan.ranks()), console.marker()).options(ownOptions(), false));
        command.addAll(List.of(MpiRankMain.class.getName(), plan.program().mainClass()));
        plan.arguments().stream().map(MpiRankMain::encode).forEach(command::add);
        children.start(new ProcessBuilder(command), Console.NO_RANK, plan.ranks());
    }

    private List<String> ownOptions() {
        List<String> own = new ArrayList<>(plan.recording().delegate());
        Duration limit = plan.timeout();
        if (limit != null) own.add("-D" + Settings.TIMEOUT + "=" + limit.toMillis());
        if (plan.tagOutput()) own.add("-D" + MpiRankMain.TAG_OUTPUT + "=true");
        if (plan.outputFolder() != null) {
            own.add("-D" + MpiRankMain.OUTPUT_FOLDER + "=" + plan.outputFolder().toAbsolutePath());
        }
        return own;
    }

    @Override
    Optional<Outcome> ended(Child child, Children children) {
        return Optional.of(Outcome.silent(child.status()));
    }

    @Override
    Optional<Outcome> check(Duration elapsed, Children children) {
        Duration limit = plan.timeout();
        if (limit == null || elapsed.compareTo(limit.plus(TIME_TO_REPORT)) < 0) return Optional.empty();
        return Optional.of(Outcome.failure(
                "Timeout: the job did not end in time.\nNeither its ranks nor " + mpiexec.name() + " say why."));
    }
}
