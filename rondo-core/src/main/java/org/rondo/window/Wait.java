package org.rondo.window;

import org.jspecify.annotations.Nullable;
import org.rondo.matching.Group;
import org.rondo.watch.Awaited;

/** A window call that waits for {@code rank}, or for its {@code lock}, as reports show it. */
record Wait(String call, Group group, int rank, @Nullable TicketLock lock) implements Awaited {
    @Override
    public int awaitedRank() {
        int holder = lock == null ? TicketLock.NOBODY : lock.holder();
        return group.toJob(holder == TicketLock.NOBODY ? rank : holder);
    }

    @Override
    public String describe() {
        String text = call + "(" + (rank == Group.ANY_SOURCE ? "ANY_SOURCE" : "rank " + rank) + ")" + group.qualifier();
        int holder = lock == null ? TicketLock.NOBODY : lock.holder();
        return holder == TicketLock.NOBODY ? text : text + ", held by rank " + group.toJob(holder);
    }

    @Override
    public String team() {
        return group.name();
    }
}
