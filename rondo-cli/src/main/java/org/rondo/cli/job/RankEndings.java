package org.rondo.cli.job;

import java.time.Duration;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rondo.cli.install.Installation;
import org.rondo.cli.rank.Note;

/** Works out how a job on MPI has ended from its ranks' notes, since MPI launchers name no rank and mangle statuses. */
final class RankEndings {
    /**
     * How long the MPI launcher has to end a job that is lost. MPICH's may miss a rank on another host. Open MPI's takes 3 s,
     * and leaves its files behind if a signal comes meanwhile.
     */
    private static final Duration AFTER_LOSS = Duration.ofSeconds(4);

    /** The same after a failure status that the program chose, which the other ranks may be about to give too. */
    private static final Duration AFTER_STATUS = Duration.ofSeconds(10);

    private static final int SIGTERM = 15;
    private static final int NOT_FOUND = 127;
    private static final int NOT_EXECUTABLE = 126;

    private final int ranks;
    private final Set<Integer> started = new HashSet<>();

    private final Set<Integer> returned = new HashSet<>();

    /** The ranks that have chosen their exit status, whatever signal it looks like. */
    private final Set<Integer> exiting = new HashSet<>();

    private final BitSet ended = new BitSet();

    /** The first that the job cannot survive. */
    private @Nullable Verdict loss;

    private @Nullable Verdict firstStatus;

    /** {@code late} is its outcome if the MPI launcher overlooks it until the deadline. */
    private record Verdict(Outcome outcome, Outcome late, long deadline, boolean bySignal) {
        static Verdict of(Outcome outcome, boolean bySignal) {
            return new Verdict(outcome, outcome, System.nanoTime() + AFTER_LOSS.toNanos(), bySignal);
        }

        boolean isOverdue() {
            return System.nanoTime() - deadline >= 0;
        }
    }

    RankEndings(int ranks) {
        this.ranks = ranks;
    }

    synchronized void hear(Note note) {
        switch (note.kind()) {
            case STARTED -> started.add(note.rank());
            case MAIN_RETURNED -> returned.add(note.rank());
            case MAIN_FAILED, EXIT_CALLED -> exiting.add(note.rank());
            case ABORTING -> {
                if (loss == null) loss = Verdict.of(Outcome.silent(Integer.parseInt(note.detail())), true);
            }
            case JVM_ENDED -> {
                String[] fields = note.detail().strip().split(" ", 2);
                noteEnd(note.rank(), Integer.parseInt(fields[0]), fields[1]);
            }
            default -> {}
        }
    }

    private void noteEnd(int rank, int status, String host) {
        if (rank >= 0) ended.set(rank);
        String who = (rank < 0 ? "A rank" : "Rank " + rank) + " on " + host;
        int signal = status - Child.SIGNALLED;
        boolean signalled = signal > 0 && signal <= Child.LAST_SIGNAL;
        if (exiting.contains(rank) || (status == 0 && returned.contains(rank))) {
            if (status == 0 || firstStatus != null) return;
            Outcome late = new Outcome(status, who + " exited with status " + status + ".");
            firstStatus = new Verdict(Outcome.silent(status), late, System.nanoTime() + AFTER_STATUS.toNanos(), false);
            return;
        }
        // After a failure status, the MPI launcher ends the other ranks.
        if (firstStatus != null) return;
        if (signalled) {
            // The peers that it brings down may be heard first. SIGTERM is how the MPI launcher ends those.
            if (loss == null || (!loss.bySignal && signal != SIGTERM))
                loss = Verdict.of(Outcome.loss(Child.killed(who, signal)).blaming(rank), true);
        } else if (loss == null) {
            loss = Verdict.of(explain(who, status, started.contains(rank)).blaming(rank), false);
        }
    }

    private static Outcome explain(String who, int status, boolean started) {
        if (started)
            return new Outcome(
                    status == 0 ? 1 : status, who + " exited with status " + status + ", without leaving its job.");
        if (status != NOT_FOUND && status != NOT_EXECUTABLE) {
            return Outcome.failure(Child.notStarted(who, status) + " Every host needs Rondo at the same path.");
        }
        return Outcome.failure(who + " cannot run " + Installation.java() + ". Every host needs the JDK at that path.");
    }

    /** Once the MPI launcher has ended with this status. */
    synchronized Outcome outcome(int launchersStatus) {
        if (loss != null) return loss.outcome;
        return firstStatus != null ? firstStatus.outcome : Outcome.silent(launchersStatus);
    }

    /** The outcome of a job that the MPI launcher should have ended by now. */
    synchronized Optional<Outcome> overlooked() {
        if (loss != null && loss.isOverdue()) return Optional.of(outcome(1));
        return firstStatus != null && firstStatus.isOverdue() ? Optional.of(firstStatus.late) : Optional.empty();
    }

    synchronized List<Integer> running() {
        return IntStream.range(0, ranks)
                .filter(rank -> !ended.get(rank))
                .boxed()
                .toList();
    }
}
