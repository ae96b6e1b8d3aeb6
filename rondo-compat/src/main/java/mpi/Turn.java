package mpi;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets one thread at a time communicate, and refuses the others before they have changed anything. The core's own
 * refusal comes too late for that, because one call of this package may make several of the core's.
 */
final class Turn {
    /** Ids of threads are positive. */
    private static final long NOBODY = 0;

    private static final AtomicLong holder = new AtomicLong(NOBODY);

    /** How many of the holder's calls are inside each other. */
    private static int depth;

    /** Receives that were freed while active. A program learns from some later call that their data must be there. */
    private static final List<Pending> orphans = new ArrayList<>();

    private Turn() {}

    static void adopt(Pending receive) {
        orphans.add(receive);
    }

    static void take() {
        long self = Thread.currentThread().threadId();
        if (holder.getOpaque() != self && !holder.compareAndSet(NOBODY, self)) throw refusal();
        depth++;
    }

    static void release() {
        try {
            if (depth == 1 && !orphans.isEmpty()) unpackOrphans();
        } finally {
            if (--depth == 0) holder.setRelease(NOBODY);
        }
    }

    private static void unpackOrphans() {
        List<Pending> complete = orphans.stream().filter(Pending::isComplete).toList();
        orphans.removeAll(complete);
        for (Pending receive : complete) receive.finish();
    }

    static void run(Runnable body) {
        take();
        try {
            body.run();
        } finally {
            release();
        }
    }

    static <T extends @Nullable Object> T call(Supplier<T> body) {
        take();
        try {
            return body.get();
        } finally {
            release();
        }
    }

    private static IllegalStateException refusal() {
        return new IllegalStateException("Another thread of this rank is inside an MPI call. The highest thread level"
                + " is THREAD_SERIALIZED, so its threads must take turns.");
    }
}
