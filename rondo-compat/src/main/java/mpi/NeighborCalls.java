package mpi;

import static mpi.Region.RAW;

import java.nio.Buffer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A communicator's collectives among the neighbours of its topology, in Open MPI's dialect. */
abstract class NeighborCalls extends MpjCollectiveCalls {
    Links links() {
        throw new MPIException(MPI.ERR_TOPOLOGY, "The communicator has no topology");
    }

    private Request withNeighbors(IntFunction<Region> sent, Blocks received) {
        Links links = links();
        Exchange exchange = exchange();
        for (int i = 0; i < links.destinations().length; i++) {
            exchange.send(sent.apply(i), links.destinations()[i], links.paired() ? i : 0);
        }
        // What the lower neighbour sends upwards comes from below.
        for (int i = 0; i < links.sources().length; i++) {
            exchange.receive(received.get(i), links.sources()[i], links.paired() ? i ^ 1 : 0);
        }
        return exchange.start();
    }

    /** Sends the same items to each neighbour, and receives a block from each. Collective and blocking. */
    public void neighborAllGather(
            @Nullable Object sendBuf,
            int sendCount,
            Datatype sendType,
            @Nullable Object recvBuf,
            int recvCount,
            Datatype recvType)
            throws MPIException {
        complete(() -> startAllGather(sendBuf, sendCount, sendType, recvBuf, recvCount, recvType));
    }

    /** {@return {@link #neighborAllGather}, started} Collective. */
    public Request iNeighborAllGather(
            Buffer sendBuf, int sendCount, Datatype sendType, Buffer recvBuf, int recvCount, Datatype recvType)
            throws MPIException {
        return startAllGather(sendBuf, sendCount, sendType, recvBuf, recvCount, recvType);
    }

    private Request startAllGather(
            @Nullable Object sendBuf,
            int sendCount,
            Datatype sendType,
            @Nullable Object recvBuf,
            int recvCount,
            Datatype recvType) {
        return call(() -> withNeighbors(
                _ -> Region.of(sendBuf, sendCount, sendType),
                Blocks.even(links().sources().length, recvBuf, RAW, recvCount, recvType)));
    }

    /** As {@link #neighborAllGather}, with blocks of any size. Collective and blocking. */
    public void neighborAllGatherv(
            @Nullable Object sendBuf,
            int sendCount,
            Datatype sendType,
            @Nullable Object recvBuf,
            int[] recvCounts,
            int[] displs,
            Datatype recvType)
            throws MPIException {
        complete(() -> startAllGatherv(sendBuf, sendCount, sendType, recvBuf, recvCounts, displs, recvType));
    }

    /** {@return {@link #neighborAllGatherv}, started} Collective. */
    public Request iNeighborAllGatherv(
            Buffer sendBuf,
            int sendCount,
            Datatype sendType,
            Buffer recvBuf,
            int[] recvCounts,
            int[] displs,
            Datatype recvType)
            throws MPIException {
        return startAllGatherv(sendBuf, sendCount, sendType, recvBuf, recvCounts, displs, recvType);
    }

    private Request startAllGatherv(
            @Nullable Object sendBuf,
            int sendCount,
            Datatype sendType,
            @Nullable Object recvBuf,
            int[] recvCounts,
            int[] displs,
            Datatype recvType) {
        return call(() -> withNeighbors(
                _ -> Region.of(sendBuf, sendCount, sendType),
                Blocks.varying(links().sources().length, recvBuf, RAW, recvCounts, displs, recvType)));
    }

    /** Sends a block to each neighbour, and receives one from each. Collective and blocking. */
    public void neighborAllToAll(
            @Nullable Object sendBuf,
            int sendCount,
            Datatype sendType,
            @Nullable Object recvBuf,
            int recvCount,
            Datatype recvType)
            throws MPIException {
        complete(() -> startAllToAll(sendBuf, sendCount, sendType, recvBuf, recvCount, recvType));
    }

    /** {@return {@link #neighborAllToAll}, started} Collective. */
    public Request iNeighborAllToAll(
            Buffer sendBuf, int sendCount, Datatype sendType, Buffer recvBuf, int recvCount, Datatype recvType)
            throws MPIException {
        return startAllToAll(sendBuf, sendCount, sendType, recvBuf, recvCount, recvType);
    }

    private Request startAllToAll(
            @Nullable Object sendBuf,
            int sendCount,
            Datatype sendType,
            @Nullable Object recvBuf,
            int recvCount,
            Datatype recvType) {
        return call(() -> withNeighbors(
                Blocks.even(links().destinations().length, sendBuf, RAW, sendCount, sendType)::get,
                Blocks.even(links().sources().length, recvBuf, RAW, recvCount, recvType)));
    }

    /** As {@link #neighborAllToAll}, with blocks of any size. Collective and blocking. */
    public void neighborAllToAllv(
            @Nullable Object sendBuf,
            int[] sendCounts,
            int[] sendDispls,
            Datatype sendType,
            @Nullable Object recvBuf,
            int[] recvCounts,
            int[] recvDispls,
            Datatype recvType)
            throws MPIException {
        complete(() ->
                startAllToAllv(sendBuf, sendCounts, sendDispls, sendType, recvBuf, recvCounts, recvDispls, recvType));
    }

    /** {@return {@link #neighborAllToAllv}, started} Collective. */
    public Request iNeighborAllToAllv(
            Buffer sendBuf,
            int[] sendCounts,
            int[] sendDispls,
            Datatype sendType,
            Buffer recvBuf,
            int[] recvCounts,
            int[] recvDispls,
            Datatype recvType)
            throws MPIException {
        return startAllToAllv(sendBuf, sendCounts, sendDispls, sendType, recvBuf, recvCounts, recvDispls, recvType);
    }

    private Request startAllToAllv(
            @Nullable Object sendBuf,
            int[] sendCounts,
            int[] sendDispls,
            Datatype sendType,
            @Nullable Object recvBuf,
            int[] recvCounts,
            int[] recvDispls,
            Datatype recvType) {
        return call(() -> withNeighbors(
                Blocks.varying(links().destinations().length, sendBuf, RAW, sendCounts, sendDispls, sendType)::get,
                Blocks.varying(links().sources().length, recvBuf, RAW, recvCounts, recvDispls, recvType)));
    }
}
