package mpi;

import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** The non-blocking forms of the collectives that join and deal out parts, in Open MPI's dialect. */
abstract class StartedCollectiveCalls extends CollectiveCalls {
    /** {@return a gather of equal parts, started} Collective. */
    public Request iGather(
            Buffer sendBuf,
            int sendCount,
            Datatype sendType,
            @Nullable Buffer recvBuf,
            int recvCount,
            Datatype recvType,
            int root)
            throws MPIException {
        return call(() -> exchange()
                .gather(
                        Region.of(sendBuf, sendCount, sendType),
                        isRank(root) ? blocks(recvBuf, 0, recvCount, recvType) : null,
                        root));
    }

    /** {@return a gather in place, started} Collective. */
    public Request iGather(Buffer buf, int count, Datatype type, int root) throws MPIException {
        return call(() -> exchange()
                .gather(
                        isRank(root) ? null : Region.of(buf, count, type),
                        isRank(root) ? blocks(buf, 0, count, type) : null,
                        root));
    }

    /** {@return a gather of unequal parts, started} Collective. */
    public Request iGatherv(
            Buffer sendBuf,
            int sendCount,
            Datatype sendType,
            @Nullable Buffer recvBuf,
            int[] recvCounts,
            int[] displs,
            Datatype recvType,
            int root)
            throws MPIException {
        return call(() -> exchange()
                .gather(
                        Region.of(sendBuf, sendCount, sendType),
                        isRank(root) ? blocks(recvBuf, 0, recvCounts, displs, recvType) : null,
                        root));
    }

    /** {@return the root's side of gathering unequal parts in place, started} Collective. */
    public Request iGatherv(Buffer recvBuf, int[] recvCounts, int[] displs, Datatype recvType, int root)
            throws MPIException {
        return call(() -> {
            checkSide(root, true);
            return exchange().gather(null, blocks(recvBuf, 0, recvCounts, displs, recvType), root);
        });
    }

    /** {@return another rank's side of gathering unequal parts, started} Collective. */
    public Request iGatherv(Buffer sendBuf, int sendCount, Datatype sendType, int root) throws MPIException {
        return call(() -> {
            checkSide(root, false);
            return exchange().gather(Region.of(sendBuf, sendCount, sendType), null, root);
        });
    }

    /** {@return a scatter of equal parts, started} Collective. */
    public Request iScatter(
            @Nullable Buffer sendBuf,
            int sendCount,
            Datatype sendType,
            Buffer recvBuf,
            int recvCount,
            Datatype recvType,
            int root)
            throws MPIException {
        return call(() -> exchange()
                .scatter(
                        isRank(root) ? blocks(sendBuf, 0, sendCount, sendType) : null,
                        Region.of(recvBuf, recvCount, recvType),
                        root));
    }

    /** {@return a scatter in place, started} Collective. */
    public Request iScatter(Buffer buf, int count, Datatype type, int root) throws MPIException {
        return call(() -> exchange()
                .scatter(
                        isRank(root) ? blocks(buf, 0, count, type) : null,
                        isRank(root) ? null : Region.of(buf, count, type),
                        root));
    }

    /** {@return a scatter of unequal parts, started} Collective. */
    public Request iScatterv(
            @Nullable Buffer sendBuf,
            int[] sendCounts,
            int[] displs,
            Datatype sendType,
            Buffer recvBuf,
            int recvCount,
            Datatype recvType,
            int root)
            throws MPIException {
        return call(() -> exchange()
                .scatter(
                        isRank(root) ? blocks(sendBuf, 0, sendCounts, displs, sendType) : null,
                        Region.of(recvBuf, recvCount, recvType),
                        root));
    }

    /** {@return the root's side of scattering unequal parts in place, started} Collective. */
    public Request iScatterv(Buffer sendBuf, int[] sendCounts, int[] displs, Datatype sendType, int root)
            throws MPIException {
        return call(() -> {
            checkSide(root, true);
            return exchange().scatter(blocks(sendBuf, 0, sendCounts, displs, sendType), null, root);
        });
    }

    /** {@return another rank's side of scattering unequal parts, started} Collective. */
    public Request iScatterv(Buffer recvBuf, int recvCount, Datatype recvType, int root) throws MPIException {
        return call(() -> {
            checkSide(root, false);
            return exchange().scatter(null, Region.of(recvBuf, recvCount, recvType), root);
        });
    }

    /** {@return an all-gather of equal parts, started} Collective. */
    public Request iAllGather(
            Buffer sendBuf, int sendCount, Datatype sendType, Buffer recvBuf, int recvCount, Datatype recvType)
            throws MPIException {
        return call(() ->
                exchange().allGather(Region.of(sendBuf, sendCount, sendType), blocks(recvBuf, 0, recvCount, recvType)));
    }

    /** {@return an all-gather of equal parts in place, started} Collective. */
    public Request iAllGather(Buffer buf, int count, Datatype type) throws MPIException {
        return call(() -> exchange().allGather(null, blocks(buf, 0, count, type)));
    }

    /** {@return an all-gather of unequal parts, started} Collective. */
    public Request iAllGatherv(
            Buffer sendBuf,
            int sendCount,
            Datatype sendType,
            Buffer recvBuf,
            int[] recvCounts,
            int[] displs,
            Datatype recvType)
            throws MPIException {
        return call(() -> exchange()
                .allGather(Region.of(sendBuf, sendCount, sendType), blocks(recvBuf, 0, recvCounts, displs, recvType)));
    }

    /** {@return an all-gather of unequal parts in place, started} Collective. */
    public Request iAllGatherv(Buffer recvBuf, int[] recvCounts, int[] displs, Datatype recvType) throws MPIException {
        return call(() -> exchange().allGather(null, blocks(recvBuf, 0, recvCounts, displs, recvType)));
    }

    /** {@return an exchange of equal blocks, started} Collective. */
    public Request iAllToAll(
            Buffer sendBuf, int sendCount, Datatype sendType, Buffer recvBuf, int recvCount, Datatype recvType)
            throws MPIException {
        return call(() ->
                exchange().allToAll(blocks(sendBuf, 0, sendCount, sendType), blocks(recvBuf, 0, recvCount, recvType)));
    }

    /** {@return an exchange of blocks of any size, started} Collective. */
    public Request iAllToAllv(
            Buffer sendBuf,
            int[] sendCounts,
            int[] sendDispls,
            Datatype sendType,
            Buffer recvBuf,
            int[] recvCounts,
            int[] recvDispls,
            Datatype recvType)
            throws MPIException {
        return call(() -> exchange()
                .allToAll(
                        blocks(sendBuf, 0, sendCounts, sendDispls, sendType),
                        blocks(recvBuf, 0, recvCounts, recvDispls, recvType)));
    }

    /** {@return an exchange of blocks of any type, started} Collective. */
    public Request iAllToAllw(
            Buffer sendBuf,
            int[] sendCounts,
            int[] sendDispls,
            Datatype[] sendTypes,
            Buffer recvBuf,
            int[] recvCounts,
            int[] recvDispls,
            Datatype[] recvTypes)
            throws MPIException {
        return call(() -> exchange()
                .allToAll(
                        Blocks.mixed(team().size(), sendBuf, sendCounts, sendDispls, sendTypes),
                        Blocks.mixed(team().size(), recvBuf, recvCounts, recvDispls, recvTypes)));
    }
}
