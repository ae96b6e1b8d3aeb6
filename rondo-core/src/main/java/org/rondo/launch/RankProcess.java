package org.rondo.launch;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.rondo.DeadlockException;
import org.rondo.MismatchException;
import org.rondo.RankFailedException;
import org.rondo.RondoException;
import org.rondo.TimeLimitException;
import org.rondo.backend.Backend;
import org.rondo.cluster.ClusterRank;
import org.rondo.cluster.MpiLaunch;
import org.rondo.shared.LocalBackend;
import org.rondo.shared.ProcessFabric;
import org.rondo.trace.Recorder;
import org.rondo.trace.Recording;
import org.rondo.watch.Failure;

/** This JVM's place in its launcher's job. The command's wrapper of {@code main} calls it, and so does {@code Rondo}. */
public final class RankProcess {
    private static @Nullable Backend backend;
    private static @Nullable Sentinel sentinel;
    private static @Nullable ClusterRank cluster;
    private static @Nullable Recorder recorder;
    private static volatile @Nullable String refusal;
    private static volatile @Nullable Runnable atEndOfMain;
    private static volatile Runnable atExit = () -> {};

    private RankProcess() {}

    /** Finds the launcher's job, if this JVM is one rank of one. To be called before the program's {@code main}. */
    public static synchronized void attach() {
        if (backend != null) return;
        var _ = Settings.startNanos();
        String file = System.getProperty(Settings.JOB_FILE);
        if (file == null) {
            if (!Settings.isOnThreads()) MpiLaunch.detect().ifPresent(RankProcess::joinCluster);
            return;
        }
        int rank = Integer.getInteger(Settings.RANK);
        ProcessFabric fabric = new ProcessFabric(Path.of(file), rank);
        LocalBackend local = new LocalBackend(fabric, rank);
        backend = local;
        Recording recording = JobRecording.ofLauncher();
        if (recording != null) recorder = recording.recorder(rank);
        sentinel = new Sentinel(local, Long.getLong(Settings.LAUNCHER_PID));
        sentinel.start();
    }

    /** Like {@link #attach}, in a JVM that must be one of this many MPI ranks, whatever started it. Returns its rank. */
    public static synchronized int attachToCluster(int ranks) {
        var _ = Settings.startNanos();
        joinCluster(MpiLaunch.expecting(ranks));
        return requireNonNull(backend).rank();
    }

    /** Whether an MPI launcher has started this JVM among others. */
    public static boolean isOneOfManyMpiRanks() {
        return MpiLaunch.detect().filter(launch -> launch.size() > 1).isPresent();
    }

    private static synchronized void joinCluster(MpiLaunch launch) {
        // MPI cannot be started twice.
        if (refusal != null) throw new RondoException(refusal, null);
        try {
            cluster = ClusterRank.start(launch, Settings.timeout(), Settings.startNanos(), Settings.profile());
        } catch (RondoException thrown) {
            refusal = thrown.getMessage();
            Thread.currentThread().setUncaughtExceptionHandler((_, uncaught) -> mainFailed(uncaught));
            throw thrown;
        }
        ClusterRank joined = cluster;
        backend = joined.backend();
        recorder = joined.recorder();
        Runtime.getRuntime()
                .addShutdownHook(new Thread(() -> joined.shutDown(RankProcess::mainReturned, atExit), "rondo-leave"));
    }

    /** The back end of which this JVM is a rank, now run by the current thread; null if ranks are to be threads. */
    public static synchronized @Nullable Backend backend() {
        attach();
        if (sentinel != null) sentinel.follow(Thread.currentThread());
        return cluster != null ? cluster.backend() : backend;
    }

    /** That of the {@link #backend}'s rank, if its job is recorded. */
    public static synchronized @Nullable Recorder recorder() {
        return recorder;
    }

    /** Says how to end a run that the program joined: in {@link #mainReturned}, and else as the JVM exits. */
    public static synchronized void atEnd(Runnable afterMain, Runnable whenExiting) {
        atEndOfMain = afterMain;
        atExit = whenExiting;
        // A rank of a cluster has its own hook, since it must leave MPI last.
        if (cluster == null) Runtime.getRuntime().addShutdownHook(new Thread(whenExiting, "rondo-leave"));
    }

    /** Throws the job's failure, if ending the program's run finds one. */
    public static void mainReturned() {
        Runnable action = atEndOfMain;
        if (action != null) action.run();
    }

    /** Reports what the program's {@code main} threw, once for the whole job, and returns the exit status. */
    public static int mainFailed(Throwable thrown) {
        Backend joined;
        synchronized (RankProcess.class) {
            joined = backend;
        }
        if (joined != null) return status(joined.watch().fail(Failure.thrown(joined.rank(), thrown)));
        switch (thrown) {
            case RondoException _ when refusal != null -> ClusterRank.reportRefusal(refusal);
            case RankFailedException failed
            when failed.getCause() != null ->
                System.err.println(
                        Failure.thrown(failed.rank(), failed.getCause()).report());
            case RankFailedException _, DeadlockException _, MismatchException _, TimeLimitException _ ->
                System.err.println(thrown.getMessage());
            default -> thrown.printStackTrace();
        }
        return thrown instanceof RondoException failure ? status(failure) : 1;
    }

    private static int status(RondoException failure) {
        return failure instanceof RankFailedException failed ? failed.status() : 1;
    }

    /** The rank that a thread of {@code Rondo.run} is, or -1. */
    public static int rankOf(Thread thread) {
        return thread instanceof ThreadJob.RankThread rank ? rank.launchedRank() : -1;
    }
}
