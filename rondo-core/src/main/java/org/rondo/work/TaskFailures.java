package org.rondo.work;

import java.io.IOException;
import java.util.Arrays;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rondo.Op;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.bridge.Complaint;
import org.rondo.bridge.Undecoded;
import org.rondo.codec.Throwables;

/** The tasks that have failed on one rank, from which all ranks make one exception in the end. */
final class TaskFailures {
    private static final int MOST_NAMED = 10;

    private final int count;
    private final @Nullable ClassLoader loader;
    private final IntStream.Builder indexes = IntStream.builder();
    private @Nullable Throwable first;
    private int firstIndex = -1;

    /** @param loader that of the tasks' code */
    TaskFailures(int count, @Nullable ClassLoader loader) {
        this.count = count;
        this.loader = loader;
    }

    /** A rank gets its indexes in ascending order. */
    void add(int index, Throwable thrown) {
        indexes.add(index);
        if (first != null) return;
        first = thrown;
        firstIndex = index;
    }

    /** Collective. Returns if nothing has failed on any rank. Only rank 0 can have a {@code stop}. */
    void throwOnAll(Team team, Results.@Nullable Stop stop) {
        Results.JournalFault journal = stop instanceof Results.JournalFault fault ? fault : null;
        Complaint unwritten = Complaint.first(team, journal == null ? null : journal.message());
        if (unwritten != null)
            throw new JournalException(
                    unwritten.text(), journal == null ? new IOException(unwritten.text()) : journal.cause());

        Results.HandlerFault handler = stop instanceof Results.HandlerFault fault ? fault : null;
        int unhandled = team.broadcast(handler == null ? -1 : handler.index(), 0);
        if (unhandled >= 0) {
            Throwable cause = share(team, handler == null ? null : handler.cause());
            throw new TasksFailedException(
                    "The pool stopped, because the result of task " + unhandled + " could not be decoded or handled: "
                            + cause,
                    new int[] {unhandled},
                    cause);
        }

        int[] failed = team.allGather(Span.of(indexes.build().toArray())).data().toIntArray();
        if (failed.length == 0) return;
        Arrays.sort(failed);
        Throwable cause = share(team, failed[0] == firstIndex ? first : null);
        throw new TasksFailedException(
                failed.length + " of " + count + " tasks failed: " + list(failed) + ". Task " + failed[0] + " threw "
                        + cause,
                failed,
                cause);
    }

    /** One rank has it. */
    private Throwable share(Team team, @Nullable Throwable own) {
        int owner = team.allReduce(own == null ? -1 : team.rank(), Op.MAX);
        byte[] bytes = team.broadcastObject(own == null ? null : Throwables.encode(own), new Undecoded(), owner);
        return own == null ? Throwables.decode(bytes, loader) : own;
    }

    private static String list(int[] indexes) {
        StringJoiner text = new StringJoiner(", ", "", indexes.length > MOST_NAMED ? ", ..." : "");
        for (int i = 0; i < Math.min(MOST_NAMED, indexes.length); i++) text.add(Integer.toString(indexes[i]));
        return text.toString();
    }
}
