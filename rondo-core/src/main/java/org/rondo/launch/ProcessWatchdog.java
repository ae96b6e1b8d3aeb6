package org.rondo.launch;

import java.util.concurrent.locks.LockSupport;
import org.rondo.supervise.Supervisor;

/** Acts for a rank's process while the rank is busy: on a failure, a roll call or the launcher's death. */
final class ProcessWatchdog extends Thread {
    private static final long PERIOD_NANOS = 100_000_000;

    /** Looking for the launcher reads files, so it is done on every few rounds only. */
    private static final int ROUNDS_PER_LOOK = 3;

    private final Supervisor supervisor;
    private final long launcherPid;

    ProcessWatchdog(Supervisor supervisor, long launcherPid) {
        super("rondo-watchdog");
        this.supervisor = supervisor;
        this.launcherPid = launcherPid;
        setDaemon(true);
    }

    @Override
    public void run() {

        for (long round = 1; ; round++) {
            LockSupport.parkNanos(PERIOD_NANOS);
            try {
                supervisor.attend();
                if (round % ROUNDS_PER_LOOK == 0 && !descendsFromLauncher())
                    Runtime.getRuntime().halt(1);
            } catch (OutOfMemoryError passing) {
                // The rank reports that itself, and may yet recover; the watch must go on either way.
            }
        }
    }

    /** A dead launcher can linger as a zombie, but its children get another parent at once. */
    private boolean descendsFromLauncher() {
        ProcessHandle process = ProcessHandle.current();
        while (process != null && process.pid() != launcherPid)
            process = process.parent().orElse(null);
        return process != null;
    }
}
