package org.rondo.collective;

import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.rondo.backend.Backend;
import org.rondo.backend.SharedMemory;
import org.rondo.matching.Group;
import org.rondo.matching.Mailbox;
import org.rondo.matching.Progress;
import org.rondo.memory.Memory;
import org.rondo.reduce.Reducer;
import org.rondo.shared.Doorbells;
import org.rondo.shared.Flags;
import org.rondo.shared.LocalBackend;
import org.rondo.transport.Transport;

/** What the collectives of all of one rank's teams share, for one run. */
public final class Engine {
    final Mailbox mailbox;
    final Progress progress;
    final Reducer reducer = new Reducer();
    final Agreement agreement;
    final LongFunction<Memory> buffers;
    final boolean strict;

    /** Null if collectives use messages only. */
    private final @Nullable SharedMemory shared;

    /** Null on a cluster, where a rank naps, and so needs no waking. */
    final @Nullable Doorbells doorbells;

    private @Nullable Board jobBoard;

    private final TeamBoards boards;
    private @Nullable Execution blocking;
    private @Nullable ShortAllReduce shortAllReduce;

    public Engine(Backend backend, Mailbox mailbox, Progress progress, boolean strict) {
        this.mailbox = mailbox;
        this.progress = progress;
        this.agreement = new Agreement(backend.watch());
        this.buffers = new Buffers(backend.transport());
        this.strict = strict;
        this.boards = new TeamBoards(backend.rank());
        this.shared = backend.sharedMemory();
        this.doorbells = backend instanceof LocalBackend local ? local.doorbells() : null;
    }

    boolean isOnCluster() {
        return doorbells == null;
    }

    private record Buffers(Transport transport) implements LongFunction<Memory> {
        @Override
        public Memory apply(long bytes) {
            return transport.newBuffer(bytes);
        }
    }

    /** The collectives of the team of the whole job. */
    public Collectives ofJob(Group group) {
        if (shared == null) return overMessages(group);
        Flags[] flags = new Flags[group.size()];
        for (int rank = 0; rank < flags.length; rank++) {
            if (!shared.reaches(rank)) return overMessages(group);
            flags[rank] = new Flags(shared.jobFlags(rank));
        }
        jobBoard = new Board(this, shared, group, flags);
        return new Collectives(this, group, jobBoard);
    }

    /** Makes this rank's flags for a new team, and returns the address that its peers need, or {@link Memory#PRIVATE}. */
    public long newFlags() {
        if (shared == null) return Memory.PRIVATE;
        boards.sweepIfDue();
        long address = shared.allocateBlock(Flags.BYTES).address();
        return address == Memory.PRIVATE && boards.sweep() ? newFlags() : address;
    }

    /** The collectives of a new team, from each member's {@link #newFlags}. */
    public Collectives ofTeam(Group group, long[] addresses) {
        long own = addresses[group.rank()];
        if (shared == null || own == Memory.PRIVATE) return overMessages(group);
        Flags[] flags = new Flags[group.size()];
        for (int rank = 0; rank < flags.length; rank++) {
            if (addresses[rank] == Memory.PRIVATE || !shared.reaches(group.toJob(rank))) {
                shared.releaseBlock(shared.view(own, Flags.BYTES));
                return overMessages(group);
            }
            flags[rank] = new Flags(shared.view(addresses[rank], Flags.BYTES));
        }
        Board board = new Board(this, shared, group, flags);
        Collectives collectives = new Collectives(this, group, board);
        boards.add(board, collectives);
        return collectives;
    }

    /** The collectives of a team that has no flags. */
    public Collectives overMessages(Group group) {
        return new Collectives(this, group, null);
    }

    /** This rank's program is over. On a cluster, no detection of deadlocks would free a peer that still waits for it. */
    public void leave() {
        if (!isOnCluster()) return;
        if (jobBoard != null) jobBoard.postNoCall();
        boards.postNoCall();
    }

    /** To be called once every rank has ended the run. */
    public void release() {
        boards.release();
    }

    void runShortAllReduce(Call call) {
        if (shortAllReduce == null) shortAllReduce = new ShortAllReduce(mailbox, progress);
        shortAllReduce.run(call);
    }

    void runOverMessages(Call call, int messageType) {
        if (blocking == null) blocking = new Execution(this, call);
        Execution execution = blocking;
        execution.begin(call, messageType);
        execution.advance();
        for (int idle = 0; !execution.isDone(); execution.advance()) idle = progress.step(idle, execution);
    }
}
