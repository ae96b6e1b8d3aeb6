package org.rondo;

import org.jspecify.annotations.Nullable;
import org.rondo.backend.Backend;
import org.rondo.launch.OwnRecording;
import org.rondo.launch.RankProcess;
import org.rondo.launch.Settings;
import org.rondo.shared.LocalBackend;
import org.rondo.shared.ThreadMemory;
import org.rondo.trace.Recorder;

/**
 * The run that this process is in, as a rank of its launcher's job. Closing a joined team must not wait, or it could
 * hide an exception behind a deadlock, so that run is ended later: by the next one, or as the program ends.
 */
final class Membership {
    private static @Nullable Run current;
    private static boolean hooked;

    private Membership() {}

    static IllegalStateException alreadyInRun() {
        return new IllegalStateException(
                "This rank is in a run already. Pass its team on, or a duplicate() of it, in place of starting another.");
    }

    static void run(Backend backend, RankProgram program) {
        begin(backend).execute(program);
    }

    static Team join(@Nullable Backend backend) {
        if (backend == null && Settings.isOnThreads()) {
            throw new IllegalStateException("Rondo.join() needs a process for each rank, but on threads main runs only"
                    + " once. Use Rondo.run, or run with --on processes or --on mpi.");
        }
        if (backend == null) {
            Recorder recorder = OwnRecording.reserve(1).stream().findFirst().orElse(null);
            Backend alone = new LocalBackend(new ThreadMemory(1, false).fabric(0), 0);
            return new Run(alone, Settings.isStrict(), recorder).join(true);
        }
        Run run = begin(backend);
        hook();
        return run.join(false);
    }

    private static Run begin(Backend backend) {
        Run previous = current();
        if (previous != null && !previous.hasLeft()) throw alreadyInRun();
        if (previous != null) previous.finish();
        backend.watch().check();
        Run run = new Run(backend, Settings.isStrict(), RankProcess.recorder());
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
        } catch (RondoException recorded) {
            // The back end has passed the report on.
        }
    }
}
