package mpi;

import static mpi.Region.RAW;

import java.nio.Buffer;
import mpi.Reductions.Kind;
import org.jspecify.annotations.Nullable;
import org.rondo.gate.Gate;

/** A communicator's collectives that combine data, in Open MPI's dialect. */
abstract class ReductionCalls extends StartedCollectiveCalls {
    final void reduceOnAll(
            Kind kind,
            @Nullable Object sendBuf,
            int sendOffset,
            @Nullable Object recvBuf,
            int recvOffset,
            int count,
            Datatype type,
            Op op) {
        Gate turn = Turn.take();
        try {
            Region in = Region.of(sendBuf, sendOffset, count, type);
            collectives().reduce(kind, in, Region.of(recvBuf, recvOffset, count, type), op, 0);
        } catch (MPIException | IllegalArgumentException error) {
            throw handle(error);
        } finally {
            Turn.release(turn);
        }
    }

    /** Combines the ranks' items on the root. Collective and blocking. */
    public void reduce(@Nullable Object sendBuf, @Nullable Object recvBuf, int count, Datatype type, Op op, int root)
            throws MPIException {
        run(() -> {
            Region out = isRoot(root) ? Region.of(recvBuf, count, type) : null;
            collectives().reduce(Kind.REDUCE, part(sendBuf, RAW, count, type, root), out, op, root);
        });
    }

    /** Combines the ranks' items on the root, in place. Collective and blocking. */
    public void reduce(@Nullable Object buf, int count, Datatype type, Op op, int root) throws MPIException {
        reduce(buf, buf, count, type, op, root);
    }

    /** {@return a reduction to the root that has been started} Collective. */
    public Request iReduce(Buffer sendBuf, @Nullable Buffer recvBuf, int count, Datatype type, Op op, int root)
            throws MPIException {
        return call(() -> {
            Region out = isRoot(root) ? Region.of(recvBuf, count, type) : null;
            return collectives().startReduce(Kind.REDUCE, part(sendBuf, RAW, count, type, root), out, op, root);
        });
    }

    /** {@return a reduction to the root, in place, that has been started} Collective. */
    public Request iReduce(Buffer buf, int count, Datatype type, Op op, int root) throws MPIException {
        return iReduce(buf, buf, count, type, op, root);
    }

    /** Combines the ranks' items on all ranks. Collective and blocking. */
    public void allReduce(@Nullable Object sendBuf, @Nullable Object recvBuf, int count, Datatype type, Op op)
            throws MPIException {
        reduceOnAll(Kind.ALL_REDUCE, sendBuf, RAW, recvBuf, RAW, count, type, op);
    }

    /** Combines the ranks' items on all ranks, in place. Collective and blocking. */
    public void allReduce(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
        allReduce(buf, buf, count, type, op);
    }

    /** {@return a reduction to all ranks that has been started} Collective. */
    public Request iAllReduce(Buffer sendBuf, Buffer recvBuf, int count, Datatype type, Op op) throws MPIException {
        return call(() -> collectives()
                .startReduce(Kind.ALL_REDUCE, Region.of(sendBuf, count, type), Region.of(recvBuf, count, type), op, 0));
    }

    /** {@return a reduction to all ranks, in place, that has been started} Collective. */
    public Request iAllReduce(Buffer buf, int count, Datatype type, Op op) throws MPIException {
        return iAllReduce(buf, buf, count, type, op);
    }

    /** Combines the ranks' items, and deals out the result in unequal parts. Collective and blocking. */
    public void reduceScatter(
            @Nullable Object sendBuf, @Nullable Object recvBuf, int[] recvCounts, Datatype type, Op op)
            throws MPIException {
        run(() ->
                collectives().reduceScatter(Region.of(sendBuf, 0, type), Region.of(recvBuf, 0, type), recvCounts, op));
    }

    /** Reduces and scatters in place: a rank's part goes to the start of its buffer. Collective and blocking. */
    public void reduceScatter(@Nullable Object buf, int[] counts, Datatype type, Op op) throws MPIException {
        reduceScatter(buf, buf, counts, type, op);
    }

    /** Combines the ranks' items, and deals out the result in equal parts. Collective and blocking. */
    public void reduceScatterBlock(
            @Nullable Object sendBuf, @Nullable Object recvBuf, int recvCount, Datatype type, Op op)
            throws MPIException {
        reduceScatter(sendBuf, recvBuf, Reductions.evenCounts(peers().local(), recvCount), type, op);
    }

    /** Reduces and scatters equal parts in place. Collective and blocking. */
    public void reduceScatterBlock(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
        reduceScatterBlock(buf, buf, count, type, op);
    }

    /** {@return a reduce-scatter of unequal parts, started} Collective. */
    public Request iReduceScatter(Buffer sendBuf, Buffer recvBuf, int[] recvCounts, Datatype type, Op op)
            throws MPIException {
        return call(() -> {
            Reductions.Shares shares = Reductions.Shares.of(
                    peers().local(), Region.of(sendBuf, 0, type), Region.of(recvBuf, 0, type), recvCounts);
            Region all = shares.in().blank();
            return collectives()
                    .startReduce(Kind.ALL_REDUCE, shares.in(), all, op, 0)
                    .then(() -> shares.takeFrom(all));
        });
    }

    /** {@return a reduce-scatter of unequal parts in place, started} Collective. */
    public Request iReduceScatter(Buffer buf, int[] counts, Datatype type, Op op) throws MPIException {
        return iReduceScatter(buf, buf, counts, type, op);
    }

    /** {@return a reduce-scatter of equal parts, started} Collective. */
    public Request iReduceScatterBlock(Buffer sendBuf, Buffer recvBuf, int recvCount, Datatype type, Op op)
            throws MPIException {
        return iReduceScatter(sendBuf, recvBuf, Reductions.evenCounts(peers().local(), recvCount), type, op);
    }

    /** {@return a reduce-scatter of equal parts in place, started} Collective. */
    public Request iReduceScatterBlock(Buffer buf, int count, Datatype type, Op op) throws MPIException {
        return iReduceScatterBlock(buf, buf, count, type, op);
    }

    /** Combines the items of the ranks up to this one. Collective and blocking. */
    public void scan(@Nullable Object sendBuf, @Nullable Object recvBuf, int count, Datatype type, Op op)
            throws MPIException {
        reduceOnAll(Kind.SCAN, sendBuf, RAW, recvBuf, RAW, count, type, op);
    }

    /** Scans in place. Collective and blocking. */
    public void scan(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
        scan(buf, buf, count, type, op);
    }

    /** {@return a scan, started} Collective. */
    public Request iScan(Buffer sendBuf, Buffer recvBuf, int count, Datatype type, Op op) throws MPIException {
        return call(() -> exchange().scan(Region.of(sendBuf, count, type), Region.of(recvBuf, count, type), op, true));
    }

    /** {@return a scan in place, started} Collective. */
    public Request iScan(Buffer buf, int count, Datatype type, Op op) throws MPIException {
        return iScan(buf, buf, count, type, op);
    }

    /** Combines the items of the ranks before this one, and leaves rank 0's result alone. Collective and blocking. */
    public void exScan(@Nullable Object sendBuf, @Nullable Object recvBuf, int count, Datatype type, Op op)
            throws MPIException {
        reduceOnAll(Kind.EXCLUSIVE_SCAN, sendBuf, RAW, exclusiveResult(sendBuf, recvBuf), RAW, count, type, op);
    }

    /** Scans the ranks before this one, in place. Collective and blocking. */
    public void exScan(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
        exScan(buf, buf, count, type, op);
    }

    /** {@return a scan of the ranks before this one, started} Collective. */
    public Request iExScan(Buffer sendBuf, @Nullable Buffer recvBuf, int count, Datatype type, Op op)
            throws MPIException {
        return call(() -> exchange()
                .scan(
                        Region.of(sendBuf, count, type),
                        Region.of(exclusiveResult(sendBuf, recvBuf), count, type),
                        op,
                        false));
    }

    /** {@return a scan of the ranks before this one, in place, started} Collective. */
    public Request iExScan(Buffer buf, int count, Datatype type, Op op) throws MPIException {
        return iExScan(buf, buf, count, type, op);
    }

    /** Rank 0 need not give a buffer for a result that it does not get. */
    private @Nullable Object exclusiveResult(@Nullable Object sendBuf, @Nullable Object recvBuf) {
        return recvBuf == null && team().rank() == 0 ? sendBuf : recvBuf;
    }
}
