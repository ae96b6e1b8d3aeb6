package org.rondo.launch;

import static java.util.Objects.requireNonNull;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.Failure;
import org.rondo.fault.JobFailure;
import org.rondo.mpi.MpiFacts;
import org.rondo.mpi.MpiLaunch;
import org.rondo.mpi.World;
import org.rondo.runtime.Backend;
import org.rondo.spi.Naps;
import org.rondo.supervise.Limits;
import org.rondo.supervise.Supervisor;
import org.rondo.supervise.ThreadCensus;
import org.rondo.trace.Profile;
import org.rondo.trace.Recorder;

/**
 * This JVM's life as a rank of an MPI job. It needs no wrapper round {@code main}. The watchdog's thread starts and
 * finishes MPI, which one thread must do.
 */
final class ClusterRank {
    /** As for the main thread of a C program, which is where libraries expect to start. */
    private static final long STACK_BYTES = 8 << 20;

    /** Time for the others to give the same verdict, as for a usage error, when a rank exits with a failure status. */
    private static final long EXIT_ALIKE_NANOS = 2_000_000_000;

    /** From a failure's report to the end of the job: time for {@code finally} blocks, and for output to get out. */
    private static final long GRACE_NANOS = 300_000_000;

    /** How long the rank that made the report gets to end the job before this one does. */
    private static final long STAND_IN_NANOS = 3_000_000_000L;

    private static final long SIGNAL_PATIENCE_NANOS = 1_000_000_000;

    private static final int USAGE_STATUS = 2;
    private static final int SIGTERM = 15;

    private static final long FINALIZE_PATIENCE_NANOS = 10_000_000_000L;

    /** Up to this much of MPI's start is not counted, or a short time limit could end before the program has begun. */
    private static final Duration LEAST_TIME_TO_START = Duration.ofSeconds(20);

    private final Thread thread = Thread.currentThread();
    private final World world;
    private final HostFacts host;
    private final ClusterListener listener;
    private final MpiBackend mpi;
    private final Supervisor supervisor;
    private final @Nullable ClusterRecording recording;
    private final @Nullable String traceRefusal;
    private volatile boolean allEnded;
    private volatile boolean finishing;
    private volatile boolean reported;
    private volatile boolean stopping;
    private long failedAt;

    private ClusterRank(World world, Thread rankThread, Limits limits, Profile profile, ClusterListener listener) {
        this.world = world;
        this.listener = listener;
        Domain domain = Domain.meet(world);
        MpiFacts library = world.library();
        this.host = new HostFacts(
                world.hostName(),
                library.file(),
                library.version(),
                library.threadLevel(),
                domain.topology().localSize() == world.hostSize());
        ClusterRecording wanted = profile.isOn() ? new ClusterRecording(world, profile) : null;
        this.traceRefusal = wanted == null ? null : wanted.tryTrace();
        this.recording = traceRefusal == null ? wanted : null;
        this.mpi = new MpiBackend(world, domain, limits, ThreadCensus.ofJvm(null), this::report);
        this.supervisor = mpi.backend().supervisor();
        supervisor.follow(rankThread);
        mpi.coordinator().listenForSignals(this::onSignal);
    }

    private void onSignal(int number) {
        // A program that listens for the signal goes on, saves its state and ends in the usual way.
        boolean endsJob = number == SIGTERM && !StopRequest.isListening();
        listener.onSignal(number);
        if (endsJob) stop();
    }

    private void stop() {
        stopping = true;
        mpi.coordinator().stop();
    }

    /**
     * Starts MPI, together with the other ranks.
     *
     * @param startNanos when this JVM began to join
     * @throws JobFailure if there is no library that belongs to the launcher
     */
    static ClusterRank start(
            MpiLaunch launch, @Nullable Duration timeout, long startNanos, Profile profile, ClusterListener listener) {
        Thread rankThread = Thread.currentThread();
        Duration hostSilence = Settings.hostTimeout();
        CompletableFuture<ClusterRank> started = new CompletableFuture<>();
        Thread.ofPlatform()
                .daemon()
                .name("rondo-watchdog")
                .stackSize(STACK_BYTES)
                .start(() -> {
                    try {
                        World world = World.start(launch);
                        long uncounted = Math.min(System.nanoTime() - startNanos, LEAST_TIME_TO_START.toNanos());
                        Limits limits = new Limits(timeout, startNanos + uncounted, hostSilence);
                        started.complete(new ClusterRank(world, rankThread, limits, profile, listener));
                    } catch (RuntimeException | Error thrown) {
                        started.completeExceptionally(thrown);
                        return;
                    }
                    started.join().serve();
                });
        if (timeout == null) return await(started).unlessRefused();
        long millis = Math.max(timeout.toMillis(), LEAST_TIME_TO_START.toMillis());
        return await(started.copy().orTimeout(millis, TimeUnit.MILLISECONDS)).unlessRefused();
    }

    /** A job whose trace cannot be written runs no program: its ranks wait here for the watchdogs to end it. */
    private ClusterRank unlessRefused() {
        if (traceRefusal == null) return this;
        if (world.rank() == 0) supervisor.claim(new Failure(Failure.Kind.OTHER, 0, USAGE_STATUS, traceRefusal, null));
        while (true) Naps.take(Naps.LONGEST_NANOS);
    }

    /** This rank's, if the job is recorded. */
    @Nullable
    Recorder recorder() {
        return recording == null ? null : recording.recorder();
    }

    HostFacts host() {
        return host;
    }

    void signalAll(int number) {
        mpi.coordinator().signalAll(number);
    }

    private static ClusterRank await(CompletableFuture<ClusterRank> started) {
        try {
            return started.join();
        } catch (CompletionException failed) {
            throw switch (failed.getCause()) {
                case JobFailure refusal -> refusal;
                case TimeoutException _ ->
                    new JobFailure(
                            Failure.of(
                                    Failure.Kind.TIME_LIMIT,
                                    0,
                                    "Timeout: MPI did not start in time. Check that every rank has started, and that the hosts can reach each other."));
                case null, default -> JobFailure.refusal("MPI did not start: " + failed.getCause(), failed.getCause());
            };
        }
    }

    /**
     * Prints why MPI did not start, once per host, since without MPI the ranks cannot agree on one. The others linger,
     * because a launcher ends the job as soon as any rank exits.
     */
    static void reportRefusal(String report) {
        if (!MpiLaunch.isFirstOnItsHost()) Naps.until(() -> false, EXIT_ALIKE_NANOS);
        else if (!Handover.tryLeave(-1, 1, report)) print(report);
    }

    /** In one write, and to the real standard error, wherever the program has sent its own. */
    static void print(String report) {
        byte[] bytes = (report + "\n").getBytes(System.err.charset());
        new PrintStream(new FileOutputStream(FileDescriptor.err)).write(bytes, 0, bytes.length);
    }

    private void report(Failure first) {
        if (!Handover.tryLeave(first)) print(first.report());
        reported = true;
    }

    private void serve() {
        if (!mpi.serve(this::isGraceOver))
            abort(requireNonNull(supervisor.failure()).status());
        allEnded = true;
        if (recording != null) recording.publish();
        finishing = true;
        mpi.close();
        world.finish();
    }

    /** The rank that made the report ends the job, so that the launcher's own remarks name the same rank. */
    private boolean isGraceOver() {
        // The end of the job would cut short the shutdown hooks of all ranks.
        if (stopping) return false;
        try {
            if (failedAt == 0 && recording != null)
                recording.publishFailure(requireNonNull(supervisor.failure()).message());
        } catch (OutOfMemoryError passing) {
            // The job must end whatever becomes of its recording.
        }
        if (failedAt == 0) failedAt = System.nanoTime();
        return System.nanoTime() - failedAt >= (reported ? GRACE_NANOS : STAND_IN_NANOS);
    }

    private void abort(int status) {
        try {
            listener.onAbort(status);
            world.abort(status, GRACE_NANOS);
        } finally {
            Runtime.getRuntime().halt(status);
        }
    }

    /** The back end, which the current thread is about to run. What that thread fails to catch ends the job. */
    Backend backend() {
        Thread current = Thread.currentThread();
        supervisor.follow(current);
        if (!(current.getUncaughtExceptionHandler() instanceof JobEnder)) {
            current.setUncaughtExceptionHandler(new JobEnder(current.getUncaughtExceptionHandler()));
        }
        return mpi.backend();
    }

    private final class JobEnder implements Thread.UncaughtExceptionHandler {
        private final Thread.UncaughtExceptionHandler previous;

        JobEnder(Thread.UncaughtExceptionHandler previous) {
            this.previous = previous;
        }

        @Override
        public void uncaughtException(Thread failed, Throwable thrown) {
            var _ = supervisor.fail(Failure.thrown(world.rank(), thrown));
            // The JDK's own handler would print the failure again, on every rank.
            if (!(previous instanceof ThreadGroup) || Thread.getDefaultUncaughtExceptionHandler() != null) {
                previous.uncaughtException(failed, thrown);
            }
        }
    }

    /**
     * Leaves the job, from a shutdown hook. It returns once all ranks have, and never if the job fails.
     *
     * @param afterMain ends a joined run, if the program ended without {@code System.exit}
     * @param atExit ends a run that the program joined and left
     */
    void shutDown(Runnable afterMain, Runnable atExit) {
        Shutdown shutdown = Shutdown.inspect();
        // A signal means that the launcher is ending the job, and will say why.
        if (shutdown.cause() == Shutdown.Cause.SIGNAL) {
            leaveOnSignal();
            return;
        }

        if (shutdown.isError()) {
            supervisor.markFailingExit();
            Thread.ofPlatform().daemon().start(() -> failUnlessAllExit(shutdown));
        }
        try {
            (shutdown.cause() == Shutdown.Cause.MAIN_ENDED ? afterMain : atExit).run();
        } catch (RuntimeException recorded) {
            // The job has failed, and the watchdog ends it.
        }
        if (supervisor.isInRun()) {
            supervisor.claim(failure(shutdown, ", in the middle of a run.\n" + ExitAdvice.get()));

        } else if (!supervisor.hasFailed()) {
            mpi.exit(failure(
                    shutdown,
                    ", but other ranks wait for it in a further run.\nCall Rondo.run or Rondo.join on all ranks."));
        }
        Naps.until(() -> finishing || stopping || !thread.isAlive(), Long.MAX_VALUE);
        if (stopping && !finishing) {
            leaveOnSignal();
        } else if (!Naps.until(() -> !thread.isAlive(), FINALIZE_PATIENCE_NANOS)) {
            print("Warning: rank " + world.rank() + " has ended its program, but MPI_Finalize hangs.");
        }
    }

    /** It lingers until the other ranks' watchdogs have stopped calling the library. */
    private void leaveOnSignal() {
        stop();
        if (recording != null) recording.publishSignal();
        var _ = Naps.until(mpi.coordinator()::hasPassedSignalsOn, SIGNAL_PATIENCE_NANOS);
        var _ = Naps.until(() -> false, GRACE_NANOS);
    }

    private void failUnlessAllExit(Shutdown shutdown) {
        if (!Naps.until(() -> allEnded, EXIT_ALIKE_NANOS)) supervisor.claim(failure(shutdown, "."));
    }

    private Failure failure(Shutdown shutdown, String ending) {
        String report = "Rank " + world.rank() + " " + shutdown.describe() + ending;
        return new Failure(Failure.Kind.RANK, world.rank(), shutdown.failureStatus(), report, null);
    }
}
