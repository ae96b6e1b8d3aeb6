package org.rondo.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.lang.foreign.Arena;
import java.util.List;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.Z_Result;
import org.rondo.fault.Wait;
import org.rondo.memory.Memory;
import org.rondo.memory.Words;
import org.rondo.supervise.StatusBoard;

/** A rank's wait is never read half-written, however often the rank replaces it. */
@JCStressTest
@Outcome(id = "true", expect = ACCEPTABLE, desc = "The reader got a whole wait, or none.")
@Outcome(id = "false", expect = FORBIDDEN, desc = "The reader got parts of two.")
@State
public class PublishedWait {
    private static final List<Wait> WAITS = List.of(
            Wait.of(Wait.Kind.SEND, "s".repeat(100)).at("A.java:1"),
            Wait.of(Wait.Kind.RECEIVE, "r".repeat(100)).at("B.java:2"));
    private static final Pool<StatusBoard> BOARDS = new Pool<>(() ->
            new StatusBoard(Memory.of(Arena.ofAuto().allocate(StatusBoard.bytes(1, 1), Words.APART)), 1));

    private final StatusBoard board = BOARDS.take();
    private final Meeting meeting = new Meeting();

    @Actor
    public void writer() {
        meeting.attend();
        for (Wait wait : WAITS) board.publishWait(0, wait, 0);
    }

    @Actor
    public void reader(Z_Result result) {
        meeting.attend();
        result.r1 = true;
        for (int look = 0; look < 8; look++) {
            Wait seen = board.waitOf(0);
            result.r1 &= seen == null || WAITS.contains(seen);
        }
    }

    @Arbiter
    public void afterwards() {
        BOARDS.give(board);
    }
}
