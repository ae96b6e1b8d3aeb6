package org.rondo.launch;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.rondo.fault.Failure;
import org.rondo.memory.MemoryLimits;
import org.rondo.shm.ControlBlock;
import org.rondo.shm.HostFile;
import org.rondo.supervise.RollCall;
import org.rondo.supervise.StatusBoard;

/** The launcher's side of a job of processes. Any thread may use it. */
public final class ProcessJob implements AutoCloseable {
    public static final int MAX_RANKS = ControlBlock.MAX_RANKS;

    /** The complete text for the console, and the job's exit status. */
    public record Outcome(String report, int status) {}

    private final HostFile file;
    private final StatusBoard board;

    private ProcessJob(HostFile file) {
        this.file = file;
        this.board = Backends.boardOf(file.control());
    }

    /** Makes the job's shared memory. Throws IllegalArgumentException or IllegalStateException, with advice. */
    public static ProcessJob create(int ranks) {
        ControlBlock.checkRanks(ranks);
        checkMemory(ranks);
        try {
            return new ProcessJob(new HostFile(ranks, StatusBoard.bytes(ranks, ranks), false));
        } catch (IOException cause) {
            throw new IllegalStateException(
                    "Cannot make the job's shared memory: " + cause
                            + ". Raise the limits on address space and file size (ulimit -v, ulimit -f), or run on threads.",
                    cause);
        }
    }

    /** Throws IllegalArgumentException, with advice, unless a job of so many threads or processes fits in free memory. */
    public static void checkMemory(int ranks) {
        try {
            ControlBlock.checkMemory(ranks);
        } catch (IllegalStateException refusal) {
            throw new IllegalArgumentException(refusal.getMessage(), refusal);
        }
    }

    /** As {@link MemoryLimits#addressSpaceBytes}. */
    public static long addressSpaceBytes() {
        return MemoryLimits.addressSpaceBytes();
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
        return board.isInRun(rank);
    }

    /** Notes a clean exit, so that ranks which wait for this one get a deadlock report. */
    public void exited(int rank) {
        board.markExited(rank);
    }

    /** Fails the job, unless it has failed already. */
    public void fail(int rank, String report, int status) {
        board.publish(new Failure(Failure.Kind.RANK, rank, status, report, null));
    }

    /** Asks the ranks where they are, and fails the job with their answers. */
    public void timeOut(Duration limit) {
        board.startRollCall();
        board.publish(new RollCall(limit, board.ranks(), board::answerOf).await());
    }

    /** The job's first failure. Cheap enough to poll. */
    public Optional<Outcome> failure() {
        Failure failure = board.failure();
        return failure == null ? Optional.empty() : Optional.of(new Outcome(failure.report(), failure.status()));
    }

    @Override
    public void close() {
        Failure failure = board.failure();
        if (failure != null) Handover.tryLeave(failure);
        file.close();
    }
}
