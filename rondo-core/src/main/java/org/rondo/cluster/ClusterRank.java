package org.rondo.cluster;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.rondo.RondoException;
import org.rondo.TimeLimitException;
import org.rondo.backend.Backend;
import org.rondo.cluster.Sentinel.TimeLimit;
import org.rondo.trace.Profile;
import org.rondo.trace.Recorder;
import org.rondo.watch.Failure;
import org.rondo.watch.Naps;

/**
 * This JVM's life as a rank of an MPI job. It needs no wrapper round {@code main}. The sentinel's thread starts and
 * finishes MPI, which one thread must do.
 */
public final class ClusterRank {
    /** As for the main thread of a C program, which is where libraries expect to start. */
    private static final long STACK_BYTES = 8 << 20;

    /** Time for the others to give the same verdict, as for a usage error, when a rank exits with a failure status. */
    private static final long EXIT_ALIKE_NANOS = 2_000_000_000;

    private static final int USAGE_STATUS = 2;

    private static final long FINALIZE_PATIENCE_NANOS = 10_000_000_000L;

    /** Up to this much of MPI's start is not counted, or a short time limit could end before the program has begun. */
    private static final Duration LEAST_TIME_TO_START = Duration.ofSeconds(20);

    private final Thread thread = Thread.currentThread();
    private final World world;
    private final MpiTransport transport;
    private final Notices notices;
    private final ClusterWatch watch;
    private final Sentinel sentinel;
    private final ClusterBackend backend;
    private final @Nullable ClusterRecording recording;
    private final @Nullable String traceRefusal;
    private volatile boolean allEnded;
    private volatile boolean finishing;

    private ClusterRank(World world, Thread rankThread, @Nullable TimeLimit limit, Profile profile) {
        this.world = world;
        ClusterRecording wanted = profile.isOn() ? new ClusterRecording(world, profile) : null;
        this.traceRefusal = wanted == null ? null : wanted.tryTrace();
        this.recording = traceRefusal == null ? wanted : null;
        this.transport = new MpiTransport(world);
        this.notices = new Notices(world);
        this.watch = new ClusterWatch(world, notices, transport, rankThread);
        this.sentinel = new Sentinel(world, notices, watch, transport, limit, recording);
        this.backend = new ClusterBackend(world, transport, watch, sentinel);
    }

    /**
     * Starts MPI, together with the other ranks.
     *
     * @param startNanos when this JVM began to join
     * @throws RondoException if there is no library that belongs to the launcher
     */
    public static ClusterRank start(MpiLaunch launch, @Nullable Duration timeout, long startNanos, Profile profile) {
        Thread rankThread = Thread.currentThread();
        CompletableFuture<ClusterRank> started = new CompletableFuture<>();
        Thread.ofPlatform()
                .daemon()
                .name("rondo-sentinel")
                .stackSize(STACK_BYTES)
                .start(() -> {
                    try {
                        World world = World.start(launch);
                        long uncounted = Math.min(System.nanoTime() - startNanos, LEAST_TIME_TO_START.toNanos());
                        TimeLimit limit = timeout == null ? null : new TimeLimit(timeout, startNanos + uncounted);
                        started.complete(new ClusterRank(world, rankThread, limit, profile));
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

    /** A job whose trace cannot be written runs no program: its ranks wait here for the sentinels to end it. */
    private ClusterRank unlessRefused() {
        if (traceRefusal == null) return this;
        if (world.rank() == 0) watch.claim(new Failure(Failure.Kind.OTHER, 0, USAGE_STATUS, traceRefusal, null));
        while (true) Naps.take(Naps.LONGEST_NANOS);
    }

    /** This rank's, if the job is recorded. */
    public @Nullable Recorder recorder() {
        return recording == null ? null : recording.recorder();
    }

    private static ClusterRank await(CompletableFuture<ClusterRank> started) {
        try {
            return started.join();
        } catch (CompletionException failed) {
            throw switch (failed.getCause()) {
                case RondoException refusal -> refusal;
                case TimeoutException _ ->
                    new TimeLimitException("Timeout: MPI did not start in time. Check that every rank has started, and"
                            + " that the hosts can reach each other.");
                case null, default -> new RondoException("MPI did not start: " + failed.getCause(), failed.getCause());
            };
        }
    }

    /**
     * Prints why MPI did not start, once per host, since without MPI the ranks cannot agree on one. The others linger,
     * because a launcher ends the job as soon as any rank exits.
     */
    public static void reportRefusal(String report) {
        if (MpiLaunch.isFirstOnItsHost()) ClusterWatch.print(report);
        else Naps.until(() -> false, EXIT_ALIKE_NANOS);
    }

    private void serve() {
        sentinel.serve();
        allEnded = true;
        if (recording != null) recording.publish();
        finishing = true;
        notices.close();
        transport.close();
        world.finish();
    }

    /** The back end, which the current thread is about to run. What that thread fails to catch ends the job. */
    public Backend backend() {
        Thread current = Thread.currentThread();
        watch.follow(current);
        if (!(current.getUncaughtExceptionHandler() instanceof JobEnder)) {
            current.setUncaughtExceptionHandler(new JobEnder(current.getUncaughtExceptionHandler()));
        }
        return backend;
    }

    private final class JobEnder implements Thread.UncaughtExceptionHandler {
        private final Thread.UncaughtExceptionHandler previous;

        JobEnder(Thread.UncaughtExceptionHandler previous) {
            this.previous = previous;
        }

        @Override
        public void uncaughtException(Thread failed, Throwable thrown) {
            var _ = watch.fail(Failure.thrown(world.rank(), thrown));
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
    public void shutDown(Runnable afterMain, Runnable atExit) {
        Shutdown shutdown = Shutdown.inspect();
        // A signal means that the launcher is ending the job, and will say why.
        if (shutdown.cause() == Shutdown.Cause.SIGNAL) {
            if (recording != null) recording.publishSignal();
            return;
        }
        if (shutdown.isError()) {
            backend.markFailingExit();
            Thread.ofPlatform().daemon().start(() -> failUnlessAllExit(shutdown));
        }
        try {
            (shutdown.cause() == Shutdown.Cause.MAIN_ENDED ? afterMain : atExit).run();
        } catch (RondoException recorded) {
            // The job has failed, and the sentinel ends it.
        }
        if (backend.isInRun()) {
            watch.claim(failure(
                    shutdown,
                    ", in the middle of a run.\nA rank must return from Rondo.run, or close the team that it joined."
                            + " To end the whole job, call team.abort."));
        } else if (!watch.hasFailed()) {
            sentinel.exit(failure(
                    shutdown,
                    ", but other ranks wait for it in a further run.\nCall Rondo.run or Rondo.join on all ranks."));
        }
        Naps.until(() -> finishing || !thread.isAlive(), Long.MAX_VALUE);
        if (!Naps.until(() -> !thread.isAlive(), FINALIZE_PATIENCE_NANOS)) {
            ClusterWatch.print("Warning: rank " + world.rank() + " has ended its program, but MPI_Finalize hangs.");
        }
    }

    private void failUnlessAllExit(Shutdown shutdown) {
        if (!Naps.until(() -> allEnded, EXIT_ALIKE_NANOS)) watch.claim(failure(shutdown, "."));
    }

    private Failure failure(Shutdown shutdown, String ending) {
        String report = "Rank " + world.rank() + " " + shutdown.describe() + ending;
        return new Failure(Failure.Kind.RANK, world.rank(), shutdown.failureStatus(), report, null);
    }
}
