package org.rondo.stress;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;

/** Lends fixtures that are too large to make for each trial. A trial goes on where the last one stopped. */
final class Pool<T> {
    private final Queue<T> idle = new ConcurrentLinkedQueue<>();
    private final Supplier<T> maker;

    Pool(Supplier<T> maker) {
        this.maker = maker;
    }

    T take() {
        T fixture = idle.poll();
        return fixture != null ? fixture : maker.get();
    }

    void give(T fixture) {
        idle.add(fixture);
    }
}
