package org.rondo.work;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.rondo.Codec;
import org.rondo.DataType;
import org.rondo.ObjectMessage;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.Window;
import org.rondo.bridge.Bridge;
import org.rondo.bridge.Undecoded;
import org.rondo.gate.SideThread;

/**
 * One rank's part in one run of a pool.
 *
 * <p>Nobody hands tasks out. A rank takes a ticket from a counter in a window on rank 0, and ticket k is the k-th task
 * that the journal lacks. It sends each result at once, tagged with its index, to a second thread of rank 0. So no rank
 * waits for rank 0's own task, and none holds a task that it has not begun.
 */
final class Pool<R> {
    /** The tag that no index has. Its message is one of the two below. */
    private static final int NOTICE = Integer.MAX_VALUE;

    private static final int MOST_AHEAD = 16;

    private static final byte[] FAILED = {1};
    private static final byte[] FINISHED = {};

    private static final Codec<byte[]> BYTES = new Undecoded();

    private final Tasks<R> settings;
    private final String name;
    private final int count;
    private final Task<R> task;
    private final TaskFailures failures;
    private boolean interrupted;
    private int sent;

    Pool(Tasks<R> settings, String name, int count, Task<R> task) {
        this.settings = settings;
        this.name = name;
        this.count = count;
        this.task = task;
        this.failures = new TaskFailures(count, task.getClass().getClassLoader());
    }

    void run(ResultHandler<? super R> handler) {
        try (Team team = duplicate()) {
            Results<R> results = team.rank() == 0 ? new Results<>(settings, count, handler) : null;
            try (results) {
                runAll(team, results);
            } catch (Throwable thrown) {
                // The other ranks cannot go on without this one.
                throw Bridge.fail(team, thrown);
            }
            try (var _ = Bridge.enter(team, name)) {
                failures.throwOnAll(team, results == null ? null : results.stop());
            }
        }
    }

    /** No message of the pool's can meet one of the program's. */
    private Team duplicate() {
        try (var _ = Bridge.enter(settings.team, name, name.hashCode() + count, count + " tasks")) {
            return settings.team.duplicate();
        }
    }

    private void runAll(Team team, @Nullable Results<R> results) {
        byte[] recorded = results == null ? null : results.resume().toByteArray();
        BitSet done;
        Window tickets;
        try (var _ = Bridge.enter(team, name)) {
            done = BitSet.valueOf(team.broadcastObject(recorded, BYTES, 0));
            tickets = team.window(DataType.LONG, 1);
            if (results != null) results.onStop(() -> tickets.fetchAndAdd(count, 0, 0));
            tickets.fence();
        }
        try (tickets) {
            Thread collector = results == null || team.size() == 1 ? null : startCollector(team, results);
            work(team, tickets, done, results);
            if (results == null) send(team, FINISHED, NOTICE);
            if (collector != null) join(collector);
        } finally {
            if (interrupted) Thread.currentThread().interrupt();
        }
    }

    private void work(Team team, Window tickets, BitSet done, @Nullable Results<R> results) {
        int missing = count - done.cardinality();
        int index = -1;
        long passed = 0;
        for (long ticket; (ticket = tickets.fetchAndAdd(1, 0, 0)) < missing; ) {
            for (; passed <= ticket; passed++) index = done.nextClearBit(index + 1);
            byte[] result = attempt(index);
            if (results == null) send(team, result == null ? FAILED : result, result == null ? NOTICE : index);
            else if (result == null) results.noteFailure();
            else results.add(index, result);
        }
    }

    /** A slow handler must not leave much work outside the journal, so a rank does not run far ahead of rank 0. */
    private void send(Team team, byte[] message, int tag) {
        boolean waits = settings.journal != null && ++sent % MOST_AHEAD == 0;
        Bridge.send(team, Span.of(message), Bridge.Typing.OBJECT, 0, tag, waits);
    }

    /** Returns null if the task fails. */
    private byte @Nullable [] attempt(int index) {
        for (int attempt = 1; ; attempt++) {
            try {
                return requireNonNull(settings.codec.encode(task.run(index)), "The codec gave null for a result");
            } catch (Throwable thrown) {
                // The ranks of a job that has failed are interrupted.
                Bridge.checkRunning(settings.team);
                if (attempt < settings.attempts) continue;
                failures.add(index, thrown);
                return null;
            } finally {
                // One task's interrupt must not fail the next.
                interrupted |= Thread.interrupted();
            }
        }
    }

    private Thread startCollector(Team team, Results<R> results) {
        Thread collector = new SideThread(() -> collect(team, results), "rondo-tasks");
        collector.start();
        return collector;
    }

    /** It ends with the last other rank, since its waiting would make a long task of rank 0 look like a standstill. */
    private void collect(Team team, Results<R> results) {
        try {
            for (int working = team.size() - 1; working > 0; ) {
                ObjectMessage<byte[]> message = team.receiveObject(BYTES, Team.ANY_SOURCE, Team.ANY_TAG);
                if (message.tag() != NOTICE) results.add(message.tag(), message.value());
                else if (message.value().length == FINISHED.length) working--;
                else results.noteFailure();
            }
        } catch (Throwable thrown) {
            // The calling thread learns of it in its next call.
            var _ = Bridge.fail(team, thrown);
        }
    }

    private void join(Thread collector) {
        while (collector.isAlive()) {
            try {
                collector.join();
            } catch (InterruptedException _) {
                interrupted = true;
            }
        }
    }
}
