package org.rondo;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.Failure;
import org.rondo.launch.Membership;
import org.rondo.launch.OwnRecording;
import org.rondo.launch.RankProcess;
import org.rondo.launch.Settings;
import org.rondo.launch.ThreadJob;
import org.rondo.trace.Profile;
import org.rondo.trace.Recorder;
import org.rondo.trace.Recording;

/** How to run ranks as threads of this JVM; see {@link Rondo#threads}. It is immutable, and can run any number of times. */
public final class Job {
    private final int ranks;
    private final boolean strict;
    private final @Nullable Duration limit;
    private final Profile profile;

    Job(int ranks, boolean strict, @Nullable Duration limit, Profile profile) {
        ThreadJob.checkRanks(ranks);
        this.ranks = ranks;
        this.strict = strict;
        this.limit = limit;
        this.profile = profile;
    }

    /** Runs the job that the launcher's settings describe. */
    static void launch(RankProgram program) {
        if (RankProcess.rankOf(Thread.currentThread()) >= 0) throw Membership.alreadyInRun();
        Job job = new Job(Settings.threads(), Settings.isStrict(), Settings.timeout(), Profile.NONE);
        try {
            job.start(program, true, Settings.startNanos(), OwnRecording.reserve(job.ranks));
        } catch (RondoException failure) {
            OwnRecording.noteFailure(failure);
            throw failure;
        }
    }

    /** {@return this job with no send buffered, so that a latent deadlock shows} */
    public Job strict() {
        return new Job(ranks, true, limit, profile);
    }

    /**
     * {@return this job with a time limit} Past it, the job fails with a {@link TimeLimitException} that says where
     * each rank is.
     *
     * @param limit a positive time
     */
    public Job timeout(Duration limit) {
        if (!limit.isPositive()) throw new IllegalArgumentException("The timeout must be positive, not " + limit);
        return new Job(ranks, strict, limit, profile);
    }

    /**
     * {@return this job with statistics} After each run, even one that fails, it prints to standard error each rank's
     * time computing and waiting, the totals of each operation and region, and the rank that the others waited for.
     */
    public Job stats() {
        return new Job(ranks, strict, limit, new Profile(true, profile.trace(), profile.events()));
    }

    /**
     * {@return this job with a trace} Each run, even one that fails, replaces the file with its timeline in the Chrome
     * trace format. The ranks keep their latest events, about 500,000 in all. If the file cannot be written, the run
     * throws {@link IllegalArgumentException} before any rank starts, or else {@link UncheckedIOException} at its end.
     *
     * @param file where the trace goes
     */
    public Job trace(Path file) {
        return trace(new Profile(profile.stats(), Objects.requireNonNull(file, "file"), null));
    }

    /**
     * {@return this job with a trace of a chosen length} See {@link #trace(Path)}.
     *
     * @param file where the trace goes
     * @param events how many of its latest events each rank keeps, in 64 bytes each; from 1 to 10,000,000
     */
    public Job trace(Path file, int events) {
        return trace(new Profile(profile.stats(), Objects.requireNonNull(file, "file"), events));
    }

    private Job trace(Profile traced) {
        return new Job(ranks, strict, limit, traced);
    }

    /**
     * Runs a program on every rank, and waits for them all.
     *
     * @param program what each rank runs
     * @throws RondoException if any rank fails, or the ranks deadlock or disagree
     * @throws IllegalStateException if the rings between so many ranks would not fit in free memory
     */
    public void run(RankProgram program) {
        Objects.requireNonNull(program, "program");
        if (profile.isOn()) runRecorded(program);
        else start(program, false, System.nanoTime(), List.of());
    }

    /**
     * Runs a function on every rank, and waits for them all.
     *
     * @param <T> the type of the results
     * @param function what each rank runs
     * @return the results in rank order; unmodifiable
     * @throws RondoException if any rank fails, or the ranks deadlock or disagree
     * @throws IllegalStateException if the rings between so many ranks would not fit in free memory
     */
    public <T extends @Nullable Object> List<T> call(RankFunction<T> function) {
        Objects.requireNonNull(function, "function");
        @Nullable Object[] results = new Object[ranks];
        run(team -> results[team.rank()] = function.call(team));
        @SuppressWarnings("unchecked")
        List<T> list = (List<T>) Collections.unmodifiableList(Arrays.asList(results));
        return list;
    }

    private void runRecorded(RankProgram program) {
        profile.checkTrace();
        Recording recording = Recording.allocate(ranks, profile.capacity(ranks));
        try {
            start(program, false, System.nanoTime(), recording.reserve(ranks));
        } catch (RondoException failure) {
            try {
                publish(recording, failure.getMessage());
            } catch (UncheckedIOException unwritten) {
                failure.addSuppressed(unwritten);
            }
            throw failure;
        }
        publish(recording, null);
    }

    private void publish(Recording recording, @Nullable String failure) {
        try {
            profile.publish(recording.tracks(), failure, System.err::println);
        } catch (IOException cause) {
            throw new UncheckedIOException(cause.getMessage(), cause);
        }
    }

    /** There is a recorder for each rank, or for none. */
    private void start(RankProgram program, boolean launched, long startNanos, List<Recorder> recorders) {
        Failure failure = new ThreadJob(ranks, launched, new Api.OnTeam(program), Api.INSTANCE, strict, recorders)
                .run(limit, startNanos);
        if (failure != null) throw Api.INSTANCE.exceptionOf(failure);
    }
}
