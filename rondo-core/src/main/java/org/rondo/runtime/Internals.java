package org.rondo.runtime;

import org.jspecify.annotations.Nullable;
import org.rondo.memory.Memory;
import org.rondo.reduce.Element;
import org.rondo.reduce.Operator;

/**
 * The way between the API's objects and the runtime's, for Rondo's own libraries. Java has no access between a package
 * and a module, so the API offers it here, as the JDK does for its own.
 *
 * @param <T> the class of teams
 * @param <R> that of requests
 * @param <S> that of spans
 * @param <U> that of statuses
 */
public interface Internals<T, R, S, U> {
    Communicator communicatorOf(T team);

    T teamOf(Communicator communicator);

    RequestState stateOf(R request);

    R requestOf(RequestState state);

    /** Throws as a call of a team would, for a span that it is to read or write. */
    Memory memoryOf(@Nullable S span, String name, boolean written);

    Element typeOf(S span);

    S spanOf(Memory memory, Element type);

    U statusOf(Receipt receipt);

    Operator operatorOf(Object op);

    static void offer(Internals<?, ?, ?, ?> internals) {
        Offered.internals = internals;
    }

    /** Null until the API has made a team or a job. */
    static @Nullable Internals<?, ?, ?, ?> offered() {
        return Offered.internals;
    }

    final class Offered {
        private static volatile @Nullable Internals<?, ?, ?, ?> internals;

        private Offered() {}
    }

    /** A job of threads, such that no setting makes it a simulation. */
    Object neverSimulated(Object job);
}
