package org.rondo.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.Z_Result;
import org.rondo.memory.NativeSpans;
import org.rondo.shm.ControlBlock;
import org.rondo.shm.ThreadMemory;

/** A receiver that sees one more ring lead to it also finds that ring's address. */
@JCStressTest
@Outcome(id = "true", expect = ACCEPTABLE, desc = "The address was as new as the count.")
@Outcome(id = "false", expect = FORBIDDEN, desc = "The count overtook the address.")
@State
public class RingAnnouncement {
    private static final Pool<ControlBlock> BLOCKS =
            new Pool<>(() -> new ThreadMemory(2, 0, new NativeSpans(), false).control());

    private final ControlBlock control = BLOCKS.take();
    private final Meeting meeting = new Meeting();

    /** Each trial's address is the count that it brings about. */
    @Actor
    public void sender() {
        long address = control.ringsTo(1) + 1L;
        meeting.attend();
        control.announceRing(0, 1, address);
    }

    @Actor
    public void receiver(Z_Result result) {
        meeting.attend();
        int rings = control.ringsTo(1);
        result.r1 = control.ringAddress(0, 1) >= rings;
    }

    @Arbiter
    public void afterwards() {
        BLOCKS.give(control);
    }
}
