package org.rondo;

import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rondo.launch.RankProcess;
import org.rondo.launch.Settings;
import org.rondo.launch.ThreadJob;
import org.rondo.shared.Control;

/** How to run ranks as threads of this JVM; see {@link Rondo#threads}. It is immutable, and can run any number of times. */
public final class Job {
    private final int ranks;
    private final boolean strict;
    private final @Nullable Duration limit;

    Job(int ranks, boolean strict, @Nullable Duration limit) {
        Control.checkRanks(ranks);
        this.ranks = ranks;
        this.strict = strict;
        this.limit = limit;
    }

    /** Runs the job that the launcher's settings describe. */
    static void launch(RankProgram program) {
        if (RankProcess.rankOf(Thread.currentThread()) >= 0) throw Membership.alreadyInRun();
        Duration limit = Settings.timeout();
        new Job(Settings.threads(), Settings.isStrict(), limit).start(program, true, Settings.startNanos());
    }

    /** {@return this job with no send buffered, so that a latent deadlock shows} */
    public Job strict() {
        return new Job(ranks, true, limit);
    }

    /**
     * {@return this job with a time limit} Past it, the job fails with a {@link TimeLimitException} that says where
     * each rank is.
     *
     * @param limit a positive time
     */
    public Job timeout(Duration limit) {
        if (!limit.isPositive()) throw new IllegalArgumentException("The timeout must be positive, not " + limit);
        return new Job(ranks, strict, limit);
    }

    /**
     * Runs a program on every rank, and waits for them all.
     *
     * @param program what each rank runs
     * @throws RondoException if any rank fails, or the ranks deadlock or disagree
     */
    public void run(RankProgram program) {
        start(Objects.requireNonNull(program, "program"), false, System.nanoTime());
    }

    /**
     * Runs a function on every rank, and waits for them all.
     *
     * @param <T> the type of the results
     * @param function what each rank runs
     * @return the results in rank order; unmodifiable
     * @throws RondoException if any rank fails, or the ranks deadlock or disagree
     */
    public <T extends @Nullable Object> List<T> call(RankFunction<T> function) {
        Objects.requireNonNull(function, "function");
        @Nullable Object[] results = new Object[ranks];
        run(team -> results[team.rank()] = function.call(team));
        @SuppressWarnings("unchecked")
        List<T> list = (List<T>) Collections.unmodifiableList(Arrays.asList(results));
        return list;
    }

    private void start(RankProgram program, boolean launched, long startNanos) {
        new ThreadJob(ranks, launched, backend -> new Run(backend, strict).execute(program)).run(limit, startNanos);
    }
}
