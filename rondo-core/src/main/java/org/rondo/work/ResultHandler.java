package org.rondo.work;

/**
 * Takes the results of a pool as they come; see {@link Tasks#forEach}.
 *
 * @param <R> the type of the results
 */
@FunctionalInterface
public interface ResultHandler<R> {
    /**
     * Takes one result.
     *
     * @param index that of the task
     * @param result what it returned
     * @throws Exception to stop the pool
     */
    void accept(int index, R result) throws Exception;
}
