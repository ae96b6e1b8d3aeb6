package org.rondo.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** A reader that sees a record sees all of it, and sees it once. */
@JCStressTest
@Outcome(id = "1, 0", expect = ACCEPTABLE, desc = "The reader got the record.")
@Outcome(id = "0, 1", expect = ACCEPTABLE, desc = "The reader was early, and the record waited.")
@Outcome(expect = FORBIDDEN, desc = "The record was torn, lost or repeated.")
@State
public class RingPublication {
    private static final Pool<NumberedRing> RINGS = NumberedRing.ofEverySize();
    private static final int POLLS = 100;

    private final NumberedRing ring = RINGS.take();
    private final Meeting meeting = new Meeting();

    @Actor
    public void writer() {
        meeting.attend();
        ring.tryWrite();
    }

    @Actor
    public void reader(II_Result result) {
        meeting.attend();
        result.r1 = ring.tryRead(POLLS);
    }

    @Arbiter
    public void afterwards(II_Result result) {
        result.r2 = ring.tryRead(1);
        RINGS.give(ring);
    }
}
