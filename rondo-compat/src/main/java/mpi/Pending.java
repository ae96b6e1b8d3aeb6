package mpi;

import java.util.function.Supplier;

/**
 * An operation that has been started.
 *
 * @param core its request in the core
 * @param buffered whether it counts as complete before the core's request does
 * @param completion waits for it, and unpacks what it brought
 */
record Pending(org.rondo.Request core, boolean buffered, Supplier<Status> completion) {
    boolean isComplete() {
        return core.test() || buffered;
    }
}
