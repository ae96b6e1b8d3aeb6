package org.rondo.work;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rondo.Codec;
import org.rondo.Team;

/**
 * A pool of independent tasks of unknown length. Each rank, rank 0 too, takes the next task whenever it is free, and runs
 * it on the thread that called. Results go to rank 0. It is immutable, and can run any number of times.
 *
 * {@snippet :
 * List<Double> areas = Tasks.of(team, Codec.of(Double.class)).map(1000, index -> simulate(index));
 * }
 *
 * <p>Only running the tasks is collective, and all ranks must have chosen the same settings.
 *
 * <p>A task must not communicate on the pool's team. A pool that takes long shows its progress on standard error.
 *
 * @param <R> the type of the results
 */
public final class Tasks<R> {
    final Team team;
    final Codec<R> codec;
    final @Nullable Path journal;
    final int attempts;
    final boolean quiet;

    private Tasks(Team team, Codec<R> codec, @Nullable Path journal, int attempts, boolean quiet) {
        this.team = team;
        this.codec = codec;
        this.journal = journal;
        this.attempts = attempts;
        this.quiet = quiet;
    }

    /**
     * {@return a pool with no journal, which tries each task once}
     *
     * @param <R> the type of the results
     * @param team the ranks that work
     * @param results how a result travels
     */
    public static <R> Tasks<R> of(Team team, Codec<R> results) {
        return new Tasks<>(requireNonNull(team, "team"), requireNonNull(results, "results"), null, 1, false);
    }

    /**
     * {@return this pool with a journal} Rank 0 adds each result to the file as it comes. A task whose result is there is
     * not run again, at any number of ranks. The file knows the number of tasks, but not what they do: give each piece of
     * work its own, and delete it to start afresh.
     *
     * @param file made, with its folders, if there is none. Only rank 0 opens it
     */
    public Tasks<R> journal(Path file) {
        return new Tasks<>(team, codec, requireNonNull(file, "file"), attempts, quiet);
    }

    /**
     * {@return this pool with retries} A task that throws is run again at once, on the same rank.
     *
     * @param most how often a task may run, at least 1
     */
    public Tasks<R> attempts(int most) {
        if (most < 1) throw new IllegalArgumentException("A task needs at least 1 attempt, not " + most);
        return new Tasks<>(team, codec, journal, most, quiet);
    }

    /** {@return this pool without its display of progress} */
    public Tasks<R> quiet() {
        return new Tasks<>(team, codec, journal, attempts, true);
    }

    /**
     * Runs the tasks. Collective: it returns when all have run.
     *
     * @param count the number of tasks, the same on every rank
     * @param task what each does
     * @return on rank 0 the results in task order, and elsewhere an empty list
     * @throws TasksFailedException on every rank, once all have run, if any has failed
     * @throws JournalException on every rank, if the journal cannot be used
     */
    public List<R> map(int count, Task<R> task) {
        checkCount(count);
        List<R> results = new ArrayList<>(Collections.nCopies(team.rank() == 0 ? count : 0, null));
        new Pool<>(this, "Tasks.map", count, requireNonNull(task, "task")).run(results::set);
        return results;
    }

    /**
     * Runs the tasks like {@link #map}, and keeps no results. Collective.
     *
     * <p>Rank 0 gives the handler each result once: first those in the journal, and then the others as they come. It does
     * so one at a time, but not always on the calling thread, and perhaps while a task runs there. If the handler throws, no
     * further task starts, and the exception's one index is that of the result in hand.
     *
     * @param count the number of tasks, the same on every rank
     * @param task what each does
     * @param handler what rank 0 does with a result
     * @throws TasksFailedException on every rank, if a task or the handler has failed
     * @throws JournalException on every rank, if the journal cannot be used
     */
    public void forEach(int count, Task<R> task, ResultHandler<? super R> handler) {
        checkCount(count);
        new Pool<>(this, "Tasks.forEach", count, requireNonNull(task, "task")).run(requireNonNull(handler, "handler"));
    }

    private static void checkCount(int count) {
        if (count < 0) throw new IllegalArgumentException("The number of tasks is negative: " + count);
    }
}
