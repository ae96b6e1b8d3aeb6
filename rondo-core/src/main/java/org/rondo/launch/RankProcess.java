package org.rondo.launch;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.Failure;
import org.rondo.fault.JobFailure;
import org.rondo.memory.Memory;
import org.rondo.mpi.MpiLaunch;
import org.rondo.runtime.Backend;
import org.rondo.shm.HostFile;
import org.rondo.shm.MappedMemory;
import org.rondo.supervise.StatusBoard;
import org.rondo.supervise.ThreadCensus;
import org.rondo.trace.Recorder;
import org.rondo.trace.Recording;

/** This JVM's place in its launcher's job. The command's wrapper of {@code main} calls it, and so does {@code Rondo}. */
public final class RankProcess {
    private static @Nullable Backend backend;

    private static @Nullable ClusterRank cluster;
    private static @Nullable Recorder recorder;
    private static volatile @Nullable Failure refusal;
    private static volatile @Nullable Runnable atEndOfMain;
    private static volatile Runnable atExit = () -> {};

    private RankProcess() {}

    /** Finds the launcher's job, if this JVM is one rank of one. To be called before the program's {@code main}. */
    public static synchronized void attach() {
        if (backend != null) return;
        var _ = Settings.startNanos();
        String file = System.getProperty(Settings.JOB_FILE);
        if (file == null) {
            if (!Settings.isOnThreads())
                MpiLaunch.detect().ifPresent(launch -> joinCluster(launch, ClusterListener.NONE));
            return;
        }
        int rank = Integer.getInteger(Settings.RANK);
        MappedMemory memory = new MappedMemory(map(Path.of(file)), rank, null, false);
        StatusBoard board = Backends.boardOf(memory.control());
        backend = Backends.local(memory, board, rank, ThreadCensus.ofJvm(null), null);
        Recording recording = JobRecording.ofLauncher();
        if (recording != null) recorder = recording.recorder(rank);
        new ProcessWatchdog(backend.supervisor(), Long.getLong(Settings.LAUNCHER_PID)).start();
    }

    private static Memory map(Path path) {
        if (!Files.exists(path)) throw new IllegalStateException("The job's launcher is gone: no " + path);
        try {
            return HostFile.open(path);
        } catch (IOException cause) {
            throw new UncheckedIOException("Cannot open the job's shared memory at " + path, cause);
        }
    }

    /** Like {@link #attach}, in a JVM that must be one of this many MPI ranks, whatever started it. Returns its rank. */
    public static synchronized int attachToCluster(int ranks, ClusterListener listener) {
        var _ = Settings.startNanos();
        joinCluster(MpiLaunch.expecting(ranks), listener);
        return requireNonNull(backend).rank();
    }

    /** Has the {@link ClusterListener} of every rank of this job on MPI told of a signal. */
    public static synchronized void signalRanks(int number) {
        requireNonNull(cluster).signalAll(number);
    }

    /** Of this rank of a job on MPI. */
    public static synchronized HostFacts host() {
        return requireNonNull(cluster).host();
    }

    /** Whether this JVM has the variables that an MPI launcher gives a rank, if only by inheritance. */
    public static boolean isInMpiJob() {
        return MpiLaunch.isInJob();
    }

    /** Whether an MPI launcher has started this JVM among others. */
    public static boolean isOneOfManyMpiRanks() {
        return MpiLaunch.detect().filter(launch -> launch.size() > 1).isPresent();
    }

    private static synchronized void joinCluster(MpiLaunch launch, ClusterListener listener) {
        // MPI cannot be started twice.
        if (refusal != null) throw new JobFailure(refusal);
        try {
            cluster =
                    ClusterRank.start(launch, Settings.timeout(), Settings.startNanos(), Settings.profile(), listener);
        } catch (JobFailure thrown) {
            refusal = thrown.failure();
            Thread.currentThread().setUncaughtExceptionHandler((_, uncaught) -> {
                if (report(uncaught).isEmpty()) uncaught.printStackTrace();
            });
            throw thrown;
        }
        ClusterRank joined = cluster;
        backend = joined.backend();
        recorder = joined.recorder();
        Runtime.getRuntime()
                .addShutdownHook(new Thread(() -> joined.shutDown(RankProcess::mainReturned, atExit), "rondo-leave"));
    }

    /** Whether this JVM has joined a launcher's job as one rank. */
    public static synchronized boolean isRank() {
        return backend != null;
    }

    /** The back end on which the current thread is about to run a rank; null if ranks are to be threads. */
    static synchronized @Nullable Backend backend() {
        attach();
        if (backend != null) backend.supervisor().follow(Thread.currentThread());
        if (cluster != null) Shutdown.listenForExit();
        return cluster != null ? cluster.backend() : backend;
    }

    /** That of the {@link #backend}'s rank, if its job is recorded. */
    static synchronized @Nullable Recorder recorder() {
        return recorder;
    }

    /** Says how to end a run that the program joined: in {@link #mainReturned}, and else as the JVM exits. */
    static synchronized void atEnd(Runnable afterMain, Runnable whenExiting) {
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

    /**
     * Has what the program's {@code main} threw reported once for the whole job, and returns the exit status. It is empty if
     * this JVM is the whole job, and must report that itself.
     */
    public static OptionalInt report(Throwable thrown) {
        Backend joined;
        synchronized (RankProcess.class) {
            joined = backend;
        }
        if (joined != null)
            return OptionalInt.of(joined.supervisor()
                    .fail(Failure.thrown(joined.rank(), thrown))
                    .failure()
                    .status());
        Failure refused = refusal;
        if (refused == null || !refused.message().equals(thrown.getMessage())) return OptionalInt.empty();
        ClusterRank.reportRefusal(refused.message());
        return OptionalInt.of(1);
    }

    /** The text for the console about what a rank threw, with what the job's message has to add. */
    public static String describe(int rank, Throwable thrown, String message) {
        Failure plain = Failure.thrown(rank, thrown);
        return plain.report()
                + (message.startsWith(plain.message())
                        ? message.substring(plain.message().length())
                        : "");
    }

    /** The rank that a thread of {@code Rondo.run} is, or -1. */
    public static int rankOf(Thread thread) {
        return thread instanceof ThreadJob.RankThread rank ? rank.launchedRank() : -1;
    }
}
