package mpi;

import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** A communicator's collectives that move data, in Open MPI's dialect. */
abstract class CollectiveCalls extends MessageCalls {
    final Blocks blocks(@Nullable Object buf, int offset, int count, Datatype type) {
        return Blocks.even(team().size(), buf, offset, count, type);
    }

    final Blocks blocks(@Nullable Object buf, int offset, int[] counts, int[] displs, Datatype type) {
        return Blocks.varying(team().size(), buf, offset, counts, displs, type);
    }

    /** Blocks until all ranks have called it. Collective. */
    public void barrier() throws MPIException {
        run(() -> team().barrier());
    }

    /** {@return a barrier that has been started} Collective. */
    public Request iBarrier() throws MPIException {
        return call(() -> Request.ofCollective(team().startBarrier(), () -> {}));
    }

    /** Copies the root's items to all ranks. Collective and blocking. */
    public void bcast(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
        run(() -> Movements.broadcast(team(), Region.of(buf, count, type), root));
    }

    /** {@return a broadcast that has been started} Collective. */
    public Request iBcast(Buffer buf, int count, Datatype type, int root) throws MPIException {
        return call(() -> Movements.startBroadcast(team(), Region.of(buf, count, type), root));
    }

    /** Joins equal parts on the root. Collective and blocking. */
    public void gather(
            @Nullable Object sendBuf,
            int sendCount,
            Datatype sendType,
            @Nullable Object recvBuf,
            int recvCount,
            Datatype recvType,
            int root)
            throws MPIException {
        run(() -> {
            Blocks whole = isRank(root) ? blocks(recvBuf, 0, recvCount, recvType) : null;
            Movements.gather(team(), Region.of(sendBuf, sendCount, sendType), whole, root, false);
        });
    }

    /** Gathers in place: the root's buffer is the whole, which has its part already. Collective and blocking. */
    public void gather(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
        run(() -> {
            Blocks whole = isRank(root) ? blocks(buf, 0, count, type) : null;
            Movements.gather(team(), whole == null ? Region.of(buf, count, type) : whole.get(root), whole, root, false);
        });
    }

    /** Joins unequal parts on the root. Collective and blocking. */
    public void gatherv(
            @Nullable Object sendBuf,
            int sendCount,
            Datatype sendType,
            @Nullable Object recvBuf,
            int[] recvCounts,
            int[] displs,
            Datatype recvType,
            int root)
            throws MPIException {
        run(() -> {
            Blocks whole = isRank(root) ? blocks(recvBuf, 0, recvCounts, displs, recvType) : null;
            Movements.gather(team(), Region.of(sendBuf, sendCount, sendType), whole, root, true);
        });
    }

    /** The root's side of gathering unequal parts in place. Collective and blocking. */
    public void gatherv(@Nullable Object recvBuf, int[] recvCounts, int[] displs, Datatype recvType, int root)
            throws MPIException {
        run(() -> {
            checkSide(root, true);
            Blocks whole = blocks(recvBuf, 0, recvCounts, displs, recvType);
            Movements.gather(team(), whole.get(root), whole, root, true);
        });
    }

    /** Another rank's side of gathering unequal parts. Collective and blocking. */
    public void gatherv(@Nullable Object sendBuf, int sendCount, Datatype sendType, int root) throws MPIException {
        run(() -> {
            checkSide(root, false);
            Movements.gather(team(), Region.of(sendBuf, sendCount, sendType), null, root, true);
        });
    }

    final void checkSide(int root, boolean forRoot) {
        if (isRank(root) != forRoot) {
            throw new MPIException(
                    MPI.ERR_ROOT,
                    "This form is for " + (forRoot ? "the root" : "the ranks other than the root") + ", but rank "
                            + team().rank() + " called it with root " + root);
        }
    }

    /** Deals out equal parts from the root. Collective and blocking. */
    public void scatter(
            @Nullable Object sendBuf,
            int sendCount,
            Datatype sendType,
            @Nullable Object recvBuf,
            int recvCount,
            Datatype recvType,
            int root)
            throws MPIException {
        run(() -> {
            Blocks whole = isRank(root) ? blocks(sendBuf, 0, sendCount, sendType) : null;
            Movements.scatter(team(), whole, Region.of(recvBuf, recvCount, recvType), root, false);
        });
    }

    /** Scatters in place: the root's buffer is the whole, where its part stays. Collective and blocking. */
    public void scatter(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
        run(() -> {
            Blocks whole = isRank(root) ? blocks(buf, 0, count, type) : null;
            Movements.scatter(team(), whole, whole == null ? Region.of(buf, count, type) : null, root, false);
        });
    }

    /** Deals out unequal parts from the root. Collective and blocking. */
    public void scatterv(
            @Nullable Object sendBuf,
            int[] sendCounts,
            int[] displs,
            Datatype sendType,
            @Nullable Object recvBuf,
            int recvCount,
            Datatype recvType,
            int root)
            throws MPIException {
        run(() -> {
            Blocks whole = isRank(root) ? blocks(sendBuf, 0, sendCounts, displs, sendType) : null;
            Movements.scatter(team(), whole, Region.of(recvBuf, recvCount, recvType), root, true);
        });
    }

    /** The root's side of scattering unequal parts in place. Collective and blocking. */
    public void scatterv(@Nullable Object sendBuf, int[] sendCounts, int[] displs, Datatype sendType, int root)
            throws MPIException {
        run(() -> {
            checkSide(root, true);
            Movements.scatter(team(), blocks(sendBuf, 0, sendCounts, displs, sendType), null, root, true);
        });
    }

    /** Another rank's side of scattering unequal parts. Collective and blocking. */
    public void scatterv(@Nullable Object recvBuf, int recvCount, Datatype recvType, int root) throws MPIException {
        run(() -> {
            checkSide(root, false);
            Movements.scatter(team(), null, Region.of(recvBuf, recvCount, recvType), root, true);
        });
    }

    /** Joins equal parts on all ranks. Collective and blocking. */
    public void allGather(
            @Nullable Object sendBuf,
            int sendCount,
            Datatype sendType,
            @Nullable Object recvBuf,
            int recvCount,
            Datatype recvType)
            throws MPIException {
        run(() -> Movements.allGather(
                team(), Region.of(sendBuf, sendCount, sendType), blocks(recvBuf, 0, recvCount, recvType), false));
    }

    /** Joins equal parts on all ranks, in place. Collective and blocking. */
    public void allGather(@Nullable Object buf, int count, Datatype type) throws MPIException {
        run(() -> {
            Blocks whole = blocks(buf, 0, count, type);
            Movements.allGather(team(), whole.get(team().rank()), whole, false);
        });
    }

    /** Joins unequal parts on all ranks. Collective and blocking. */
    public void allGatherv(
            @Nullable Object sendBuf,
            int sendCount,
            Datatype sendType,
            @Nullable Object recvBuf,
            int[] recvCounts,
            int[] displs,
            Datatype recvType)
            throws MPIException {
        run(() -> Movements.allGather(
                team(),
                Region.of(sendBuf, sendCount, sendType),
                blocks(recvBuf, 0, recvCounts, displs, recvType),
                true));
    }

    /** Joins unequal parts on all ranks, in place. Collective and blocking. */
    public void allGatherv(@Nullable Object recvBuf, int[] recvCounts, int[] displs, Datatype recvType)
            throws MPIException {
        run(() -> {
            Blocks whole = blocks(recvBuf, 0, recvCounts, displs, recvType);
            Movements.allGather(team(), whole.get(team().rank()), whole, true);
        });
    }

    /** Sends an equal block from each rank to each. Collective and blocking. */
    public void allToAll(
            @Nullable Object sendBuf,
            int sendCount,
            Datatype sendType,
            @Nullable Object recvBuf,
            int recvCount,
            Datatype recvType)
            throws MPIException {
        run(() -> Movements.allToAll(
                team(), blocks(sendBuf, 0, sendCount, sendType), blocks(recvBuf, 0, recvCount, recvType), false));
    }

    /** Sends a block of any size from each rank to each. Collective and blocking. */
    public void allToAllv(
            @Nullable Object sendBuf,
            int[] sendCounts,
            int[] sendDispls,
            Datatype sendType,
            @Nullable Object recvBuf,
            int[] recvCounts,
            int[] recvDispls,
            Datatype recvType)
            throws MPIException {
        run(() -> Movements.allToAll(
                team(),
                blocks(sendBuf, 0, sendCounts, sendDispls, sendType),
                blocks(recvBuf, 0, recvCounts, recvDispls, recvType),
                true));
    }

    /** Sends a block of any type from each rank to each. Displacements are in bytes. Collective and blocking. */
    public void allToAllw(
            Buffer sendBuf,
            int[] sendCounts,
            int[] sendDispls,
            Datatype[] sendTypes,
            Buffer recvBuf,
            int[] recvCounts,
            int[] recvDispls,
            Datatype[] recvTypes)
            throws MPIException {
        run(() -> Movements.allToAll(
                team(),
                Blocks.mixed(team().size(), sendBuf, sendCounts, sendDispls, sendTypes),
                Blocks.mixed(team().size(), recvBuf, recvCounts, recvDispls, recvTypes),
                true));
    }
}
