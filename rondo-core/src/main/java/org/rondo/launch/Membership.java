package org.rondo.launch;

import org.jspecify.annotations.Nullable;
import org.rondo.fault.Failure;
import org.rondo.fault.JobFailure;
import org.rondo.runtime.Backend;
import org.rondo.runtime.Communicator;
import org.rondo.runtime.Facade;
import org.rondo.runtime.Run;
import org.rondo.trace.Recorder;

/**
 * The run that this process is in, as a rank of its launcher's job. Closing a joined team must not wait, or it could
 * hide an exception behind a deadlock, so that run is ended later: by the next one, or as the program ends.
 */
public final class Membership {
    private static @Nullable Run current;
    private static boolean hooked;

    /** The team that a thread joins, where each rank of a job of threads runs its own copy of {@code main}. */
    private static final InheritableThreadLocal<@Nullable Communicator> OFFERED = new InheritableThreadLocal<>();

    private Membership() {}

    public static IllegalStateException alreadyInRun() {
        return new IllegalStateException(
                "This rank is in a run already. Pass its team on, or a duplicate() of it, in place of starting another.");
    }

    /** Runs a program, if this JVM is a rank of a launcher's job. Returns whether it is. */
    public static boolean tryRun(Facade.Program program, Facade facade) {
        Backend backend = backend(facade);
        if (backend != null) begin(backend, facade).execute(program);
        return backend != null;
    }

    private static @Nullable Backend backend(Facade facade) {
        try {
            return RankProcess.backend();
        } catch (JobFailure refusal) {
            throw facade.exceptionOf(refusal.failure());
        }
    }

    /** Has {@link #join} give this team to the calling rank thread, and to the threads that it starts. */
    public static void offer(Communicator world) {
        OFFERED.set(world);
    }

    /** Whether the calling thread's rank is a thread that stands for a process. */
    public static boolean isOffered() {
        return OFFERED.get() != null;
    }

    public static Communicator join(Facade facade) {
        Communicator offered = OFFERED.get();
        if (offered != null) return offered;
        Backend backend = backend(facade);
        if (backend == null && Settings.isOnThreads()) {
            throw new IllegalStateException("Rondo.join() needs a process for each rank, but on threads main runs only"
                    + " once. Use Rondo.run, or run with --on processes or --on mpi.");
        }
        if (backend == null) {
            Recorder recorder = OwnRecording.reserve(1).stream().findFirst().orElse(null);
            return new Run(Backends.alone(), Settings.isStrict(), recorder, facade).join(true);
        }
        Run run = begin(backend, facade);
        hook();
        return run.join(false);
    }

    private static Run begin(Backend backend, Facade facade) {
        Run previous = current();
        if (previous != null && !previous.hasLeft()) throw alreadyInRun();
        if (previous != null) previous.finish();
        Failure failure = backend.supervisor().failure();
        if (failure != null) throw facade.exceptionOf(failure);
        Run run = new Run(backend, Settings.isStrict(), RankProcess.recorder(), facade);
        synchronized (Membership.class) {
            current = run;
        }
        return run;
    }

    private static synchronized @Nullable Run current() {
        return current;
    }

    private static synchronized void hook() {
        if (hooked) return;
        hooked = true;
        RankProcess.atEnd(Membership::finishAfterMain, Membership::finishAtExit);
    }

    private static void finishAfterMain() {
        Run run = current();
        if (run != null) run.finish();
    }

    /** An exit in mid-run is a failure, which the launcher reports. */
    private static void finishAtExit() {
        Run run = current();
        try {
            if (run != null && run.hasLeft()) run.abandon();
        } catch (RuntimeException recorded) {
            // The back end has passed the report on.
        }
    }
}
