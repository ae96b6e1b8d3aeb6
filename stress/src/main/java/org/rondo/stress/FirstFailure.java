package org.rondo.stress;

import static java.util.Objects.requireNonNull;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.lang.foreign.Arena;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;
import org.rondo.fault.Failure;
import org.rondo.memory.Memory;
import org.rondo.memory.Words;
import org.rondo.supervise.StatusBoard;

/** Of two failures exactly one is published, and whoever sees that the job has failed reads all of that one. */
@JCStressTest
@Outcome(
        id = {"1, 1", "2, 2"},
        expect = ACCEPTABLE,
        desc = "Both ranks read the winner's failure.")
@Outcome(expect = FORBIDDEN, desc = "Both won, or a failure was torn.")
@State
public class FirstFailure {
    private static final int TORN = -1;

    /** Only the start of a board is used by one rank and a short report. */
    private static final int BYTES = 16 << 10;

    private static final Pool<Memory> MEMORIES =
            new Pool<>(() -> Memory.of(Arena.ofAuto().allocate(BYTES, Words.APART)));

    private final Memory memory = MEMORIES.take();
    private final Meeting meeting = new Meeting();
    private final AtomicInteger winners = new AtomicInteger();

    /** Each has a board of its own over the same memory, as processes do. */
    private int fail(int status) {
        StatusBoard board = new StatusBoard(memory, 1);
        Failure own = new Failure(Failure.Kind.RANK, status, status, "report " + status, null);
        meeting.attend();
        if (board.publish(own)) winners.incrementAndGet();
        Failure first = board.failure();
        while (first == null) first = board.failure();
        return first.rank() == first.status() && first.message().equals("report " + first.status())
                ? first.status()
                : TORN;
    }

    @Actor
    public void first(II_Result result) {
        result.r1 = fail(1);
    }

    @Actor
    public void second(II_Result result) {
        result.r2 = fail(2);
    }

    @Arbiter
    public void afterwards(II_Result result) {
        if (winners.get() != 1) result.r1 = TORN;
        requireNonNull(memory.segment()).fill((byte) 0);
        MEMORIES.give(memory);
    }
}
