package org.rondo.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.util.Arrays;
import java.util.List;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;
import org.rondo.DataType;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.Window;

/** A signal is never seen before the data that was put ahead of it. */
@JCStressTest
@Outcome(id = "true, true", expect = ACCEPTABLE, desc = "Both ranks saw the data of the signal.")
@Outcome(expect = FORBIDDEN, desc = "A signal overtook its data.")
@State
public class WindowSignal {
    private static final int WORDS = 24;
    private static final List<Rank> RANKS = TwoRanks.start(Rank::new);

    private static final class Rank {
        private final long[] values = new long[WORDS];
        private final Span span = Span.of(values);
        private final Window window;
        private final int peer;
        private long round;

        Rank(Team team) {
            window = team.window(DataType.LONG, 2 * WORDS);
            peer = 1 - team.rank();
        }

        /** Rounds use the halves of the region in turn, since the peer may be one round ahead. */
        boolean exchange() {
            long half = ++round % 2 * WORDS;
            Arrays.fill(values, round);
            window.putAndSignal(span, peer, half);
            window.awaitSignal(peer);
            boolean right = true;
            for (int i = 0; i < WORDS; i++) right &= window.local().getLong(half + i) == round;
            return right;
        }
    }

    @Actor
    public void first(ZZ_Result result) {
        result.r1 = RANKS.get(0).exchange();
    }

    @Actor
    public void second(ZZ_Result result) {
        result.r2 = RANKS.get(1).exchange();
    }
}
