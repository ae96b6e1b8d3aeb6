package org.rondo.work;

/**
 * The work of a pool; see {@link Tasks}. Any rank may get any index, so the result should depend on the index alone.
 *
 * @param <R> the type of the results
 */
@FunctionalInterface
public interface Task<R> {
    /**
     * {@return the result of one task}
     *
     * @param index from 0 to one less than the number of tasks
     * @throws Exception to fail this task and no other
     */
    R run(int index) throws Exception;
}
