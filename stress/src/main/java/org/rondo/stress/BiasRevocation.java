package org.rondo.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;
import org.rondo.gate.Gate;

/** A newcomer takes the bias of a gate away from a thread that keeps passing through, and no update is lost. */
@JCStressTest
@Outcome(id = "0", expect = ACCEPTABLE, desc = "The threads took turns.")
@Outcome(expect = FORBIDDEN, desc = "Both were inside at once.")
@State
public class BiasRevocation {
    /** Enough to take the bias, and to go on for as long as revoking it takes. */
    private static final int OWNERS_ENTRIES = 8000;

    private static final int ENTRIES_ALONE = 1100;
    private static final int NEWCOMERS_ENTRIES = 20;

    private final Gate gate = new Gate();
    private final Meeting meeting = new Meeting();
    private int count;

    @Actor
    public void owner() {
        countUp(ENTRIES_ALONE);
        meeting.attend();
        countUp(OWNERS_ENTRIES - ENTRIES_ALONE);
    }

    @Actor
    public void newcomer() {
        meeting.attend();
        countUp(NEWCOMERS_ENTRIES);
    }

    @Arbiter
    public void afterwards(I_Result result) {
        result.r1 = OWNERS_ENTRIES + NEWCOMERS_ENTRIES - count;
    }

    private void countUp(int entries) {
        for (int i = 0; i < entries; i++) {
            try (var _ = gate.enter()) {
                count++;
            }
        }
    }
}
