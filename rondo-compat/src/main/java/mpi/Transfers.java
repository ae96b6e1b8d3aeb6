package mpi;

import org.rondo.DataType;
import org.rondo.Span;
import org.rondo.bridge.ByteWindow;

/** The puts and gets of items of any type. A regular pattern of runs is a tile, which crosses hosts as one message. */
final class Transfers {
    private final ByteWindow window;
    private final Targets targets;

    Transfers(ByteWindow window, Targets targets) {
        this.window = window;
        this.targets = targets;
    }

    void put(Region data, int rank, int displacement, int count, Datatype type) {
        if (rank == MPI.PROC_NULL) return;
        Targets.checkFits("put", data.bytes, Targets.bytesOf(count, type, data));
        Runs runs = targets.locate("put", rank, displacement, type, data.bytes);
        Span packed = data.read().as(DataType.BYTE);
        long pitch = runs.pitch();
        if (pitch > 0) window.putTile(packed, rank, runs.low(), runs.firstLength(), pitch);
        else window.putRuns(packed, rank, runs.bounds());
    }

    void get(Region into, int rank, int displacement, int count, Datatype type) {
        if (rank == MPI.PROC_NULL) return;
        long bytes = Targets.bytesOf(count, type, into);
        Targets.checkFits("get", bytes, into.bytes);
        into.checkWritable();
        Runs runs = targets.locate("get", rank, displacement, type, bytes);
        Span target = into.target();
        Span packed = target.as(DataType.BYTE).slice(0, bytes);
        long pitch = runs.pitch();
        if (pitch > 0) window.getTile(packed, rank, runs.low(), runs.firstLength(), pitch);
        else window.getRuns(packed, rank, runs.bounds());
        into.store(target, bytes);
    }
}
