package org.rondo.linalg.io;

import java.io.IOException;
import java.util.Arrays;
import java.util.function.Consumer;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.bridge.Complaint;

/**
 * Keeps a team in step while its root works on a file, so that no failure leaves a rank waiting.
 *
 * <p>Only collectives are used, which cannot be mistaken for the program's own messages.
 */
final class Lockstep {
    static final int ROOT = 0;

    /** A step is announced with up to this many numbers, none of them negative. */
    private static final int STEP_WORDS = 4;

    private static final int END = -1;

    private Lockstep() {}

    /** Runs local work on every rank. If it fails on any, all throw the failure of the lowest. */
    static void agree(Team team, Runnable work) {
        MatrixFileException failure = null;
        try {
            work.run();
        } catch (MatrixFileException e) {
            failure = e;
        }
        Complaint first = Complaint.first(team, failure == null ? null : failure.getMessage());
        if (first == null) return;
        long line = team.broadcast(failure == null ? 0L : failure.line(), first.rank());
        if (failure != null && team.rank() == first.rank()) throw failure;
        throw new MatrixFileException(first.text(), line, new IOException("reported by rank " + first.rank()));
    }

    /** The root runs {@code leader}, and the others run {@code follower} for each step that it announces. */
    static void lead(Team team, Runnable leader, Consumer<int[]> follower) {
        agree(team, () -> {
            if (team.rank() != ROOT) {
                for (int[] step = announce(team); step[0] != END; step = announce(team)) follower.accept(step);
                return;
            }
            try {
                leader.run();
            } catch (MatrixFileException e) {
                announce(team, END);
                throw e;
            }
            announce(team, END);
        });
    }

    /** Returns the root's step. */
    static int[] announce(Team team, int... step) {
        int[] words = Arrays.copyOf(step, STEP_WORDS);
        team.broadcast(Span.of(words), ROOT);
        return words;
    }
}
