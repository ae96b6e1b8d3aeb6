package org.rondo.tests.compat;

import static org.rondo.tests.compat.Fixture.WORLD;
import static org.rondo.tests.compat.Fixture.ints;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import mpi.Group;
import mpi.MPI;
import mpi.Win;

/** What the checks of windows share. */
final class WindowFixture {
    /** Memory that peers reach directly, and two kinds that they reach by messages. */
    static final List<IntFunction<ByteBuffer>> MEMORIES = List.of(
            MPI::newByteBuffer,
            bytes -> ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder()),
            bytes -> ByteBuffer.allocate(bytes).order(ByteOrder.nativeOrder()));

    private WindowFixture() {}

    static Win forgiving(Win win) {
        win.setErrhandler(MPI.ERRORS_RETURN);
        return win;
    }

    static Win over(Buffer base) {
        return new Win(base, base.capacity(), 1, MPI.INFO_NULL, WORLD);
    }

    /** Runs a check on a window of so many ints, which start as -1, in each kind of memory. Collective. */
    static void withInts(int count, BiConsumer<Win, IntBuffer> body) {
        for (IntFunction<ByteBuffer> memory : MEMORIES) {
            IntBuffer own = memory.apply(count * Integer.BYTES).asIntBuffer().put(ints(count, _ -> -1));
            Win win = over(own);
            body.accept(win, own);
            win.free();
        }
    }

    static IntBuffer buffer(int... values) {
        return MPI.newIntBuffer(values.length).put(values);
    }

    static int[] contents(IntBuffer buffer) {
        return ints(buffer.capacity(), buffer::get);
    }

    static Group group(int... ranks) {
        return WORLD.getGroup().incl(ranks);
    }

    static void put(Win win, int rank, int displacement, int... values) {
        win.put(buffer(values), values.length, MPI.INT, rank, displacement, values.length, MPI.INT);
    }

    static int[] get(Win win, int rank, int displacement, int count) {
        IntBuffer into = MPI.newIntBuffer(count);
        win.get(into, count, MPI.INT, rank, displacement, count, MPI.INT);
        return contents(into);
    }
}
