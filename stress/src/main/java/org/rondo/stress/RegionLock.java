package org.rondo.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.lang.foreign.Arena;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;
import org.rondo.memory.Words;
import org.rondo.window.TicketLock;

/** A rank with a ticket and a server that only tries never hold a region's lock together, and it ends up free. */
@JCStressTest
@Outcome(id = "2, 1", expect = ACCEPTABLE, desc = "They took turns.")
@Outcome(expect = FORBIDDEN, desc = "An update was lost, or the lock stayed taken.")
@State
public class RegionLock {
    private static final Pool<TicketLock> LOCKS =
            new Pool<>(() -> new TicketLock(Arena.ofAuto().allocate(Words.APART, Words.APART)));

    private final TicketLock lock = LOCKS.take();
    private final Meeting meeting = new Meeting();
    private int count;

    @Actor
    public void rank() {
        meeting.attend();
        long ticket = lock.request(false);
        while (!lock.tryEnter(ticket, false, 0)) Thread.onSpinWait();
        count++;
        lock.release(false);
    }

    @Actor
    public void server() {
        meeting.attend();
        while (!lock.tryLock()) Thread.onSpinWait();
        count++;
        lock.release(false);
    }

    @Arbiter
    public void afterwards(II_Result result) {
        result.r1 = count;
        if (!lock.tryLock()) return;
        result.r2 = 1;
        lock.release(false);
        LOCKS.give(lock);
    }
}
