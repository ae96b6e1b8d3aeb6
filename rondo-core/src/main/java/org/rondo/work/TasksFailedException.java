package org.rondo.work;

import java.io.Serial;
import java.util.Arrays;
import java.util.List;

/**
 * Some tasks of a pool have failed, or the handler of its results has. Every rank gets it, and the team remains usable.
 * The cause is what the first of {@link #indexes} threw last: on other ranks a copy or, if it cannot be serialized, a
 * stand-in with its text and stack.
 */
public final class TasksFailedException extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    /** In ascending order. */
    private final int[] indexes;

    TasksFailedException(String message, int[] indexes, Throwable cause) {
        super(message, cause);
        this.indexes = indexes;
    }

    /** {@return the tasks that have failed, in ascending order} */
    public List<Integer> indexes() {
        return Arrays.stream(indexes).boxed().toList();
    }
}
