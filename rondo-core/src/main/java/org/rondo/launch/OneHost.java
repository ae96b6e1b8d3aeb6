package org.rondo.launch;

import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.Failure;
import org.rondo.memory.NativeSpans;
import org.rondo.runtime.Backend;
import org.rondo.shm.ControlBlock;
import org.rondo.shm.ThreadMemory;
import org.rondo.supervise.StatusBoard;
import org.rondo.supervise.Supervisor;
import org.rondo.supervise.ThreadCensus;

/** Thread ranks that all share memory. */
final class OneHost implements Hosting, Consumer<Failure> {
    private final Thread watcher = Thread.currentThread();
    private final ThreadMemory memory;
    private final StatusBoard board;
    private final Backend[] backends;

    OneHost(int ranks, ThreadCensus census) {
        ControlBlock.checkMemory(ranks);
        memory = new ThreadMemory(ranks, StatusBoard.bytesInOneJvm(ranks), new NativeSpans(), true);
        board = Backends.boardOf(memory.control());
        backends = new Backend[ranks];
        for (int rank = 0; rank < ranks; rank++)
            backends[rank] = Backends.local(memory.viewOf(rank), board, rank, census, this);
    }

    /** Learns of the job's first failure. */
    @Override
    public void accept(Failure first) {
        LockSupport.unpark(watcher);
    }

    @Override
    public Backend backendOf(int rank) {
        return backends[rank];
    }

    @Override
    public void supervise() {
        if (board.hasFailed()) return;
        for (Backend backend : backends) backend.supervisor().watchOutsideWait();
    }

    @Override
    public long periodNanos() {
        return Supervisor.OUTSIDE_PERIOD_NANOS;
    }

    @Override
    public @Nullable Failure failure() {
        return board.failure();
    }

    @Override
    public void freeSpans() {
        memory.freeSpans();
    }

    @Override
    public void close() {
        memory.close();
    }
}
