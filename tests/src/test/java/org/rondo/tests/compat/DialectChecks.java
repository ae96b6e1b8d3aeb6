package org.rondo.tests.compat;

import static org.rondo.tests.compat.Fixture.NEXT;
import static org.rondo.tests.compat.Fixture.PREVIOUS;
import static org.rondo.tests.compat.Fixture.RANK;
import static org.rondo.tests.compat.Fixture.SIZE;
import static org.rondo.tests.compat.Fixture.WORLD;
import static org.rondo.tests.compat.Fixture.equal;
import static org.rondo.tests.compat.Fixture.fails;
import static org.rondo.tests.compat.Fixture.ints;

import java.nio.IntBuffer;
import java.util.List;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;

/** Where the two dialects read the same arguments differently. */
final class DialectChecks {
    private DialectChecks() {}

    public static void openMpiTakesAnArrayForRawMemory() {
        long[] from = {0x0102030405060708L + RANK, -1};
        long[] to = new long[2];
        WORLD.sendRecv(from, 4, MPI.SHORT, NEXT, 0, to, 4, MPI.SHORT, PREVIOUS, 0);
        equal(to, new long[] {0x0102030405060708L + PREVIOUS, 0});
        fails(MPI.ERR_TYPE, () -> WORLD.Send(from, 0, 4, MPI.SHORT, NEXT, 0));
    }

    public static void noReductionTakesTheBitsOfAFraction() {
        Intracomm comm = WORLD.dup();
        comm.setErrhandler(MPI.ERRORS_RETURN);
        fails(MPI.ERR_TYPE, () -> comm.allReduce(new double[1], 1, MPI.INT, MPI.SUM));
        fails(MPI.ERR_TYPE, () -> comm.scan(new double[1], new long[1], 1, MPI.DOUBLE, MPI.SUM));
        fails(MPI.ERR_TYPE, () -> comm.reduceScatterBlock(new double[SIZE], 1, MPI.FLOAT, MPI.SUM));
        fails(MPI.ERR_TYPE, () -> comm.iScan(IntBuffer.allocate(1), 1, MPI.FLOAT, MPI.SUM));
        comm.free();
    }

    public static void itemsMayLieBeforeASlice() {
        Intracomm self = MPI.COMM_SELF.dup();
        self.setErrhandler(MPI.ERRORS_RETURN);
        Datatype backwards = Datatype.createVector(3, 1, -1, MPI.INT);
        backwards.commit();
        for (IntBuffer whole : List.of(MPI.newIntBuffer(3), IntBuffer.allocate(3))) {
            whole.put(0, new int[] {10, 11, 12});
            int[] got = new int[3];
            self.sendRecv(MPI.slice(whole, 2), 1, backwards, 0, 0, got, 3, MPI.INT, 0, 0);
            equal(got, 12, 11, 10);
            self.sendRecv(new int[] {1, 2, 3}, 3, MPI.INT, 0, 0, MPI.slice(whole, 2), 1, backwards, 0, 0);
            equal(ints(3, whole::get), 3, 2, 1);
            fails(MPI.ERR_BUFFER, () -> self.send(MPI.slice(whole, 1), 1, backwards, 0, 0));
        }
        self.free();
    }

    public static void nothingIsLeftToTest() {
        Request[] done = {WORLD.Isend(new int[0], 0, 0, MPI.INT, MPI.PROC_NULL, 0)};
        Request.Waitall(done);
        equal(Request.Testsome(done).length, 0);
        equal(Request.testSome(done), (Object) null);
    }
}
