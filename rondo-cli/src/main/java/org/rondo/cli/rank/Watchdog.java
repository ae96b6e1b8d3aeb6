package org.rondo.cli.rank;

import org.rondo.launch.Settings;

/** Halts a JVM whose ranks are threads when its launcher is gone, or when main outlasts the time limit between runs. */
final class Watchdog extends Thread {
    private static final int PERIOD_MILLIS = 200;

    private final Thread main = Thread.currentThread();
    /** Made now, because a class that is first used when the heap is full is lost for good. */
    private final ProcessHandle self = ProcessHandle.current();

    private final Witness witness;
    private final long launcher;

    Watchdog(Witness witness, long launcher) {
        super("rondo-watchdog");
        this.witness = witness;
        this.launcher = launcher;
        setDaemon(true);
    }

    @Override
    public void run() {
        long limitMillis = Long.getLong(Settings.TIMEOUT, Long.MAX_VALUE);
        // Two looks in a row, since the core's own report takes a moment to reach main once the ranks have ended.
        for (int overdue = 0; overdue < 2; ) {
            try {
                Thread.sleep(PERIOD_MILLIS);
                // An orphan gets a new parent at once, whereas a killed launcher's id lives on until it is reaped.
                long parent = self.parent().map(ProcessHandle::pid).orElse(0L);
                if (parent != launcher) Runtime.getRuntime().halt(1);
                boolean late = (System.nanoTime() - Settings.startNanos()) / 1_000_000 > limitMillis;
                overdue = late && !witness.isFailingOrInRun() ? overdue + 1 : 0;
            } catch (InterruptedException | OutOfMemoryError _) {
                // The program's doing, and no reason to stop watching.
            }
        }
        witness.timedOut(main);
        Runtime.getRuntime().halt(1);
    }
}
