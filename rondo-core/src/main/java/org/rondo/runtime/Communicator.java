package org.rondo.runtime;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.rondo.collective.Collectives;
import org.rondo.matching.Group;
import org.rondo.memory.Memory;
import org.rondo.trace.Recorder;

/** One rank's side of a team. */
public final class Communicator {
    public final Run run;
    public final Group group;
    private final Messages messages;

    /** Null if the team serves for messages only. */
    final @Nullable CollectiveCalls collectives;

    private final @Nullable Runnable onClose;

    // Threads that race may make one each, which does no harm.
    private @Nullable PartCalls parts;
    private @Nullable ScalarCalls scalars;

    private volatile boolean closed;

    Communicator(Run run, Group group, @Nullable Collectives collectives, @Nullable Runnable onClose) {
        this.run = run;
        this.group = group;
        this.messages = new Messages(run, group);
        this.collectives = collectives == null ? null : new CollectiveCalls(run, group, collectives);
        this.onClose = onClose;
    }

    public boolean isClosed() {
        return closed;
    }

    private void checkOpen() {
        if (closed) throw Arguments.closedTeam();
    }

    public Messages messages() {
        checkOpen();
        return messages;
    }

    public CollectiveCalls collectives() {
        checkOpen();
        return requireNonNull(collectives);
    }

    public PartCalls parts() {
        CollectiveCalls calls = collectives();
        PartCalls made = parts;
        if (made == null) parts = made = new PartCalls(run, group, calls);
        return made;
    }

    public ScalarCalls scalars() {
        CollectiveCalls calls = collectives();
        ScalarCalls made = scalars;
        if (made == null) scalars = made = new ScalarCalls(calls);
        return made;
    }

    public ObjectCalls objects() {
        return new ObjectCalls(group, collectives(), parts());
    }

    /** The same ranks, whose messages match no others. It is made locally, and serves for messages only. */
    public Communicator aside() {
        return new Communicator(run, group.aside(), null, null);
    }

    /** The lowest rank of the job on this rank's host. */
    public int host() {
        return run.backend.endpoint().topology().hostOf(run.rank());
    }

    public boolean isOnOneHost() {
        return Arrays.stream(group.members())
                .allMatch(rank -> run.backend.endpoint().topology().hostOf(rank) == host());
    }

    public Memory allocate(long bytes) {
        checkOpen();
        try (var _ = run.hold()) {
            return run.allocations.allocate(bytes);
        }
    }

    /** See {@link org.rondo.spi.SharedMemory#collected}. */
    public LongFunction<@Nullable MemorySegment> collectedMemory() {
        try (var _ = run.hold()) {
            return run.backend.endpoint().memory().collected();
        }
    }

    public void free(Buffer allocated) {
        try (var _ = run.hold()) {
            run.allocations.free(allocated);
        }
    }

    /** Opens a region of the statistics and the trace, and returns what closes it; null if nothing is recorded. */
    public @Nullable Runnable openRegion(String name) {
        checkOpen();
        try (var _ = run.hold()) {
            Recorder recorder = run.recorder;
            if (recorder == null) return null;
            Runnable closing = recorder.openRegion(name);
            return () -> {
                boolean _ = run.tryClose(closing);
            };
        }
    }

    public void close() {
        if (closed) return;
        boolean idle = run.tryClose(() -> {
            if (onClose != null) run.checkNotInUse();
            closed = true;
            if (collectives != null) collectives.close();
            if (onClose != null) onClose.run();
        });
        if (!idle && onClose != null && !run.hasLeft()) throw run.refusal();
        // An operator's call may need this team's flags, which are then left to the collector.
        closed = true;
    }
}
