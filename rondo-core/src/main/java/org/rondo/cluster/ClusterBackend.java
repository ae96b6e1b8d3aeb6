package org.rondo.cluster;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;
import org.rondo.backend.Backend;
import org.rondo.backend.NativeSpans;
import org.rondo.backend.SharedMemory;
import org.rondo.cluster.Abi.Constant;
import org.rondo.matching.Progress;
import org.rondo.memory.Memory;
import org.rondo.nativelib.HugePages;
import org.rondo.transport.Transport;
import org.rondo.watch.Awaited;
import org.rondo.watch.Place;
import org.rondo.watch.Watch;

/** A rank that reaches the others through MPI. */
final class ClusterBackend implements Backend, Awaited {
    private final World world;
    private final MpiTransport transport;
    private final ClusterWatch watch;
    private final Sentinel sentinel;
    private final NativeSpans spans = new NativeSpans(Streams.DIRECT, HugePages::allocate);
    private final MpiRequest meeting = new MpiRequest();
    private final MemorySegment sentCounts;
    private final MemorySegment dueCount = Arena.global().allocate(JAVA_LONG);
    private volatile boolean inRun;
    private volatile boolean exitsWithFailure;

    ClusterBackend(World world, MpiTransport transport, ClusterWatch watch, Sentinel sentinel) {
        this.world = world;
        this.transport = transport;
        this.watch = watch;
        this.sentinel = sentinel;
        this.sentCounts = Arena.global().allocate(JAVA_LONG, world.size());
    }

    @Override
    public int rank() {
        return world.rank();
    }

    @Override
    public int size() {
        return world.size();
    }

    @Override
    public int node() {
        return world.node().first();
    }

    @Override
    public @Nullable SharedMemory sharedMemory() {
        return world.node().memory();
    }

    @Override
    public Transport transport() {
        return transport;
    }

    @Override
    public Watch watch() {
        return watch;
    }

    @Override
    public Memory allocate(long bytes) {
        return spans.allocate(bytes);
    }

    @Override
    public void free(Memory allocated) {
        spans.free(allocated);
    }

    @Override
    public void beginRun() {
        Shutdown.listenForExit();
        sentinel.countRun();
        inRun = true;
    }

    @Override
    public void leaveRun() {
        inRun = false;
    }

    boolean isInRun() {
        return inRun;
    }

    /** The ranks meet first, because until all have come one may still send on another's behalf. */
    @Override
    public void awaitQuiet(Progress progress) {
        startBarrier();
        for (int idle = 0; !meeting.test(); ) idle = progress.step(idle, this);
        long[] sent = transport.sentCounts();
        MemorySegment.copy(sent, 0, sentCounts, JAVA_LONG, 0, sent.length);
        Mpi.call(
                "MPI_Ireduce_scatter_block",
                sentCounts.address(),
                dueCount.address(),
                1,
                Mpi.constant(Constant.INT64_T),
                Mpi.constant(Constant.SUM),
                world.dataComm(),
                meeting.address());
        for (int idle = 0; !meeting.test(); ) idle = progress.step(idle, this);
        for (int idle = 0; transport.receivedCount() < dueCount.get(JAVA_LONG, 0); ) idle = progress.step(idle, this);
    }

    @Override
    public void endRun(Progress progress) {
        startBarrier();
        for (int idle = 0; !meeting.test(); ) idle = progress.pause(idle, this);
    }

    private void startBarrier() {
        Mpi.call("MPI_Ibarrier", world.dataComm(), meeting.address());
    }

    @Override
    public boolean abandonRun() {
        return false;
    }

    void markFailingExit() {
        exitsWithFailure = true;
    }

    @Override
    public boolean exitsWithFailure() {
        return exitsWithFailure;
    }

    @Override
    public String describe() {
        return Place.FINISHED;
    }
}
