package org.rondo.mpi;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import org.jspecify.annotations.Nullable;
import org.rondo.spi.Naps;

/**
 * Brings each rank's log to rank 0, once, and does without those of ranks that do not answer. It uses the library
 * directly, so it works whatever the programs are doing. Its memory is never freed, since requests may stay pending.
 */
public final class LogGathering {
    /** For a transfer that has begun, and for rank 0 to write the trace. */
    private static final long WORK_PATIENCE_NANOS = 120_000_000_000L;

    private static final long NAP_NANOS = 50_000;

    private final World world;
    private final int tag;
    private final long patienceNanos;
    private final Pending sizes = new Pending();
    private final Pending transfers = new Pending();
    private final MpiRequest request = new MpiRequest();

    /** {@code patienceNanos} is how long a rank may take to join in. */
    public LogGathering(World world, int tag, long patienceNanos) {
        this.world = world;
        this.tag = tag;
        this.patienceNanos = patienceNanos;
    }

    /** On the other ranks. It returns once rank 0 has {@link #dismiss}ed them, since any of them may then end the job. */
    public void contribute(MemorySegment log) {
        MemorySegment size = Arena.global().allocateFrom(JAVA_LONG, log.byteSize());
        Mpi.startSend(true, size.address(), Long.BYTES, 0, tag, world.controlComm(), request.address());
        sizes.add(request, () -> {});
        if (!complete(sizes, patienceNanos)) return;
        Mpi.startSend(false, log.address(), log.byteSize(), 0, tag, world.controlComm(), request.address());
        transfers.add(request, () -> {});
        Mpi.startReceive(size.address(), 0, 0, tag, world.controlComm(), request.address());
        transfers.add(request, () -> {});
        try {
            boolean _ = complete(transfers, WORK_PATIENCE_NANOS);
        } finally {
            Reference.reachabilityFence(log);
        }
    }

    /** On rank 0. Returns the other ranks' logs by rank, with null for those that did not come. */
    public @Nullable MemorySegment[] collect() {
        @Nullable MemorySegment[] logs = new MemorySegment[world.size()];
        for (int other = 1; other < world.size(); other++) {
            int rank = other;
            MemorySegment size = Arena.global().allocate(JAVA_LONG);
            Mpi.startReceive(size.address(), Long.BYTES, rank, tag, world.controlComm(), request.address());
            sizes.add(request, () -> {
                MemorySegment log = Arena.global().allocate(size.get(JAVA_LONG, 0), Long.BYTES);
                Mpi.startReceive(log.address(), log.byteSize(), rank, tag, world.controlComm(), request.address());
                transfers.add(request, () -> logs[rank] = log);
            });
        }
        boolean _ = complete(sizes, patienceNanos);
        boolean _ = complete(transfers, WORK_PATIENCE_NANOS);
        return logs;
    }

    /** On rank 0, once it has done with the logs. */
    public void dismiss(@Nullable MemorySegment[] logs) {
        for (int rank = 1; rank < world.size(); rank++) {
            MemorySegment log = logs[rank];
            if (log == null) continue;
            Mpi.startSend(false, log.address(), 0, rank, tag, world.controlComm(), request.address());
            transfers.add(request, () -> {});
        }
        boolean _ = complete(transfers, patienceNanos);
    }

    /** Returns whether all completed, with never more than {@code patience} between two. */
    private static boolean complete(Pending requests, long patience) {
        for (long since = System.nanoTime(); !requests.isEmpty(); ) {
            if (requests.poll()) since = System.nanoTime();
            else if (System.nanoTime() - since > patience) return false;
            else Naps.take(NAP_NANOS);
        }
        return true;
    }
}
