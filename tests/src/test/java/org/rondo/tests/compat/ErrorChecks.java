package org.rondo.tests.compat;

import static org.rondo.tests.compat.Fixture.NEXT;
import static org.rondo.tests.compat.Fixture.PREVIOUS;
import static org.rondo.tests.compat.Fixture.SIZE;
import static org.rondo.tests.compat.Fixture.WORLD;
import static org.rondo.tests.compat.Fixture.at;
import static org.rondo.tests.compat.Fixture.blank;
import static org.rondo.tests.compat.Fixture.check;
import static org.rondo.tests.compat.Fixture.equal;
import static org.rondo.tests.compat.Fixture.fails;
import static org.rondo.tests.compat.Fixture.guarded;

import java.nio.IntBuffer;
import java.util.List;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;

/** Errors that the program survives. */
final class ErrorChecks {
    private ErrorChecks() {}

    private static Intracomm forgiving() {
        Intracomm comm = WORLD.dup();
        equal(comm.getErrhandler(), MPI.ERRORS_ARE_FATAL);
        comm.setErrhandler(MPI.ERRORS_RETURN);
        return comm.dup();
    }

    public static void classesOfErrors() {
        Intracomm comm = forgiving();
        int[] data = new int[SIZE];
        fails(MPI.ERR_RANK, () -> comm.send(data, 1, MPI.INT, SIZE, 0));
        fails(MPI.ERR_RANK, () -> comm.send(data, 1, MPI.INT, MPI.ANY_SOURCE, 0));
        fails(MPI.ERR_RANK, () -> comm.sendRecvReplace(data, 1, MPI.INT, NEXT, 0, -1, 0));
        fails(MPI.ERR_TAG, () -> comm.send(data, 1, MPI.INT, 0, MPI.ANY_TAG));
        fails(MPI.ERR_TAG, () -> comm.recv(data, 1, MPI.INT, 0, -7));
        fails(MPI.ERR_COUNT, () -> comm.send(data, -1, MPI.INT, 0, 0));
        fails(MPI.ERR_BUFFER, () -> comm.send(data, SIZE + 1, MPI.INT, 0, 0));
        fails(MPI.ERR_BUFFER, () -> comm.send(null, 1, MPI.INT, 0, 0));
        fails(MPI.ERR_BUFFER, () -> comm.send("text", 1, MPI.CHAR, 0, 0));
        fails(MPI.ERR_TYPE, () -> comm.Send(data, 0, 1, MPI.FLOAT, 0, 0));
        fails(MPI.ERR_TYPE, () -> comm.send(data, 1, MPI.DATATYPE_NULL, 0, 0));
        fails(MPI.ERR_ROOT, () -> comm.bcast(data, 1, MPI.INT, SIZE));
        fails(MPI.ERR_ROOT, () -> comm.gather(data, 1, MPI.INT, -1));
        fails(MPI.ERR_ROOT, () -> comm.iGather(IntBuffer.wrap(data), 1, MPI.INT, SIZE));
        fails(MPI.ERR_OP, () -> comm.allReduce(data, 1, MPI.INT, MPI.MAXLOC));
        fails(MPI.ERR_ARG, () -> comm.createCart(new int[] {SIZE + 1}, new boolean[1], false));
        fails(MPI.ERR_TOPOLOGY, () -> comm.neighborAllGather(data, 1, MPI.INT, data, 1, MPI.INT));
        fails(MPI.ERR_TRUNCATE, () -> comm.pack(data, 1, MPI.INT, new byte[3], 0));
        fails(MPI.ERR_KEYVAL, () -> comm.getAttr(MPI.KEYVAL_INVALID));
        equal(comm.iProbe(MPI.ANY_SOURCE, MPI.ANY_TAG), null);
    }

    public static void messagesThatDoNotFit() {
        Intracomm comm = forgiving();
        for (int i = 0; i < 4; i++) comm.bSend(new int[] {1, 2}, 2, MPI.INT, NEXT, 0);
        int[] into = blank(2);
        fails(MPI.ERR_TRUNCATE, () -> comm.recv(at(into), 1, MPI.INT, PREVIOUS, 0));
        equal(into, guarded(1, -1));
        fails(MPI.ERR_TYPE, () -> comm.recv(new float[2], 2, MPI.FLOAT, PREVIOUS, 0));
        Request[] requests = {
            comm.iRecv(at(blank(1)), 1, MPI.INT, PREVIOUS, 0), comm.iRecv(at(into), 2, MPI.INT, PREVIOUS, 0)
        };
        fails(MPI.ERR_IN_STATUS, () -> Request.waitAll(requests));
        equal(into, guarded(1, 2));
    }

    public static void mpjCallsThrowByDefault() {
        equal(
                fails(MPI.ERR_BUFFER, () -> WORLD.Send(new int[4], 3, 2, MPI.INT, 0, 0))
                        .getMessage(),
                "2 items of MPI_INT at offset 3 do not fit in the int[] of length 4");
        fails(MPI.ERR_BUFFER, () -> WORLD.Recv(new int[4], -1, 2, MPI.INT, 0, 0));
        fails(MPI.ERR_TYPE, () -> WORLD.Bcast(new int[2][2], 0, 2, MPI.INT, 0));
        fails(
                MPI.ERR_RANK,
                () -> WORLD.Send_init(new int[1], 0, 1, MPI.INT, SIZE, 0).Start());
        fails(MPI.ERR_COMM, WORLD::Free);
        Intracomm comm = WORLD.clone();
        comm.Errhandler_set(MPI.ERRORS_RETURN);
        equal(comm.Errorhandler_get(), MPI.ERRORS_RETURN);
    }

    public static void theProgramsOwnErrors() {
        int errorClass = MPI.addErrorClass();
        int code = MPI.addErrorCode(errorClass);
        MPI.addErrorString(code, "no more coffee");
        check(errorClass > MPI.ERR_LASTCODE);
        equal(WORLD.getAttr(MPI.LASTUSEDCODE), code);
        forgiving().callErrhandler(code);
        for (MPIException own : List.of(new MPIException(), new MPIException("text"), new MPIException(new Error()))) {
            equal(own.getErrorCode(), MPI.ERR_OTHER);
        }
    }
}
