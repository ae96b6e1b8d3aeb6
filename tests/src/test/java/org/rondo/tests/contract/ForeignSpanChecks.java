package org.rondo.tests.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.stream.IntStream;
import org.rondo.*;

/** Spans that one run has allocated, used on another. */
public final class ForeignSpanChecks {
    /** In a flag, in a packet, in a stage, and beyond that. */
    private static final int[] COUNTS = {1, 1000, 8192, 100_000};

    private ForeignSpanChecks() {}

    public static void thoseOfAnInnerRunWork(Team outer) {
        Rondo.threads(1).run(inner -> {
            for (int count : COUNTS) {
                useOn(outer, inner.allocate(DataType.INT, count), inner.allocate(DataType.INT, count));
                try (Window window = inner.window(DataType.INT, 2L * count)) {
                    useOn(outer, window.local().slice(0, count), window.local().slice(count, count));
                }
            }
        });
    }

    public static void thoseOfAnOuterRunWork(Team outer) {
        for (int count : COUNTS) {
            Span all = outer.allocate(DataType.INT, 4L * count);
            Rondo.threads(2).run(inner -> {
                long first = 2L * count * inner.rank();
                useOn(inner, all.slice(first, count), all.slice(first + count, count));
            });
        }
    }

    public static void thoseOfAnEndedRunAreRefused(Team team) {
        Span dead = Rondo.threads(1)
                .call(inner -> inner.allocate(DataType.INT, 8192))
                .getFirst();
        assertThrows(IllegalStateException.class, () -> team.send(dead, team.rank()));
        assertThrows(IllegalStateException.class, () -> team.startReceive(dead, team.rank()));
        assertThrows(IllegalStateException.class, () -> team.allReduce(dead, dead, Op.SUM));
        assertThat(team.allReduce(1, Op.SUM)).isEqualTo(team.size());
    }

    private static void useOn(Team team, Span in, Span out) {
        int count = (int) in.count();
        int next = (team.rank() + 1) % team.size();
        int previous = (team.rank() + team.size() - 1) % team.size();
        in.copyFrom(Span.of(from(team.rank(), count)));
        Request.awaitAll(team.startReceive(out, previous), team.startSend(in, next));
        assertThat(out.toIntArray()).isEqualTo(from(previous, count));
        team.allReduce(in, out, Op.MAX);
        assertThat(out.toIntArray()).isEqualTo(from(team.size() - 1, count));
        team.broadcast(in, 0);
        assertThat(in.toIntArray()).isEqualTo(from(0, count));
    }

    private static int[] from(int first, int count) {
        return IntStream.range(first, first + count).toArray();
    }
}
