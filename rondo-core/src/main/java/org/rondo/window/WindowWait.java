package org.rondo.window;

import org.jspecify.annotations.Nullable;
import org.rondo.fault.Awaited;
import org.rondo.fault.Wait;
import org.rondo.matching.Group;

/** A window call that waits for {@code rank}, or for its {@code lock}, as reports show it. */
record WindowWait(
        Wait.Kind kind,
        String call,
        Group group,
        int rank,
        @Nullable TicketLock lock) implements Awaited {
    @Override
    public int awaitedRank() {
        int holder = lock == null ? TicketLock.NOBODY : lock.holder();
        return group.toJob(holder == TicketLock.NOBODY ? rank : holder);
    }

    @Override
    public Wait describe() {
        String text = call + "(" + (rank == Group.ANY_SOURCE ? "ANY_SOURCE" : "rank " + rank) + ")" + group.qualifier();
        int holder = lock == null ? TicketLock.NOBODY : lock.holder();
        String held = holder == TicketLock.NOBODY ? "" : ", held by rank " + group.toJob(holder);
        return Wait.of(kind, call, text + held).in(group.name(), awaitedRank(), -1);
    }
}
