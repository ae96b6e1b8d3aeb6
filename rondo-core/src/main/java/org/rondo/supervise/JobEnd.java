package org.rondo.supervise;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.Failure;
import org.rondo.spi.Topology;

/**
 * Tells when the programs of all ranks are over, since none may leave MPI before. It also spreads the number of runs of
 * the first to end, after which no further run can.
 */
final class JobEnd {
    private final ControlPort port;
    private final Tree tree;
    private final int rank;
    private int exitsDue;
    private @Nullable ControlMessage lastRun;
    private int finishesDue;
    private boolean over;
    private boolean mayLeave;

    JobEnd(Topology topology, ControlPort port) {
        this.port = port;
        this.rank = topology.rank();
        this.tree = Tree.at(rank, topology.size(), place -> place);
        this.exitsDue = 1 + tree.children().size();
        this.finishesDue = exitsDue;
    }

    /** Any thread may call it. */
    void exit(long runs, Failure ofFurtherRun) {
        byte[] failure = ofFurtherRun.encode();
        port.post(
                rank,
                ControlMessage.Kind.LAST_RUN,
                ByteBuffer.allocate(Long.BYTES + failure.length)
                        .putLong(runs)
                        .put(failure)
                        .array());
        port.post(rank, ControlMessage.Kind.EXITED);
    }

    void onLastRun(ControlMessage news) {
        if (lastRun != null) return;
        lastRun = news;
        if (!tree.isRoot() && tree.parent() != news.origin()) port.post(tree.parent(), news.kind(), news.body());
        for (int child : tree.children()) {
            if (child != news.origin()) port.post(child, news.kind(), news.body());
        }
    }

    /** A job that is failing must not finish. */
    void onExited(boolean failing) {
        if (--exitsDue > 0 || failing) return;
        if (tree.isRoot()) onFinish();
        else port.post(tree.parent(), ControlMessage.Kind.EXITED);
    }

    void onFinish() {
        over = true;
        for (int child : tree.children()) port.post(child, ControlMessage.Kind.FINISH);
        onFinished();
    }

    /** A rank that left at once would fall silent while another, which has yet to hear, still watches its host. */
    void onFinished() {
        if (--finishesDue > 0) return;
        if (tree.isRoot()) onLeave();
        else port.post(tree.parent(), ControlMessage.Kind.FINISHED);
    }

    void onLeave() {
        mayLeave = true;
        for (int child : tree.children()) port.post(child, ControlMessage.Kind.LEAVE);
    }

    boolean mayLeave() {
        return mayLeave;
    }

    boolean isOver() {
        return over;
    }

    /** The failure of a rank that has begun so many runs, if another has left before. */
    @Nullable
    Failure failureAfter(long runs) {
        ByteBuffer in = lastRun == null ? null : lastRun.read();
        return in == null || runs <= in.getLong() ? null : Failure.decode(in);
    }
}
