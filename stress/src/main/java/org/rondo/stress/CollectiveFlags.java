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
import org.rondo.Op;
import org.rondo.Span;
import org.rondo.Team;

/** A flag is never seen before its data, and no slot or span is reused while the peer still reads it. */
@JCStressTest
@Outcome(id = "true, true", expect = ACCEPTABLE, desc = "Both ranks got every sum.")
@Outcome(expect = FORBIDDEN, desc = "A rank saw data of another round.")
@State
public class CollectiveFlags {
    private static final List<Rank> RANKS = TwoRanks.start(Rank::new);

    private static final class Rank {
        /** In the flag's own line, elsewhere in its slot, and in the rank's own memory. */
        private final long[][] values = {new long[1], new long[4], new long[40], new long[513]};

        private final Span[] spans = Arrays.stream(values).map(Span::of).toArray(Span[]::new);
        private final Team team;
        private long round;

        Rank(Team team) {
            this.team = team;
        }

        boolean sumEverySize() {
            boolean right = true;
            for (int size = 0; size < values.length; size++) {
                round++;
                Arrays.fill(values[size], round * (team.rank() + 1));
                team.allReduce(spans[size], spans[size], Op.SUM);
                for (long sum : values[size]) right &= sum == 3 * round;
            }
            return right;
        }
    }

    @Actor
    public void first(ZZ_Result result) {
        result.r1 = RANKS.get(0).sumEverySize();
    }

    @Actor
    public void second(ZZ_Result result) {
        result.r2 = RANKS.get(1).sumEverySize();
    }
}
