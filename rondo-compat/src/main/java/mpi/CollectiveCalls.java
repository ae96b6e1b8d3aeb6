package mpi;

import static mpi.Region.RAW;

import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** A communicator's collectives that move data, in Open MPI's dialect. */
abstract class CollectiveCalls extends MessageCalls {
    final Blocks blocks(@Nullable Object buf, int offset, int count, Datatype type) {
        return Blocks.even(peers().count(), buf, offset, count, type);
    }

    final Blocks blocks(@Nullable Object buf, int offset, int[] counts, int[] displs, Datatype type) {
        return Blocks.varying(peers().count(), buf, offset, counts, displs, type);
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
        run(() -> collectives().broadcast(broadcastItems(buf, RAW, count, type, root), root));
    }

    /** {@return a broadcast that has been started} Collective. */
    public Request iBcast(Buffer buf, int count, Datatype type, int root) throws MPIException {
        return call(() -> collectives().startBroadcast(broadcastItems(buf, RAW, count, type, root), root));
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
            Blocks whole = isRoot(root) ? blocks(recvBuf, RAW, recvCount, recvType) : null;
            collectives().gather(part(sendBuf, RAW, sendCount, sendType, root), whole, root, false);
        });
    }

    /** Gathers in place: the root's buffer is the whole, which has its part already. Collective and blocking. */
    public void gather(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
        run(() -> {
            Blocks whole = isRoot(root) ? blocks(buf, RAW, count, type) : null;
            collectives().gather(whole == null ? part(buf, RAW, count, type, root) : null, whole, root, false);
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
            Blocks whole = isRoot(root) ? blocks(recvBuf, RAW, recvCounts, displs, recvType) : null;
            collectives().gather(part(sendBuf, RAW, sendCount, sendType, root), whole, root, true);
        });
    }

    /** The root's side of gathering unequal parts in place. Collective and blocking. */
    public void gatherv(@Nullable Object recvBuf, int[] recvCounts, int[] displs, Datatype recvType, int root)
            throws MPIException {
        run(() -> {
            checkSide(root, true);
            collectives().gather(null, blocks(recvBuf, RAW, recvCounts, displs, recvType), root, true);
        });
    }

    /** Another rank's side of gathering unequal parts. Collective and blocking. */
    public void gatherv(@Nullable Object sendBuf, int sendCount, Datatype sendType, int root) throws MPIException {
        run(() -> {
            checkSide(root, false);
            collectives().gather(part(sendBuf, RAW, sendCount, sendType, root), null, root, true);
        });
    }

    final void checkSide(int root, boolean forRoot) {
        if (isRoot(root) != forRoot) {
            throw new MPIException(
                    MPI.ERR_ROOT,
                    "This form is for " + (forRoot ? "the root" : "the ranks other than the root") + ", but rank "
                            + peers().local().rank() + " called it with root " + root);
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
            Blocks whole = isRoot(root) ? blocks(sendBuf, RAW, sendCount, sendType) : null;
            collectives().scatter(whole, part(recvBuf, RAW, recvCount, recvType, root), root, false);
        });
    }

    /** Scatters in place: the root's buffer is the whole, where its part stays. Collective and blocking. */
    public void scatter(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
        run(() -> {
            Blocks whole = isRoot(root) ? blocks(buf, RAW, count, type) : null;
            collectives().scatter(whole, whole == null ? part(buf, RAW, count, type, root) : null, root, false);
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
            Blocks whole = isRoot(root) ? blocks(sendBuf, RAW, sendCounts, displs, sendType) : null;
            collectives().scatter(whole, part(recvBuf, RAW, recvCount, recvType, root), root, true);
        });
    }

    /** The root's side of scattering unequal parts in place. Collective and blocking. */
    public void scatterv(@Nullable Object sendBuf, int[] sendCounts, int[] displs, Datatype sendType, int root)
            throws MPIException {
        run(() -> {
            checkSide(root, true);
            collectives().scatter(blocks(sendBuf, RAW, sendCounts, displs, sendType), null, root, true);
        });
    }

    /** Another rank's side of scattering unequal parts. Collective and blocking. */
    public void scatterv(@Nullable Object recvBuf, int recvCount, Datatype recvType, int root) throws MPIException {
        run(() -> {
            checkSide(root, false);
            collectives().scatter(null, part(recvBuf, RAW, recvCount, recvType, root), root, true);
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
        run(() -> collectives()
                .allGather(Region.of(sendBuf, sendCount, sendType), blocks(recvBuf, RAW, recvCount, recvType), false));
    }

    /** Joins equal parts on all ranks, in place. Collective and blocking. */
    public void allGather(@Nullable Object buf, int count, Datatype type) throws MPIException {
        run(() -> collectives().allGather(null, blocks(buf, RAW, count, type), false));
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
        run(() -> collectives()
                .allGather(
                        Region.of(sendBuf, sendCount, sendType),
                        blocks(recvBuf, RAW, recvCounts, displs, recvType),
                        true));
    }

    /** Joins unequal parts on all ranks, in place. Collective and blocking. */
    public void allGatherv(@Nullable Object recvBuf, int[] recvCounts, int[] displs, Datatype recvType)
            throws MPIException {
        run(() -> collectives().allGather(null, blocks(recvBuf, RAW, recvCounts, displs, recvType), true));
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
        run(() -> collectives()
                .allToAll(blocks(sendBuf, RAW, sendCount, sendType), blocks(recvBuf, RAW, recvCount, recvType), false));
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
        run(() -> collectives()
                .allToAll(
                        blocks(sendBuf, RAW, sendCounts, sendDispls, sendType),
                        blocks(recvBuf, RAW, recvCounts, recvDispls, recvType),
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
        run(() -> collectives()
                .allToAll(
                        Blocks.mixed(peers().count(), sendBuf, sendCounts, sendDispls, sendTypes),
                        Blocks.mixed(peers().count(), recvBuf, recvCounts, recvDispls, recvTypes),
                        true));
    }
}
