package mpi;

import org.rondo.DataType;
import org.rondo.Span;
import org.rondo.bridge.ByteWindow;

/** The puts and gets of a window. They need no {@link Turn}, whose cost would be much of theirs. */
final class Transfers {
    private final ByteWindow window;
    private final Targets targets;

    Transfers(ByteWindow window, Targets targets) {
        this.window = window;
        this.targets = targets;
    }

    void put(Region data, int rank, int displacement, int count, Datatype type) {
        if (rank == MPI.PROC_NULL) return;
        Span view = data.view;
        if (view != null && isAlike(data, count, type)) window.put(view, rank, locate("put", data, rank, displacement));
        else putRuns(data, rank, displacement, count, type);
    }

    void get(Region into, int rank, int displacement, int count, Datatype type) {
        if (rank == MPI.PROC_NULL) return;
        Span view = into.view;
        if (view != null && isAlike(into, count, type)) window.get(view, rank, locate("get", into, rank, displacement));
        else getRuns(into, rank, displacement, count, type);
    }

    @SuppressWarnings("ReferenceEquality") // Any other type takes the general way.
    private static boolean isAlike(Region own, int count, Datatype type) {
        return type == own.type && count == own.count;
    }

    /** For items that are one run, as this rank's own are. */
    private long locate(String call, Region own, int rank, int displacement) {
        long low = own.type.map.dataLow();
        return targets.locate(call, rank, displacement, low, low + own.bytes) + low;
    }

    private void putRuns(Region data, int rank, int displacement, int count, Datatype type) {
        Targets.checkFits("put", data.bytes, Targets.bytesOf(count, type, data));
        Runs runs = targets.locate("put", rank, displacement, type, data.bytes);
        Span packed = data.read().as(DataType.BYTE);
        long pitch = runs.pitch();
        if (pitch > 0) window.putTile(packed, rank, runs.low(), runs.firstLength(), pitch);
        else runs.forEach((at, packedAt, length) -> window.put(packed.slice(packedAt, length), rank, at));
    }

    private void getRuns(Region into, int rank, int displacement, int count, Datatype type) {
        long bytes = Targets.bytesOf(count, type, into);
        Targets.checkFits("get", bytes, into.bytes);
        into.checkWritable();
        Runs runs = targets.locate("get", rank, displacement, type, bytes);
        Span target = into.target();
        Span packed = target.as(DataType.BYTE).slice(0, bytes);
        long pitch = runs.pitch();
        if (pitch > 0) window.getTile(packed, rank, runs.low(), runs.firstLength(), pitch);
        else runs.forEach((at, packedAt, length) -> window.get(packed.slice(packedAt, length), rank, at));
        into.store(target, bytes);
    }
}
