package mpi;

import java.nio.Buffer;
import org.jspecify.annotations.Nullable;
import org.rondo.bridge.ByteWindow;

/** A window's calls that move data. Each is complete, at both ends, when it returns. */
abstract class TransferCalls extends WinEndpoint {
    private final Transfers transfers = new Transfers(window, targets);
    private final Accumulations accumulations = new Accumulations(window, targets);

    // Making a span costs more than a small transfer, and so would a Turn. Threads need no lock: a lost entry is only a
    // miss.
    private @Nullable PlainItems lastPut;
    private @Nullable PlainItems lastGot;

    TransferCalls(ByteWindow window, int unit, boolean dynamic) {
        super(window, unit, dynamic);
    }

    /** Writes items to a rank's window. */
    public void put(
            Buffer origin,
            int originCount,
            Datatype originType,
            int target,
            int targetDisp,
            int targetCount,
            Datatype targetType)
            throws MPIException {
        try {
            checkUsable();
            PlainItems own = lastPut;
            if (own == null || !own.are(origin, originCount, originType))
                lastPut = own = PlainItems.of(origin, originCount, originType);
            if (own != null && own.matches(targetCount, targetType) && target >= 0) {
                window.put(own.span(), target, targets.locate("put", target, targetDisp, 0, own.bytes()));
            } else {
                transfers.put(Region.of(origin, originCount, originType), target, targetDisp, targetCount, targetType);
            }
        } catch (MPIException | IllegalArgumentException | IllegalStateException error) {
            throw handle(error);
        }
    }

    /** Reads items from a rank's window. */
    public void get(
            Buffer origin,
            int originCount,
            Datatype originType,
            int target,
            int targetDisp,
            int targetCount,
            Datatype targetType)
            throws MPIException {
        try {
            checkUsable();
            PlainItems own = lastGot;
            if (own == null || !own.are(origin, originCount, originType))
                lastGot = own = PlainItems.of(origin, originCount, originType);
            if (own != null && own.matches(targetCount, targetType) && target >= 0) {
                window.get(own.span(), target, targets.locate("get", target, targetDisp, 0, own.bytes()));
            } else {
                transfers.get(Region.of(origin, originCount, originType), target, targetDisp, targetCount, targetType);
            }
        } catch (MPIException | IllegalArgumentException | IllegalStateException error) {
            throw handle(error);
        }
    }

    /** Combines items into a rank's window, each atomically, by a predefined operator or {@link MPI#REPLACE}. */
    public void accumulate(
            Buffer origin,
            int originCount,
            Datatype originType,
            int target,
            int targetDisp,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        run(() -> accumulations.accumulate(
                Region.of(origin, originCount, originType), null, target, targetDisp, targetCount, targetType, op));
    }

    /** As {@link #accumulate}, and gets the items as they were. With {@link MPI#NO_OP} it only reads, atomically. */
    public void getAccumulate(
            @Nullable Buffer origin,
            int originCount,
            Datatype originType,
            Buffer result,
            int resultCount,
            Datatype resultType,
            int target,
            int targetDisp,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        run(() -> accumulations.accumulate(
                MPI.NO_OP.equals(op) ? null : Region.of(origin, originCount, originType),
                Region.of(result, resultCount, resultType),
                target,
                targetDisp,
                targetCount,
                targetType,
                op));
    }

    /** As {@link #getAccumulate}, for one item. */
    public void fetchAndOp(@Nullable Buffer origin, Buffer result, Datatype type, int target, int targetDisp, Op op)
            throws MPIException {
        getAccumulate(origin, 1, type, result, 1, type, target, targetDisp, 1, type, op);
    }

    /** Replaces one element of a rank's window if it equals {@code compare}, and gets it as it was, atomically. */
    public void compareAndSwap(Buffer origin, Buffer compare, Buffer result, Datatype type, int target, int targetDisp)
            throws MPIException {
        run(() -> accumulations.compareAndSwap(
                Region.of(origin, 1, type),
                Region.of(compare, 1, type),
                Region.of(result, 1, type),
                target,
                targetDisp));
    }

    /** {@return the request of a {@link #put}, which is complete} */
    public Request rPut(
            Buffer origin,
            int originCount,
            Datatype originType,
            int target,
            int targetDisp,
            int targetCount,
            Datatype targetType)
            throws MPIException {
        put(origin, originCount, originType, target, targetDisp, targetCount, targetType);
        return Request.complete();
    }

    /** {@return the request of a {@link #get}, which is complete} */
    public Request rGet(
            Buffer origin,
            int originCount,
            Datatype originType,
            int target,
            int targetDisp,
            int targetCount,
            Datatype targetType)
            throws MPIException {
        get(origin, originCount, originType, target, targetDisp, targetCount, targetType);
        return Request.complete();
    }

    /** {@return the request of an {@link #accumulate}, which is complete} */
    public Request rAccumulate(
            Buffer origin,
            int originCount,
            Datatype originType,
            int target,
            int targetDisp,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        accumulate(origin, originCount, originType, target, targetDisp, targetCount, targetType, op);
        return Request.complete();
    }

    /** {@return the request of a {@link #getAccumulate}, which is complete} */
    public Request rGetAccumulate(
            @Nullable Buffer origin,
            int originCount,
            Datatype originType,
            Buffer result,
            int resultCount,
            Datatype resultType,
            int target,
            int targetDisp,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        getAccumulate(
                origin,
                originCount,
                originType,
                result,
                resultCount,
                resultType,
                target,
                targetDisp,
                targetCount,
                targetType,
                op);
        return Request.complete();
    }
}
