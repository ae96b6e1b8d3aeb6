package mpi;

import mpi.Reductions.Kind;
import org.jspecify.annotations.Nullable;

/** A communicator's collectives, in MPJ Express's dialect. */
abstract class MpjCollectiveCalls extends ReductionCalls {
    /** Blocks until all ranks have called it. Collective. */
    public void Barrier() throws MPIException {
        barrier();
    }

    /** Copies the root's items to all ranks. Collective and blocking. */
    public void Bcast(@Nullable Object buf, int offset, int count, Datatype type, int root) throws MPIException {
        run(() -> collectives().broadcast(broadcastItems(buf, offset, count, type, root), root));
    }

    /** Joins equal parts on the root. Collective and blocking. */
    public void Gather(
            @Nullable Object sendBuf,
            int sendOffset,
            int sendCount,
            Datatype sendType,
            @Nullable Object recvBuf,
            int recvOffset,
            int recvCount,
            Datatype recvType,
            int root)
            throws MPIException {
        run(() -> {
            Blocks whole = isRoot(root) ? blocks(recvBuf, recvOffset, recvCount, recvType) : null;
            collectives().gather(part(sendBuf, sendOffset, sendCount, sendType, root), whole, root, false);
        });
    }

    /** Joins unequal parts on the root. Collective and blocking. */
    public void Gatherv(
            @Nullable Object sendBuf,
            int sendOffset,
            int sendCount,
            Datatype sendType,
            @Nullable Object recvBuf,
            int recvOffset,
            int[] recvCounts,
            int[] displs,
            Datatype recvType,
            int root)
            throws MPIException {
        run(() -> {
            Blocks whole = isRoot(root) ? blocks(recvBuf, recvOffset, recvCounts, displs, recvType) : null;
            collectives().gather(part(sendBuf, sendOffset, sendCount, sendType, root), whole, root, true);
        });
    }

    /** Deals out equal parts from the root. Collective and blocking. */
    public void Scatter(
            @Nullable Object sendBuf,
            int sendOffset,
            int sendCount,
            Datatype sendType,
            @Nullable Object recvBuf,
            int recvOffset,
            int recvCount,
            Datatype recvType,
            int root)
            throws MPIException {
        run(() -> {
            Blocks whole = isRoot(root) ? blocks(sendBuf, sendOffset, sendCount, sendType) : null;
            collectives().scatter(whole, part(recvBuf, recvOffset, recvCount, recvType, root), root, false);
        });
    }

    /** Deals out unequal parts from the root. Collective and blocking. */
    public void Scatterv(
            @Nullable Object sendBuf,
            int sendOffset,
            int[] sendCounts,
            int[] displs,
            Datatype sendType,
            @Nullable Object recvBuf,
            int recvOffset,
            int recvCount,
            Datatype recvType,
            int root)
            throws MPIException {
        run(() -> {
            Blocks whole = isRoot(root) ? blocks(sendBuf, sendOffset, sendCounts, displs, sendType) : null;
            Region part = peers().hasPart(root) ? Region.upTo(recvBuf, recvOffset, recvCount, recvType) : null;
            collectives().scatter(whole, part, root, true);
        });
    }

    /** Joins equal parts on all ranks. Collective and blocking. */
    public void Allgather(
            @Nullable Object sendBuf,
            int sendOffset,
            int sendCount,
            Datatype sendType,
            @Nullable Object recvBuf,
            int recvOffset,
            int recvCount,
            Datatype recvType)
            throws MPIException {
        run(() -> collectives()
                .allGather(
                        Region.of(sendBuf, sendOffset, sendCount, sendType),
                        blocks(recvBuf, recvOffset, recvCount, recvType),
                        false));
    }

    /** Joins unequal parts on all ranks. Collective and blocking. */
    public void Allgatherv(
            @Nullable Object sendBuf,
            int sendOffset,
            int sendCount,
            Datatype sendType,
            @Nullable Object recvBuf,
            int recvOffset,
            int[] recvCounts,
            int[] displs,
            Datatype recvType)
            throws MPIException {
        run(() -> collectives()
                .allGather(
                        Region.of(sendBuf, sendOffset, sendCount, sendType),
                        blocks(recvBuf, recvOffset, recvCounts, displs, recvType),
                        true));
    }

    /** Sends an equal block from each rank to each. Collective and blocking. */
    public void Alltoall(
            @Nullable Object sendBuf,
            int sendOffset,
            int sendCount,
            Datatype sendType,
            @Nullable Object recvBuf,
            int recvOffset,
            int recvCount,
            Datatype recvType)
            throws MPIException {
        run(() -> collectives()
                .allToAll(
                        blocks(sendBuf, sendOffset, sendCount, sendType),
                        blocks(recvBuf, recvOffset, recvCount, recvType),
                        false));
    }

    /** Sends a block of any size from each rank to each. Collective and blocking. */
    public void Alltoallv(
            @Nullable Object sendBuf,
            int sendOffset,
            int[] sendCounts,
            int[] sendDispls,
            Datatype sendType,
            @Nullable Object recvBuf,
            int recvOffset,
            int[] recvCounts,
            int[] recvDispls,
            Datatype recvType)
            throws MPIException {
        run(() -> collectives()
                .allToAll(
                        blocks(sendBuf, sendOffset, sendCounts, sendDispls, sendType),
                        blocks(recvBuf, recvOffset, recvCounts, recvDispls, recvType),
                        true));
    }

    /** Combines the ranks' items on the root. Collective and blocking. */
    public void Reduce(
            @Nullable Object sendBuf,
            int sendOffset,
            @Nullable Object recvBuf,
            int recvOffset,
            int count,
            Datatype type,
            Op op,
            int root)
            throws MPIException {
        run(() -> {
            Region out = isRoot(root) ? Region.of(recvBuf, recvOffset, count, type) : null;
            collectives().reduce(Kind.REDUCE, part(sendBuf, sendOffset, count, type, root), out, op, root);
        });
    }

    /** Combines the ranks' items on all ranks. Collective and blocking. */
    public void Allreduce(
            @Nullable Object sendBuf,
            int sendOffset,
            @Nullable Object recvBuf,
            int recvOffset,
            int count,
            Datatype type,
            Op op)
            throws MPIException {
        reduceOnAll(Kind.ALL_REDUCE, sendBuf, sendOffset, recvBuf, recvOffset, count, type, op);
    }

    /** Combines the ranks' items, and deals out the result in unequal parts. Collective and blocking. */
    public void Reduce_scatter(
            @Nullable Object sendBuf,
            int sendOffset,
            @Nullable Object recvBuf,
            int recvOffset,
            int[] recvCounts,
            Datatype type,
            Op op)
            throws MPIException {
        run(() -> collectives()
                .reduceScatter(
                        Region.of(sendBuf, sendOffset, 0, type),
                        Region.of(recvBuf, recvOffset, 0, type),
                        recvCounts,
                        op));
    }

    /** Combines the items of the ranks up to this one. Collective and blocking. */
    public void Scan(
            @Nullable Object sendBuf,
            int sendOffset,
            @Nullable Object recvBuf,
            int recvOffset,
            int count,
            Datatype type,
            Op op)
            throws MPIException {
        reduceOnAll(Kind.SCAN, sendBuf, sendOffset, recvBuf, recvOffset, count, type, op);
    }
}
