package org.rondo.cli.job;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.rondo.cli.console.Console;
import org.rondo.cli.rank.Note;
import org.rondo.launch.Handover;
import org.rondo.nativelib.Signals;

/**
 * Runs one job from start to end. A subclass per back end says which processes to start and what their ends mean; this
 * class has the console, the signals and the clock, and leaves no process behind.
 */
public abstract class Launcher {
    /** How long ranks have to end by themselves after a failure. */
    static final Duration AFTER_FAILURE = Duration.ofMillis(500);

    /** How long their shutdown hooks then have. */
    private static final Duration KILL_AFTER = Duration.ofMillis(300);

    /** How long those have when the command is told to end. */
    private static final Duration DEFAULT_GRACE = Duration.ofMillis(1500);

    /** The same for a program that then saves a checkpoint. */
    private static final Duration SAVING_GRACE = Duration.ofSeconds(60);

    private static final int MOST_RANKS_NAMED = 8;

    /** Short beside the 2 s in which a failed job must end, and long enough to take nothing from spinning ranks. */
    private static final Duration POLL = Duration.ofMillis(50);

    /** How long a signal leaves for the statistics and the trace. */
    private static final Duration TIME_TO_PUBLISH = Duration.ofSeconds(30);

    private static final int SIGHUP = 1;
    private static final int SIGINT = 2;
    private static final int SIGPIPE = 13;
    private static final int SIGTERM = 15;

    final JobPlan plan;
    private final CountDownLatch signalled = new CountDownLatch(1);
    private final CountDownLatch terminated = new CountDownLatch(1);
    private final CountDownLatch finished = new CountDownLatch(1);
    private volatile boolean hurried;
    private volatile @Nullable Children ownChildren;
    private boolean rankWasLost;

    /**
     * Whether SIGUSR1 has been passed on. It asks a job to stop, or kills one that does not listen. It holds for every
     * run of the job.
     */
    private static volatile boolean forwarded;

    Launcher(JobPlan plan) {
        this.plan = plan;
    }

    /**
     * Runs the job, reports a failure, and returns the command's exit status.
     *
     * @throws IllegalArgumentException with advice, if this machine cannot run such a job
     */
    public final int launch() throws IOException, InterruptedException {
        try (Console console = new Console(plan.ranks(), plan.tagOutput(), plan.outputFolder(), plan.isRestart())) {
            Children children = new Children(console);
            ownChildren = children;
            Runtime.getRuntime().addShutdownHook(new Thread(() -> onSignal(children), "rondo-signal"));

            Outcome outcome;
            try {
                start(children, console);
                boolean isUnwanted = forwarded;
                for (String name : List.of("USR1", "USR2")) {
                    Signals.handle(name, () -> {
                        if (name.equals("USR1")) noteForwarded();
                        forward(Signals.number(name), children);
                    });
                }
                outcome = isUnwanted
                        ? Outcome.failure("SIGUSR1 came between two runs, so the job is not started again.")
                        : supervise(children, console);
            } finally {
                children.terminate(timeToEnd());
                terminated.countDown();
                cleanUp();
            }
            children.drainOutput();
            rankWasLost = outcome.isLoss();
            if (outcome.status() == 0) outcome = outputFault(console).orElse(outcome);
            if (!outcome.report().isEmpty() && !Handover.tryLeave(outcome.rank(), outcome.status(), outcome.report()))
                console.report(outcome.report());
            if (outcome.status() != 0) adviseOnHeap(children, console);
            return publish(outcome, console);
        } finally {
            plan.recording().close();
            finished.countDown();
        }
    }

    private static void noteForwarded() {
        forwarded = true;
    }

    /** Starts the job's processes. */
    abstract void start(Children children, Console console) throws IOException;

    /** Takes note of a process's end, and returns the job's outcome if that decides it. */
    abstract Optional<Outcome> ended(Child child, Children children) throws InterruptedException;

    /** Called many times a second. Returns the job's outcome if it has failed, or run out of time. */
    abstract Optional<Outcome> check(Duration elapsed, Children children) throws InterruptedException;

    /** Called once every process has ended. */
    void cleanUp() throws IOException {}

    /** Passes a signal on to every rank. Any thread may call it. */
    void forward(int signal, Children children) {
        for (Child child : children.all()) Signals.send(child.process().toHandle(), signal);
    }

    /** Has SIGTERM reach every rank, and waits for their shutdown hooks. Returns who has not ended in time. */
    Optional<String> stop(Children children) throws InterruptedException {
        children.askToEnd();
        awaitHooks(() -> children.haveEnded() || failureInSaving(children).isPresent());
        return describeRanks(children.all().stream()
                .filter(child -> child.process().isAlive())
                .map(Child::rank)
                .toList());
    }

    /** The failure of a job that is saving its state after a signal. Any other job is expected to die then. */
    private Optional<Outcome> failureInSaving(Children children) {
        return saves() ? failureSoFar(children) : Optional.empty();
    }

    /** What has gone wrong since the job was told to stop, apart from that signal itself. */
    Optional<Outcome> failureSoFar(Children children) {
        return children.all().stream()
                .filter(child -> !child.process().isAlive() && child.signal() != 0 && !isShared(child.signal()))
                .findFirst()
                .map(child -> child.explain(child.rank() < 0 ? "The job" : "Rank " + child.rank(), true));
    }

    /** How long the job's processes have between SIGTERM and SIGKILL, after a failure. */
    Duration timeToEnd() {
        return KILL_AFTER;
    }

    final Duration grace() {
        return grace(saves());
    }

    private boolean saves() {
        Children started = ownChildren;
        return started != null && started.all().stream().anyMatch(child -> child.has(Note.Kind.SAVES_ON_SIGNAL));
    }

    final Duration grace(boolean saves) {
        return Objects.requireNonNullElse(plan.grace(), saves ? SAVING_GRACE : DEFAULT_GRACE);
    }

    /** Whether the job has ended because a rank was killed or crashed, and nobody has asked it to stop. */
    public final boolean mayRestart() {
        return rankWasLost && signalled.getCount() > 0 && !forwarded;
    }

    /** A second Ctrl-C cuts it short. */
    final void awaitHooks(BooleanSupplier done) throws InterruptedException {
        Signals.handle("INT", () -> hurried = true);
        long start = System.nanoTime();
        while (!done.getAsBoolean()
                && !hurried
                && Duration.ofNanos(System.nanoTime() - start).compareTo(grace()) < 0) Thread.sleep(POLL.dividedBy(5));
    }

    static Optional<String> describeRanks(List<Integer> ranks) {
        if (ranks.isEmpty()) return Optional.empty();
        String named =
                ranks.stream().limit(MOST_RANKS_NAMED).map(String::valueOf).collect(Collectors.joining(", "));
        int more = ranks.size() - MOST_RANKS_NAMED;
        return Optional.of(
                (ranks.size() == 1 ? "Rank " : "Ranks ") + named + (more > 0 ? " and " + more + " more" : ""));
    }

    private Outcome stopOnSignal(Children children, Console console) throws InterruptedException {
        Optional<String> late = stop(children);
        console.muteMpiLauncher();
        Optional<Outcome> failure = failureInSaving(children);
        if (failure.isPresent()) return failure.get();
        String seconds =
                BigDecimal.valueOf(grace().toMillis(), 3).stripTrailingZeros().toPlainString();
        String ending = hurried
                ? " had not ended at the second signal, and had to be killed."
                : " did not end within " + seconds
                        + " s of SIGTERM, and had to be killed. --grace TIME gives shutdown hooks longer.";
        return late.map(who -> Outcome.failure(who + ending)).orElse(Outcome.silent(1));
    }

    /** Returns the exit status, which a trace that cannot be written turns into a failure. */
    private int publish(Outcome outcome, Console console) {
        String failure = outcome.report();
        if (signalled.getCount() == 0) failure = "The job was stopped by a signal.";
        if (failure.isEmpty()) failure = "The job ended with status " + outcome.status() + ".";
        try {
            plan.recording().publish(outcome.status() == 0 ? null : failure, console::report);
            return outcome.status();
        } catch (IOException unwritten) {
            console.report(String.valueOf(unwritten.getMessage()));
            return outcome.status() == 0 ? 1 : outcome.status();
        }
    }

    private Outcome supervise(Children children, Console console) throws InterruptedException {
        long start = System.nanoTime();
        int running = children.all().size();
        while (true) {
            Optional<Child> child = children.nextEnded(POLL);
            // The JVM then exits with the signal's status, whatever this returns.
            if (isSignalled(child.map(Child::signal).orElse(0))) return stopOnSignal(children, console);
            Optional<Outcome> outcome = outputFault(console);
            if (outcome.isEmpty() && child.isPresent()) {
                outcome = ended(child.get(), children);
                running--;
            }
            if (outcome.isEmpty()) outcome = check(Duration.ofNanos(System.nanoTime() - start), children);
            if (console.fault().isPresent()) console.muteMpiLauncher();
            if (outcome.isPresent()) return outcome.get();
            if (running == 0) return Outcome.SUCCESS;
        }
    }

    /** A terminal signals the whole job, so a child may die of a signal that the launcher is about to get too. */
    private boolean isSignalled(int childSignal) throws InterruptedException {
        return signalled.await(isShared(childSignal) ? 200 : 0, TimeUnit.MILLISECONDS);
    }

    private static boolean isShared(int signal) {
        return signal == SIGINT || signal == SIGTERM || signal == SIGHUP;
    }

    private static void adviseOnHeap(Children children, Console console) {
        children.all().stream()
                .flatMap(child -> child.note(Note.Kind.HEAP_FULL).stream())
                .findFirst()
                .ifPresent(note -> console.report("The JVM's heap holds " + note.detail()
                        + " MiB. Give it more with -Xmx, or run fewer ranks on this machine."));
    }

    private static Optional<Outcome> outputFault(Console console) {
        return console.fault()
                .map(fault -> fault.reason().isEmpty()
                        ? Outcome.silent(Child.SIGNALLED + SIGPIPE)
                        : Outcome.failure(fault.reason()));
    }

    /** Runs as a shutdown hook. The main thread stops the job, unless it is stuck, and gets a moment for the last output. */
    private void onSignal(Children children) {
        signalled.countDown();
        try {
            if (!terminated.await(grace().plus(timeToEnd()).plusSeconds(1).toMillis(), TimeUnit.MILLISECONDS))
                children.terminate(KILL_AFTER);
            boolean _ = finished.await(plan.recording().isOn() ? TIME_TO_PUBLISH.toSeconds() : 1, TimeUnit.SECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
