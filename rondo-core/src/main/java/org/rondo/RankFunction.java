package org.rondo;

import org.jspecify.annotations.Nullable;

/**
 * What every rank of a job runs, when it has a result.
 *
 * @param <T> the type of the result
 */
@FunctionalInterface
public interface RankFunction<T extends @Nullable Object> {
    /**
     * Runs one rank.
     *
     * @param team all the job's ranks
     * @return this rank's result
     * @throws Exception which fails the whole job
     */
    T call(Team team) throws Exception;
}
