package org.rondo.cli.job;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.rondo.cli.console.Console;
import org.rondo.cli.console.FrameWriter;
import org.rondo.cli.console.Pump;
import org.rondo.cli.rank.MpiRankMain;
import org.rondo.cli.rank.Note;
import org.rondo.launch.Settings;
import org.rondo.nativelib.Signals;

/**
 * Has an MPI launcher start the ranks, which report their own failures. That launcher gets neither the user's streams nor
 * signals, since each kind treats them in its own way. They go as frames and {@link Orders} through its pipes.
 */
public final class MpiLauncher extends Launcher {
    /** How long after the time limit the ranks have to say where they are, even if MPI is slow to start. */
    private static final Duration TIME_TO_REPORT = Duration.ofSeconds(30);

    /** How long an MPI launcher that is told to end has to remove its files. */
    private static final Duration TIME_TO_CLEAN_UP = Duration.ofSeconds(3);

    /**
     * Starts a rank's JVM and tells of its end. After SIGTERM it stays for the time of the other ranks' hooks. Its arguments
     * are the format of a note, that time, the rank to debug, the option that does so, and the JVM's command line.
     */
    private static final String RANK_SCRIPT = String.join(
            "; ",
            MpiEnvironment.UNPACKING_SCRIPT,
            // The names are ones that no user's environment has.
            "_rank=${OMPI_COMM_WORLD_RANK:-${PMI_RANK:-${PMIX_RANK:-${PALS_RANKID:-${SLURM_PROCID:--1}}}}}",
            "_note=$1 _grace=$2 _debugged=$3 _agent=$4 _java=$5 _stopping=",
            "shift 5",
            "trap _stopping=yes TERM",
            "trap : INT USR1 USR2",
            // Beforehand, since a peer that sees its socket close may end the job within milliseconds.
            "_host=$(uname -n)",
            "if [ \"$_rank\" = \"$_debugged\" ]; then set -- \"$_agent\" \"$@\"; fi",
            "\"$_java\" -D" + MpiRankMain.SHELL_RANK + "=$_rank \"$@\"",
            "_status=$?",
            "printf \"$_note\" \"" + Note.Kind.JVM_ENDED + " $_rank $_status $_host\" >&2",
            // MPICH's launcher kills the job if an order finds no reader, so the shell reads until no more can come.
            "if [ \"$PMI_RANK\" = 0 ] && [ $_status -le " + Child.SIGNALLED + " ]",
            "then printf \"$_note\" \"" + Note.Kind.ORDERS_UNREAD + " 0 \" >&2",
            "timeout 5 cat >/dev/null 2>&1",
            "fi",
            "if [ -n \"$_stopping\" ]; then sleep \"$_grace\"; fi",
            "exit $_status");

    /** Ends the MPI launcher, its first argument, if this process is killed. The second is a file to remove. */
    private static final String GUARD_SCRIPT = String.join(
            "; ",
            "read -r line",
            "rm -f \"$2\"",
            "kill \"$1\"",
            "for second in 1 2 3 4 5; do sleep 1; kill -0 \"$1\" || exit; done",
            "kill -KILL \"$1\"");

    private final Mpiexec mpiexec;
    private final Hosts hosts;
    private final Orders orders = new Orders();
    private final RankEndings endings;

    /** Keeps a process from the signals of the user's terminal. It is empty where the system lacks the program. */
    private final List<String> inOwnSession =
            Mpiexec.locate("setsid").map(Path::toString).stream().toList();

    private @Nullable Process guard;

    /** @throws IllegalArgumentException with advice, if there is no such MPI launcher */
    public MpiLauncher(JobPlan plan, Hosts hosts, @Nullable String launcher) throws IOException {
        super(plan);
        mpiexec = Mpiexec.find(launcher);
        this.hosts = hosts;
        endings = new RankEndings(plan.ranks());
    }

    @Override
    void start(Children children, Console console) throws IOException {
        ProcessBuilder builder = new ProcessBuilder();
        List<String> command = builder.command();
        command.addAll(inOwnSession);
        mpiexec.prepare(builder.environment());
        command.addAll(mpiexec.command(plan.ranks(), hosts.place(plan.ranks())));
        command.addAll(rankCommand(console));
        Child child = children.startMpiLauncher(builder, plan.ranks(), note -> {
            orders.hear(note);
            endings.hear(note);
        });
        if (child == null) return;
        startGuard(child.process());
        orders.connect(child.process().getOutputStream());
        if (!inOwnSession.isEmpty()) passOnSuspension(child.process().toHandle());
    }

    private List<String> rankCommand(Console console) {
        List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", RANK_SCRIPT, "rondo"));
        command.add(FrameWriter.shellFormat(console.marker()));
        command.add(Long.toString(grace().toSeconds() + 2));
        JobPlan.Debug debug = plan.debug();
        command.addAll(debug == null ? List.of("-", "-") : List.of("" + debug.rank(), JvmCommand.agent(debug)));
        command.addAll(
                new JvmCommand(plan, hosts.ranksPerHost(plan.ranks()), console.marker()).options(ownOptions(), false));
        command.addAll(List.of(MpiRankMain.class.getName(), plan.program().mainClass()));
        plan.arguments().stream().map(MpiRankMain::encode).forEach(command::add);
        return command;
    }

    private List<String> ownOptions() {
        List<String> own = new ArrayList<>(plan.recording().delegate());
        Duration limit = plan.timeout();
        if (limit != null) own.add("-D" + Settings.TIMEOUT + "=" + limit.toMillis());
        // A rank at a breakpoint is silent.
        if (plan.debug() != null) own.add("-D" + Settings.HOST_TIMEOUT + "=0");
        // A little longer, so that this process has seen who is late.
        own.add("-D" + MpiRankMain.GRACE + "=" + (grace().toMillis() + 100));
        own.add("-D" + MpiRankMain.SAVING_GRACE + "=" + (grace(true).toMillis() + 100));
        // A host may lack the user's locale.
        for (String property : List.of("stdin.encoding", "stdout.encoding", "stderr.encoding")) {
            own.add("-D" + property + "=" + System.getProperty(property));
        }
        return own;
    }

    private void startGuard(Process guarded) throws IOException {
        List<String> command = new ArrayList<>(inOwnSession);
        Path machineFile = mpiexec.machineFile();
        command.addAll(List.of(
                "/bin/sh",
                "-c",
                GUARD_SCRIPT,
                "rondo",
                "" + guarded.pid(),
                machineFile == null ? "" : machineFile.toString()));
        guard = new ProcessBuilder(command)
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD)
                .start();
    }

    private static void passOnSuspension(ProcessHandle launcher) {
        Signals.handle("TSTP", () -> {
            Signals.send(launcher, Signals.number("TSTP"));
            Signals.handle("CONT", () -> Signals.send(launcher, Signals.number("CONT")));
            Signals.send(ProcessHandle.current(), Signals.number("STOP"));
        });
    }

    @Override
    void forward(int signal, Children children) {
        orders.signal(signal);
    }

    @Override
    Optional<String> stop(Children children) throws InterruptedException {
        if (!orders.areHeard()) return Optional.empty();
        orders.signal(Signals.number("TERM"));
        awaitHooks(() -> {
            // MPICH's launcher passes on no order while it cannot write.
            for (Child child : children.all()) child.pumps().forEach(Pump::bypassIfStuck);
            return endings.running().isEmpty() || children.haveEnded();
        });
        return describeRanks(endings.running());
    }

    @Override
    Optional<Outcome> failureSoFar(Children children) {
        return Optional.of(endings.outcome(0))
                .filter(outcome -> outcome.isLoss() && !outcome.report().contains("(SIGTERM)"));
    }

    @Override
    Duration timeToEnd() {
        return TIME_TO_CLEAN_UP;
    }

    @Override
    Optional<Outcome> ended(Child child, Children children) throws InterruptedException {
        // The verdict needs every note.
        children.drainOutput();
        return Optional.of(endings.outcome(child.status()));
    }

    @Override
    Optional<Outcome> check(Duration elapsed, Children children) {
        Optional<Outcome> failure = endings.overlooked();
        if (failure.isPresent()) return failure;
        Duration limit = plan.timeout();
        if (limit == null || elapsed.compareTo(limit.plus(TIME_TO_REPORT)) < 0) return Optional.empty();
        return Optional.of(Outcome.failure(
                "Timeout: the job did not end in time.\nNeither its ranks nor " + mpiexec.name() + " say why."));
    }

    @Override
    void cleanUp() throws IOException {
        if (guard != null) guard.destroyForcibly();
        Path machineFile = mpiexec.machineFile();
        if (machineFile != null) Files.deleteIfExists(machineFile);
    }
}
