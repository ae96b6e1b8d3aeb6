package org.rondo.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.IZ_Result;

/** The writer of a full ring overwrites a record and its payload only once the reader is done with them. */
@JCStressTest
@Outcome(id = "1, true", expect = ACCEPTABLE, desc = "The writer used the room that the reader had made.")
@Outcome(id = "1, false", expect = ACCEPTABLE, desc = "The writer found the ring full.")
@Outcome(expect = FORBIDDEN, desc = "The oldest record was overwritten.")
@State
public class RingReuse {
    private static final Pool<NumberedRing> RINGS = NumberedRing.ofEverySize();
    private static final int TRIES = 8;

    private final NumberedRing ring = RINGS.take();
    private final Meeting meeting = new Meeting();

    public RingReuse() {
        // Bounded, so that a writer that never finds the ring full fails the test and does not hang it.
        for (int records = 0; records < 1000; records++) {
            if (!ring.tryWrite()) break;
        }
    }

    @Actor
    public void reader(IZ_Result result) {
        meeting.attend();
        result.r1 = ring.tryRead(1);
    }

    @Actor
    public void writer(IZ_Result result) {
        meeting.attend();
        boolean written = false;
        for (int tries = 0; tries < TRIES && !written; tries++) written = ring.tryWrite();
        result.r2 = written;
    }

    @Arbiter
    public void afterwards() {
        RINGS.give(ring);
    }
}
