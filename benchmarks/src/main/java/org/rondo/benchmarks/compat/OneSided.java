package org.rondo.benchmarks.compat;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.List;
import java.util.function.IntConsumer;
import mpi.MPI;
import mpi.Win;
import org.rondo.DataType;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.Window;
import org.rondo.benchmarks.Figure;

/**
 * {@link Win} beside {@link Window}. Both ranks move the same buffer to or from successive slots of the other's window,
 * and end a batch with a fence.
 */
final class OneSided {
    private static final int SLOTS = 4;

    /** The doubles of a buffer that is also put one by one. */
    private static final int SLICED = 1 << 7;

    private final Team team;
    private final int other;
    private final int count;
    private final DoubleBuffer data;
    private final Span span;
    private final Win win;
    private final Window window;

    private OneSided(Team team, int count, DoubleBuffer exposed) {
        this.team = team;
        this.other = 1 - team.rank();
        this.count = count;
        this.data = MPI.newDoubleBuffer(count);
        this.span = Span.of(MemorySegment.ofBuffer(data), DataType.DOUBLE);
        this.win = new Win(exposed, exposed.capacity(), 1, MPI.INFO_NULL, MPI.COMM_WORLD);
        this.window = team.window(DataType.DOUBLE, exposed.capacity());
    }

    static void measure(Team team) {
        measure(team, 1, "8 B");
        measure(team, SLICED, "1 KiB");
        measure(team, 1 << 12, "32 KiB");
        measure(team, 1 << 17, "1 MiB");
        int count = 1 << 12;
        ByteBuffer foreign =
                ByteBuffer.allocateDirect(SLOTS * count * Double.BYTES).order(ByteOrder.nativeOrder());
        new OneSided(team, count, foreign.asDoubleBuffer()).race("32 KiB, window from allocateDirect");
    }

    private static void measure(Team team, int count, String size) {
        new OneSided(team, count, MPI.newDoubleBuffer(SLOTS * count)).race(size);
    }

    /** The gets check what the puts have left. */
    private void race(String size) {
        win.fence(0);
        fill(team.rank());
        race("put " + size, List.of(this::put, this::winPut), () -> {});
        if (count == SLICED)
            race("put 8 B, each from a new slice", List.of(this::putSlices, this::winPutSlices), () -> {});
        put(SLOTS);
        winPut(SLOTS);
        race("get " + size, List.of(this::get, this::winGet), () -> fill(-count));
        win.free();
        window.close();
    }

    private void fill(int first) {
        for (int i = 0; i < count; i++) data.put(i, first + i);
    }

    private void race(String name, List<IntConsumer> loops, Runnable reset) {
        double[] micros = new Race(team).run(loops, reset, () -> {
            for (int i = 0; i < count; i++) {
                if (data.get(i) != team.rank() + i) throw new IllegalStateException(name + " is wrong at " + i);
            }
        });
        if (team.rank() == 0) new Figure(name, "us", micros[1], "native API", micros[0]).print();
    }

    private void put(int repeats) {
        for (int i = 0; i < repeats; i++) window.put(span, other, (long) (i % SLOTS) * count);
        window.fence();
    }

    private void winPut(int repeats) {
        for (int i = 0; i < repeats; i++)
            win.put(data, count, MPI.DOUBLE, other, (i % SLOTS) * count, count, MPI.DOUBLE);
        win.fence(0);
    }

    private void putSlices(int repeats) {
        for (int i = 0; i < repeats; i++) window.put(span.slice(i % SLICED, 1), other, i % SLICED);
        window.fence();
    }

    private void winPutSlices(int repeats) {
        for (int i = 0; i < repeats; i++)
            win.put(MPI.slice(data, i % SLICED), 1, MPI.DOUBLE, other, i % SLICED, 1, MPI.DOUBLE);
        win.fence(0);
    }

    private void get(int repeats) {
        for (int i = 0; i < repeats; i++) window.get(span, other, (long) (i % SLOTS) * count);
        window.fence();
    }

    private void winGet(int repeats) {
        for (int i = 0; i < repeats; i++)
            win.get(data, count, MPI.DOUBLE, other, (i % SLOTS) * count, count, MPI.DOUBLE);
        win.fence(0);
    }
}
