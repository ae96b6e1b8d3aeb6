package mpi;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An operation that has been started.
 *
 * @param parts its requests in the core
 * @param buffered whether it counts as complete before they do
 * @param unpacks whether a receive's data reaches the program's buffer only in its completion
 * @param completion waits for it, and unpacks what it brought
 */
record Pending(List<org.rondo.Request> parts, boolean buffered, boolean unpacks, Supplier<Status> completion) {
    Pending(List<org.rondo.Request> parts, boolean buffered, Supplier<Status> completion) {
        this(parts, buffered, false, completion);
    }

    Pending(org.rondo.Request core, boolean buffered, Supplier<Status> completion) {
        this(List.of(core), buffered, completion);
    }

    /** A request of the core that is not complete, if there is one. */
    org.rondo.@Nullable Request outstanding() {
        for (org.rondo.Request part : parts) {
            if (!part.test()) return part;
        }
        return null;
    }

    boolean isComplete() {
        return outstanding() == null || buffered;
    }

    /** Blocks until {@link #finish} has little or nothing to wait for. It may be called again. */
    void await() {
        if (buffered) return;
        for (org.rondo.Request part : parts) part.await();
    }

    Status finish() {
        return completion.get();
    }

    void cancel() {
        for (org.rondo.Request part : parts) part.cancel();
    }
}
