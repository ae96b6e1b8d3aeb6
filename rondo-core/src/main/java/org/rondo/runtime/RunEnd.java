package org.rondo.runtime;

import org.jspecify.annotations.Nullable;
import org.rondo.fault.Awaited;
import org.rondo.fault.Mismatches;
import org.rondo.fault.Wait;
import org.rondo.spi.Condition;
import org.rondo.spi.RunBarrier;
import org.rondo.supervise.Supervisor;
import org.rondo.window.Windows;

/** What a rank does with the others once its program is over: settles what it left pending, and frees the run's memory. */
final class RunEnd {
    private final Run run;
    private final RunBarrier barrier;
    private final @Nullable Windows windows;

    RunEnd(Run run, @Nullable Windows windows) {
        this.run = run;
        this.barrier = run.backend.barrier();
        this.windows = windows;
    }

    /** A rank whose JVM is {@code exiting} waits for as little as the back end allows. */
    void settle(boolean exiting) {
        run.requests.awaitAllButReceives(run.progress);
        if (windows != null) windows.endService();
        boolean alone = exiting && barrier.abandon();
        if (!alone) awaitQuiet();
        if (run.choices != null) run.choices.matchAll();
        run.requests.endReceives(run.mailbox, run.progress);
        if (run.checks != null && !exiting) run.checks.checkAllSeen();
        reportUnreceived();
        if (!alone) endTogether();
    }

    /** Waits until every rank has come, and all that they sent has reached this rank's mailbox. */
    private void awaitQuiet() {
        do {
            barrier.arrive();
            Meeting meeting = new Meeting(barrier);
            run.progress.await(meeting, meeting);
        } while (!barrier.isQuiet());
        run.progress.drain();
    }

    /** It does not poll, since no message of the next run may reach this run's mailbox. */
    private void endTogether() {
        barrier.depart();
        Meeting meeting = new Meeting(barrier);
        run.progress.awaitWithoutPolling(meeting, meeting);
        Supervisor supervisor = run.backend.supervisor();
        supervisor.check();
        supervisor.leaveRun();
        run.engine.release();
        run.allocations.freeAll();
        if (windows != null) windows.freeAll();
    }

    private void reportUnreceived() {
        String unreceived = run.mailbox.describeUnreceived();
        if (run.mailbox.discardUnreceived()) throw run.fail(Mismatches.ofCallNeverMade(run.rank()));
        if (unreceived != null)
            System.err.println("Warning: rank " + run.rank() + " never received " + unreceived + ".");
    }

    /** One that has been begun. */
    private static final class Meeting implements Awaited, Condition {
        private final RunBarrier barrier;
        private boolean passed;

        Meeting(RunBarrier barrier) {
            this.barrier = barrier;
        }

        @Override
        public boolean holds() {
            passed = passed || barrier.isPassed();
            return passed;
        }

        @Override
        public Wait describe() {
            return Wait.FINISHED;
        }
    }
}
