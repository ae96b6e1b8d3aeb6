package mpi;

import static mpi.Region.RAW;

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
                        part(sendBuf, RAW, sendCount, sendType, root),
                        isRoot(root) ? blocks(recvBuf, RAW, recvCount, recvType) : null,
                        root));
    }

    /** {@return a gather in place, started} Collective. */
    public Request iGather(Buffer buf, int count, Datatype type, int root) throws MPIException {
        return call(() -> exchange()
                .gather(
                        isRoot(root) ? null : part(buf, RAW, count, type, root),
                        isRoot(root) ? blocks(buf, RAW, count, type) : null,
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
                        part(sendBuf, RAW, sendCount, sendType, root),
                        isRoot(root) ? blocks(recvBuf, RAW, recvCounts, displs, recvType) : null,
                        root));
    }

    /** {@return the root's side of gathering unequal parts in place, started} Collective. */
    public Request iGatherv(Buffer recvBuf, int[] recvCounts, int[] displs, Datatype recvType, int root)
            throws MPIException {
        return call(() -> {
            checkSide(root, true);
            return exchange().gather(null, blocks(recvBuf, RAW, recvCounts, displs, recvType), root);
        });
    }

    /** {@return another rank's side of gathering unequal parts, started} Collective. */
    public Request iGatherv(Buffer sendBuf, int sendCount, Datatype sendType, int root) throws MPIException {
        return call(() -> {
            checkSide(root, false);
            return exchange().gather(part(sendBuf, RAW, sendCount, sendType, root), null, root);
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
                        isRoot(root) ? blocks(sendBuf, RAW, sendCount, sendType) : null,
                        part(recvBuf, RAW, recvCount, recvType, root),
                        root));
    }

    /** {@return a scatter in place, started} Collective. */
    public Request iScatter(Buffer buf, int count, Datatype type, int root) throws MPIException {
        return call(() -> exchange()
                .scatter(
                        isRoot(root) ? blocks(buf, RAW, count, type) : null,
                        isRoot(root) ? null : part(buf, RAW, count, type, root),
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
                        isRoot(root) ? blocks(sendBuf, RAW, sendCounts, displs, sendType) : null,
                        part(recvBuf, RAW, recvCount, recvType, root),
                        root));
    }

    /** {@return the root's side of scattering unequal parts in place, started} Collective. */
    public Request iScatterv(Buffer sendBuf, int[] sendCounts, int[] displs, Datatype sendType, int root)
            throws MPIException {
        return call(() -> {
            checkSide(root, true);
            return exchange().scatter(blocks(sendBuf, RAW, sendCounts, displs, sendType), null, root);
        });
    }

    /** {@return another rank's side of scattering unequal parts, started} Collective. */
    public Request iScatterv(Buffer recvBuf, int recvCount, Datatype recvType, int root) throws MPIException {
        return call(() -> {
            checkSide(root, false);
            return exchange().scatter(null, part(recvBuf, RAW, recvCount, recvType, root), root);
        });
    }

    /** {@return an all-gather of equal parts, started} Collective. */
    public Request iAllGather(
            Buffer sendBuf, int sendCount, Datatype sendType, Buffer recvBuf, int recvCount, Datatype recvType)
            throws MPIException {
        return call(() -> exchange()
                .allGather(Region.of(sendBuf, sendCount, sendType), blocks(recvBuf, RAW, recvCount, recvType)));
    }

    /** {@return an all-gather of equal parts in place, started} Collective. */
    public Request iAllGather(Buffer buf, int count, Datatype type) throws MPIException {
        return call(() -> exchange().allGather(null, blocks(buf, RAW, count, type)));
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
                .allGather(
                        Region.of(sendBuf, sendCount, sendType), blocks(recvBuf, RAW, recvCounts, displs, recvType)));
    }

    /** {@return an all-gather of unequal parts in place, started} Collective. */
    public Request iAllGatherv(Buffer recvBuf, int[] recvCounts, int[] displs, Datatype recvType) throws MPIException {
        return call(() -> exchange().allGather(null, blocks(recvBuf, RAW, recvCounts, displs, recvType)));
    }

    /** {@return an exchange of equal blocks, started} Collective. */
    public Request iAllToAll(
            Buffer sendBuf, int sendCount, Datatype sendType, Buffer recvBuf, int recvCount, Datatype recvType)
            throws MPIException {
        return call(() -> exchange()
                .allToAll(blocks(sendBuf, RAW, sendCount, sendType), blocks(recvBuf, RAW, recvCount, recvType)));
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
                        blocks(sendBuf, RAW, sendCounts, sendDispls, sendType),
                        blocks(recvBuf, RAW, recvCounts, recvDispls, recvType)));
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
                        Blocks.mixed(peers().count(), sendBuf, sendCounts, sendDispls, sendTypes),
                        Blocks.mixed(peers().count(), recvBuf, recvCounts, recvDispls, recvTypes)));
    }
}
