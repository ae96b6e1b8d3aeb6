package org.rondo.io;

import java.io.IOException;
import java.io.Serial;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rondo.Codec;
import org.rondo.Op;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.bridge.Bridge;
import org.rondo.bridge.Complaint;
import org.rondo.files.Failures;

/** Keeps a team in step through work on files, which may fail on any rank alone. Every method is collective. */
final class Together {
    /** A failure that every rank has been told of, in words that follow the name of a file. */
    static final class Failed extends Exception {
        @Serial
        private static final long serialVersionUID = 1;

        final String reason;

        Failed(String reason, @Nullable IOException cause) {
            super(reason, cause);
            this.reason = reason;
        }

        IOException asCause() {
            return getCause() instanceof IOException own ? own : new IOException(reason);
        }
    }

    interface Work {
        void run() throws IOException;
    }

    interface Question {
        String answer() throws IOException;
    }

    private Together() {}

    /** If the work fails on any rank, all throw the failure of the lowest. */
    static void onAll(Team team, Work work) throws Failed {
        IOException failure = null;
        try {
            work.run();
        } catch (IOException e) {
            failure = e;
        }
        Complaint first = Complaint.first(team, failure == null ? null : Failures.reason(failure));
        if (first != null)
            throw new Failed((first.rank() == 0 ? "" : "on rank " + first.rank() + ", ") + first.text(), failure);
    }

    static void onRoot(Team team, Work work) throws Failed {
        onAll(team, team.rank() == 0 ? work : () -> {});
    }

    /** Returns rank 0's answer. */
    static String ask(Team team, Question question) throws Failed {
        String[] answer = {""};
        onRoot(team, () -> answer[0] = question.answer());
        return team.broadcastObject(answer[0], Codec.string(), 0);
    }

    /** Null if all ranks have given the same text, and otherwise what two of them have. */
    static @Nullable String difference(Team team, String text) {
        long digest = Bridge.checksum(Span.of(text.toCharArray()));
        long[] extremes = {digest, -digest};
        team.allReduce(Span.of(extremes), Span.of(extremes), Op.MAX);
        if (extremes[0] == -extremes[1]) return null;
        List<String> all = team.allGatherObjects(text, Codec.string());
        int other = 1;
        while (all.get(other).equals(all.getFirst())) other++;
        return "rank 0 has " + all.getFirst() + ", but rank " + other + " has " + all.get(other);
    }

    static void checkSame(Team team, String subject, String text) {
        String difference = difference(team, text);
        if (difference != null)
            throw new IllegalArgumentException("The ranks disagree about " + subject + ": " + difference);
    }
}
