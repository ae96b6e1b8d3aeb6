package org.rondo.cli.job;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.rondo.cli.console.Console;
import org.rondo.cli.console.FrameWriter;
import org.rondo.cli.rank.MpiRankMain;
import org.rondo.cli.rank.Note;
import org.rondo.launch.Settings;

/** Has an MPI launcher start the ranks, which report their own failures. */
public final class MpiLauncher extends Launcher {
    /** How long after the time limit the ranks have to say where they are, even if MPI is slow to start. */
    private static final Duration TIME_TO_REPORT = Duration.ofSeconds(30);

    /** How long the MPI launcher has to end the job once a rank is killed. MPICH's may miss one on another host. */
    private static final Duration AFTER_SIGNAL = Duration.ofSeconds(1);

    /** The same for a failure status, which the other ranks may be about to give too. */
    private static final Duration AFTER_STATUS = Duration.ofSeconds(10);

    /**
     * Starts a rank's JVM and tells of its failure, which MPI launchers do without the rank or not at all. Its arguments
     * are the format of a note, the rank to debug, the option that does so, and the JVM's command line.
     */
    private static final String RANK_SCRIPT = String.join(
            "; ",
            "rank=${OMPI_COMM_WORLD_RANK:-${PMI_RANK:-${PMIX_RANK:-?}}} note=$1 debugged=$2 agent=$3 java=$4",
            "shift 4",
            // Beforehand, since a peer that sees its socket close may end the job within milliseconds.
            "host=$(uname -n)",
            "if [ \"$rank\" = \"$debugged\" ]; then set -- \"$agent\" \"$@\"; fi",
            "\"$java\" \"$@\" && exit",
            "status=$?",
            "kind=" + Note.Kind.JVM_FAILED,
            "if [ $status -gt " + Child.SIGNALLED + " ] && [ $status -le " + (Child.SIGNALLED + Child.LAST_SIGNAL)
                    + " ]; then kind=" + Note.Kind.JVM_KILLED + "; fi",
            "printf \"$note\" \"$kind -1 $status Rank $rank on $host\" >&2",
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
        command.addAll(List.of("/bin/sh", "-c", RANK_SCRIPT, "rondo", FrameWriter.shellFormat(console.marker())));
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
        // A rank at a breakpoint is silent.
        if (plan.debug() != null) own.add("-D" + Settings.HOST_TIMEOUT + "=0");
        if (plan.tagOutput()) own.add("-D" + MpiRankMain.TAG_OUTPUT + "=true");
        if (plan.outputFolder() != null) {
            own.add("-D" + MpiRankMain.OUTPUT_FOLDER + "=" + plan.outputFolder().toAbsolutePath());
        }
        return own;
    }

    @Override
    Optional<Outcome> ended(Child child, Children children) {
        return killedRank(child, Duration.ZERO).or(() -> Optional.of(Outcome.silent(child.status())));
    }

    private record Casualty(int status, String who) {
        static Optional<Casualty> of(Child launcher, Note.Kind kind, Duration age) {
            return launcher.noteOlderThan(kind, age)
                    .map(note -> note.detail().strip().split(" ", 2))
                    .map(fields -> new Casualty(Integer.parseInt(fields[0]), fields[1]));
        }
    }

    private static Optional<Outcome> killedRank(Child launcher, Duration age) {
        return Casualty.of(launcher, Note.Kind.JVM_KILLED, age)
                .map(rank -> Outcome.failure(Child.killed(rank.who, rank.status - Child.SIGNALLED)));
    }

    private static Optional<Outcome> overlookedFailure(Child launcher) {
        return killedRank(launcher, AFTER_SIGNAL)
                .or(() -> Casualty.of(launcher, Note.Kind.JVM_FAILED, AFTER_STATUS)
                        .map(rank -> new Outcome(rank.status, rank.who + " exited with status " + rank.status + ".")));
    }

    @Override
    Optional<Outcome> check(Duration elapsed, Children children) {
        Optional<Outcome> failure = children.all().stream().findFirst().flatMap(MpiLauncher::overlookedFailure);
        if (failure.isPresent()) return failure;
        Duration limit = plan.timeout();
        if (limit == null || elapsed.compareTo(limit.plus(TIME_TO_REPORT)) < 0) return Optional.empty();
        return Optional.of(Outcome.failure(
                "Timeout: the job did not end in time.\nNeither its ranks nor " + mpiexec.name() + " say why."));
    }
}
