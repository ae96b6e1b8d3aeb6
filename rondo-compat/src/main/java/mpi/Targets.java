package mpi;

import java.util.Arrays;
import org.rondo.Span;
import org.rondo.bridge.ByteWindow;

/** Finds the bytes that a transfer names in a rank's window, and refuses one that is outside the window or its epoch. */
final class Targets {
    private final ByteWindow window;
    private final Epochs epochs;
    private final boolean dynamic;

    /** For each rank, the bytes in which displacements count. */
    private final int[] units;

    /** For each rank, the bytes of its window; none if that is dynamic. */
    private final long[] sizes;

    /** Collective. */
    Targets(ByteWindow window, Epochs epochs, int unit, boolean dynamic) {
        this.window = window;
        this.epochs = epochs;
        this.dynamic = dynamic;
        this.units = new int[window.team().size()];
        this.sizes = new long[units.length];
        Arrays.setAll(sizes, window::bytes);
        window.team().allGather(Span.of(new int[] {unit}), Span.of(units));
    }

    /** Returns the offset of a displacement, from which the bytes from {@code low} up to {@code high} are used. */
    long locate(String call, int rank, int displacement, long low, long high) {
        epochs.admit(call, rank);
        long origin = (long) displacement * units[rank];
        if (origin + low < 0 || origin + high > sizes[rank])
            checkSlowly(call, rank, displacement, origin + low, origin + high);
        return origin;
    }

    private void checkSlowly(String call, int rank, int displacement, long from, long to) {
        if (from == to || (dynamic && window.covers(rank, from, to - from))) return;
        throw new MPIException(
                MPI.ERR_DISP,
                call + " at displacement " + displacement + " is outside the window of rank " + rank
                        + ": it needs bytes "
                        + from + " to " + (to - 1) + ", "
                        + (dynamic
                                ? "which do not lie in one attached buffer"
                                : "but there are " + sizes[rank] + ", and a displacement counts " + units[rank]));
    }

    /** The first so many bytes of some items there. */
    Runs locate(String call, int rank, int displacement, Datatype type, long bytes) {
        Runs runs = new Runs(type.map, bytes);
        return runs.movedBy(locate(call, rank, displacement, runs.low(), runs.high()));
    }

    /** The bytes of the target's items, whose type must suit that of this rank's own. */
    static long bytesOf(int count, Datatype type, Region own) {
        if (count < 0) throw MPIException.negative("target count", count);
        Base base = Datatype.checked(type).base;
        if (base == Base.OBJECT || own.holdsObjects()) {
            throw new MPIException(MPI.ERR_TYPE, "A window cannot hold MPI.OBJECT");
        }
        long bytes = count * type.map.size();
        if (base != own.type.base && !base.isRaw() && !own.type.base.isRaw() && bytes > 0) throw unlike(own.type, type);
        return bytes;
    }

    static MPIException unlike(Datatype own, Datatype target) {
        return new MPIException(MPI.ERR_TYPE, "The two sides of a transfer are " + own + " and " + target);
    }

    static void checkFits(String call, long bytes, long room) {
        if (bytes > room) {
            throw new MPIException(
                    MPI.ERR_TRUNCATE, call + " would move " + bytes + " bytes into items that have only " + room);
        }
    }
}
