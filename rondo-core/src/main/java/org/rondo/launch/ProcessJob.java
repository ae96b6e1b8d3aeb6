package org.rondo.launch;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.rondo.shared.Control;
import org.rondo.shared.JobFile;
import org.rondo.shared.LocalWatch;
import org.rondo.watch.Naps;
import org.rondo.watch.Place;
import org.rondo.watch.Reports;

/** The launcher's side of a job of processes. Any thread may use it. */
public final class ProcessJob implements AutoCloseable {
    public static final int MAX_RANKS = Control.MAX_RANKS;

    private static final long ROLL_CALL_NANOS = 700_000_000;

    /** The complete text for the console, and the job's exit status. */
    public record Failure(String report, int status) {}

    private final JobFile file;
    private final Control control;

    private ProcessJob(JobFile file) {
        this.file = file;
        this.control = file.control();
    }

    /** Makes the job's shared memory. Throws IllegalArgumentException or IllegalStateException, with advice. */
    public static ProcessJob create(int ranks) {
        Control.checkRanks(ranks);
        checkMemory(ranks);
        return new ProcessJob(new JobFile(ranks));
    }

    /** Throws IllegalArgumentException, with advice, unless a job of so many threads or processes fits in free memory. */
    public static void checkMemory(int ranks) {
        try {
            Control.checkMemory(ranks);
        } catch (IllegalStateException refusal) {
            throw new IllegalArgumentException(refusal.getMessage(), refusal);
        }
    }

    /** The options by which a rank's JVM finds the job. */
    public List<String> jvmOptions(int rank) {
        return List.of(
                "-D" + Settings.JOB_FILE + "=" + file.path(),
                "-D" + Settings.RANK + "=" + rank,
                "-D" + Settings.LAUNCHER_PID + "=" + ProcessHandle.current().pid());
    }

    /** Whether the rank has joined a run and not left it. */
    public boolean isInRun(int rank) {
        return control.isInRun(rank);
    }

    /** Notes a clean exit, so that ranks which wait for this one get a deadlock report. */
    public void exited(int rank) {
        control.markExited(rank);
    }

    /** Fails the job, unless it has failed already. */
    public void fail(int rank, String report, int status) {
        LocalWatch.record(
                control, new org.rondo.watch.Failure(org.rondo.watch.Failure.Kind.RANK, rank, status, report, null));
    }

    /** Asks the ranks where they are, and fails the job with their answers. */
    public void timeOut(Duration limit) {
        control.startRollCall();
        long start = System.nanoTime();
        List<Place> places = new ArrayList<>();
        for (int rank = 0; rank < control.ranks(); rank++) {
            while (control.answerOf(rank) == null
                    && !control.hasExited(rank)
                    && System.nanoTime() - start < ROLL_CALL_NANOS) {
                Naps.take(Naps.LONGEST_NANOS);
            }
            Place answer = control.answerOf(rank);
            String silence =
                    control.hasExited(rank) ? Place.EXITED : "does not answer: starting, stopped or collecting";
            places.add(answer != null ? answer : new Place(silence, ""));
        }
        LocalWatch.record(control, Reports.timeLimit(limit, places));
    }

    /** The job's first failure. Cheap enough to poll. */
    public Optional<Failure> failure() {
        var failure = control.failure();
        return failure == null ? Optional.empty() : Optional.of(new Failure(failure.message(), failure.status()));
    }

    @Override
    public void close() {
        file.close();
    }
}
