package org.rondo;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.Failure;
import org.rondo.fault.JobFailure;
import org.rondo.launch.ChildJob;
import org.rondo.launch.Explorer;
import org.rondo.launch.Membership;
import org.rondo.launch.RankProcess;
import org.rondo.launch.Settings;
import org.rondo.launch.Simulation;
import org.rondo.launch.ThreadJob;
import org.rondo.launch.ThreadRuns;
import org.rondo.runtime.Communicator;
import org.rondo.runtime.Facade;
import org.rondo.runtime.Internals;
import org.rondo.trace.Profile;

/**
 * How to run ranks: as {@linkplain Rondo#threads threads} of this JVM, as {@linkplain Rondo#processes processes} or
 * {@linkplain Rondo#mpi on MPI}. It is immutable, and can run any number of times. Only threads can simulate hosts and
 * follow seeds; any other job throws {@link IllegalStateException} when it is asked to.
 */
public final class Job {
    static {
        Internals.offer(Api.INSTANCE);
    }

    private final int ranks;
    private final boolean strict;
    private final @Nullable Duration limit;
    private final Profile profile;
    private final Simulation simulation;

    /** Null if the ranks are threads. */
    private final @Nullable ChildJob child;

    Job(
            int ranks,
            boolean strict,
            @Nullable Duration limit,
            Profile profile,
            Simulation simulation,
            @Nullable ChildJob child) {
        this.simulation = simulation;
        this.child = child;
        if (child == null) ThreadJob.checkRanks(ranks);
        else if (ranks < 1) throw new IllegalArgumentException("A job needs at least one rank, not " + ranks);
        this.ranks = ranks;
        this.strict = strict;
        this.limit = limit;
        this.profile = profile;
    }

    /** Runs the job that the launcher's settings describe. */
    static void launch(RankProgram program) {
        if (RankProcess.rankOf(Thread.currentThread()) >= 0) throw Membership.alreadyInRun();
        Job job = new Job(
                Settings.threads(), Settings.isStrict(), Settings.timeout(), Profile.NONE, Simulation.NONE, null);
        job.start(new WithoutResult(program), true);
    }

    /**
     * {@return this job in strict mode} No send is buffered, so that a latent deadlock shows. A span that changes before its
     * send is awaited, two pending receives that overlap, and a request that is never awaited each fail the job.
     */
    public Job strict() {
        return new Job(ranks, true, limit, profile, simulation, child);
    }

    /**
     * {@return this job with a time limit} Past it, the job fails with a {@link TimeLimitException} that says where
     * each rank is.
     *
     * @param limit a positive time
     */
    public Job timeout(Duration limit) {
        if (!limit.isPositive()) throw new IllegalArgumentException("The timeout must be positive, not " + limit);
        return new Job(ranks, strict, limit, profile, simulation, child);
    }

    /**
     * {@return this job on simulated hosts} Ranks share memory only with those of their own host. {@link Team#node},
     * routing, collectives, windows and the search for deadlocks are as on a cluster, and no MPI is needed. The
     * command calls it {@code --simulate-hosts}.
     *
     * @param ranksPerHost how many consecutive ranks each host has
     * @throws IllegalArgumentException unless they are positive, and add up to the job's ranks
     */
    public Job hosts(int... ranksPerHost) {
        return new Job(ranks, strict, limit, profile, simulated().onHosts(ranks, ranksPerHost), child);
    }

    /**
     * {@return this job with its choices made from a seed, and not by timing} The seed decides which sender a wildcard meets,
     * whether a send is buffered, which request {@link Request#awaitAny} returns, when a test or a probe succeeds, and the
     * order of calls on windows. All are legal, so a correct program passes with any seed, and the same seed gives the same
     * run. It does not decide races on static fields, or among a rank's own threads.
     *
     * @param seed any number
     */
    public Job seed(long seed) {
        return new Job(ranks, strict, limit, profile, simulated().from(seed), child);
    }

    /**
     * {@return this job, run under many seeds} They count up from its {@linkplain #seed seed}, or from 1. The first failure
     * ends it, and names its seed and the choices that mattered. {@link #call} also throws a {@link MismatchException} if two
     * results of a rank differ, by {@link Objects#deepEquals}. A time limit is for each run.
     *
     * @param schedules how many runs, at least 1
     */
    public Job explore(int schedules) {
        return new Job(ranks, strict, limit, profile, simulated().exploring(schedules), child);
    }

    /**
     * {@return this job with statistics} After each run, even one that fails, it prints to standard error each rank's
     * time computing and waiting, the totals of each operation and region, and the rank that the others waited for.
     */
    public Job stats() {
        return new Job(ranks, strict, limit, new Profile(true, profile.trace(), profile.events()), simulation, child);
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

    /**
     * {@return this job with further options of {@code rondo run}} For instance {@code "-Xmx4g"}, {@code "-Dsize=100"} or
     * {@code "--hosts", "a,b"}. A run throws {@link IllegalArgumentException} if the launcher refuses them.
     *
     * @param options the words, as on the command line
     * @throws IllegalStateException if the ranks are threads
     */
    public Job options(String... options) {
        if (child == null) throw new IllegalStateException("A job of threads has no launcher to take options");
        return new Job(ranks, strict, limit, profile, simulation, child.with(List.of(options)));
    }

    private Simulation simulated() {
        if (child != null)
            throw new IllegalStateException("Only a job of threads can be simulated. Use Rondo.threads.");
        return simulation;
    }

    Job neverSimulated() {
        return new Job(ranks, strict, limit, profile, Simulation.NEVER, child);
    }

    private Job trace(Profile traced) {
        return new Job(ranks, strict, limit, traced, simulation, child);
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
        if (child == null) start(new WithoutResult(program), false);
        else start(child, program, false);
    }

    /**
     * As {@link #run(RankProgram)}. The compiler chooses this one for a lambda, which can then reach other JVMs.
     *
     * @param program what each rank runs
     */
    public void run(SerializableRankProgram program) {
        run((RankProgram) program);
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
        @Nullable Object[] results = child == null ? start(function, false) : start(child, function, true);
        @SuppressWarnings("unchecked")
        List<T> list = (List<T>) Collections.unmodifiableList(Arrays.asList(results));
        return list;
    }

    /**
     * As {@link #call(RankFunction)}. The compiler chooses this one for a lambda, which can then reach other JVMs.
     *
     * @param <T> the type of the results
     * @param function what each rank runs
     * @return the results in rank order; unmodifiable
     */
    public <T extends @Nullable Object> List<T> call(SerializableRankFunction<T> function) {
        return call((RankFunction<T>) function);
    }

    private @Nullable Object[] start(ChildJob job, Object work, boolean hasResult) {
        @Nullable Object[] results = new Object[ranks];
        try {
            job.configured(ranks, strict, limit, profile).run(work, hasResult, results);
        } catch (JobFailure failed) {
            throw Api.INSTANCE.exceptionOf(failed.failure());
        }
        return results;
    }

    /** A program as a function with no result. It is not a lambda, whose linking would slow the start of every job. */
    private record WithoutResult(RankProgram program) implements RankFunction<@Nullable Object> {
        @Override
        public @Nullable Object call(Team team) throws Exception {
            program.run(team);
            return null;
        }
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record Keeping(
            RankFunction<?> function, @Nullable Object[] results) implements Facade.Program {
        @Override
        public void run(Communicator world) throws Exception {
            results[world.group.rank()] = function.call(new Team(world));
        }
    }

    /** Returns the ranks' results. {@code launched} marks the job of {@link Rondo#run}. */
    private @Nullable Object[] start(RankFunction<?> function, boolean launched) {
        Simulation chosen = simulation.orSettings(ranks);
        @Nullable Object[] results = new Object[ranks];
        ThreadRuns runs = new ThreadRuns(ranks, chosen.hosts(), launched, strict, limit, profile, Api.INSTANCE);
        Failure failure = chosen.isSeeded()
                ? new Explorer(chosen, ranks, strict, launched)
                        .explore((seed, trail, own) -> runs.run(new Keeping(function, own), seed, trail), results)
                : runs.run(new Keeping(function, results), 0, null);
        if (failure == null) return results;
        RondoException thrown = Api.INSTANCE.exceptionOf(failure);
        runs.noteFailure(thrown);
        throw thrown;
    }
}
