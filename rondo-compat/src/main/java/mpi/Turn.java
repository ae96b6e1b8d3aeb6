package mpi;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rondo.bridge.Bridge;
import org.rondo.gate.Gate;

/**
 * Makes the several calls of the core in one call of this package a single step, and guards this package's state. It is
 * the core's own gate, so other threads come in whenever one waits, tests a request or serializes, and only then.
 */
final class Turn {
    /** Before {@code Init} there is no rank. */
    private static final Gate BEFORE_INIT = new Gate();

    /** Receives that were freed while active. A program learns from some later call that their data must be there. */
    private static final List<Pending> orphans = new ArrayList<>();

    private Turn() {}

    static void adopt(Pending receive) {
        orphans.add(receive);
    }

    /** {@link #release} must follow. */
    static Gate take() {
        if (Session.hasBegun()) return Bridge.lock(Session.world());
        BEFORE_INIT.enter();
        return BEFORE_INIT;
    }

    /** Runs code of the program's, such as that of serialization, which may need a monitor that a waiting thread has. */
    static <T> T leaveFor(Supplier<T> body) {
        return Session.hasBegun() ? Bridge.unlocked(Session.world(), body) : body.get();
    }

    static void release(Gate turn) {
        try (turn) {
            if (!orphans.isEmpty() && turn.depth() == 1) unpackOrphans();
        }
    }

    private static void unpackOrphans() {
        for (Pending receive : List.copyOf(orphans)) {
            boolean complete = Bridge.isSeeded(Session.world())
                    ? receive.parts().stream().allMatch(Bridge::isDone)
                    : receive.isComplete();
            if (complete && orphans.remove(receive)) receive.finish();
        }
    }

    static void run(Runnable body) {
        Gate turn = take();
        try {
            body.run();
        } finally {
            release(turn);
        }
    }

    static <T extends @Nullable Object> T call(Supplier<T> body) {
        Gate turn = take();
        try {
            return body.get();
        } finally {
            release(turn);
        }
    }
}
