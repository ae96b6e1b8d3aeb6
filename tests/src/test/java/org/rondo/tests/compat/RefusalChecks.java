package org.rondo.tests.compat;

import static org.rondo.tests.compat.Fixture.RANK;
import static org.rondo.tests.compat.Fixture.SIZE;
import static org.rondo.tests.compat.Fixture.WORLD;
import static org.rondo.tests.compat.Fixture.check;
import static org.rondo.tests.compat.Fixture.equal;
import static org.rondo.tests.compat.Fixture.fails;
import static org.rondo.tests.compat.Fixture.ints;
import static org.rondo.tests.compat.Fixture.throwsA;

import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.function.Consumer;
import mpi.CartComm;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Message;
import mpi.Prequest;
import mpi.Request;

/** A call that is refused for its arguments has had no effect. */
final class RefusalChecks {
    /** It is unpacked only after its message has been taken. */
    private static final Datatype SCATTERED = Datatype.createVector(2, 1, 2, MPI.INT);

    private RefusalChecks() {}

    private static Intracomm forgiving(Intracomm parent) {
        Intracomm comm = parent.dup();
        comm.setErrhandler(MPI.ERRORS_RETURN);
        return comm;
    }

    private static IntBuffer readOnly(int length) {
        return IntBuffer.allocate(length).asReadOnlyBuffer();
    }

    private static ByteBuffer freed() {
        try (Arena arena = Arena.ofConfined()) {
            return arena.allocate(12).asByteBuffer();
        }
    }

    public static void startAllStartsAllOrNone() {
        Intracomm self = forgiving(MPI.COMM_SELF);
        Prequest good = self.Send_init(new int[1], 0, 1, MPI.INT, 0, 0);
        Prequest freed = self.Send_init(new int[1], 0, 1, MPI.INT, 0, 0);
        freed.free();
        Intracomm gone = self.dup();
        Prequest orphan = gone.Send_init(new int[1], 0, 1, MPI.INT, 0, 0);
        gone.free();
        Consumer<Prequest> startWith = bad -> Prequest.startAll(new Prequest[] {good, bad});

        fails(MPI.ERR_REQUEST, () -> startWith.accept(freed));
        fails(MPI.ERR_REQUEST, () -> startWith.accept(good));
        fails(MPI.ERR_RANK, () -> startWith.accept(self.Send_init(new int[1], 0, 1, MPI.INT, 1, 0)));
        fails(MPI.ERR_TAG, () -> startWith.accept(self.Send_init(new int[1], 0, 1, MPI.INT, 0, -7)));
        fails(MPI.ERR_RANK, () -> startWith.accept(self.Recv_init(new int[1], 0, 1, MPI.INT, 1, 0)));
        fails(MPI.ERR_BUFFER, () -> startWith.accept(self.recvInit(readOnly(1), 1, MPI.INT, 0, 0)));
        fails(MPI.ERR_TYPE, () -> startWith.accept(self.Send_init(new Object[] {self}, 0, 1, MPI.OBJECT, 0, 0)));
        throwsA(IllegalStateException.class, () -> startWith.accept(self.sendInit(freed(), 1, MPI.INT, 0, 0)));
        throwsA(IllegalStateException.class, () -> startWith.accept(orphan));

        equal(self.iProbe(0, 0), null);
    }

    public static void sendRecvSendsNothing() {
        Intracomm self = forgiving(MPI.COMM_SELF);
        fails(MPI.ERR_BUFFER, () -> self.sendRecv(new int[1], 1, MPI.INT, 0, 0, readOnly(1), 1, MPI.INT, 0, 0));
        equal(self.iProbe(0, 0), null);
    }

    public static void aReceiveLeavesItsMessage() {
        Intracomm self = forgiving(MPI.COMM_SELF);
        self.bSend(new int[] {1, 2}, 2, MPI.INT, 0, 0);
        fails(MPI.ERR_BUFFER, () -> self.recv(readOnly(3), 1, SCATTERED, 0, 0));
        fails(MPI.ERR_BUFFER, () -> self.iRecv(readOnly(3), 1, SCATTERED, 0, 0));
        throwsA(IllegalStateException.class, () -> self.recv(freed(), 1, SCATTERED, 0, 0));
        Message message = new Message();
        message.mProbe(0, 0, self);
        fails(MPI.ERR_BUFFER, () -> message.mRecv(readOnly(2), 2, MPI.INT));
        int[] into = new int[2];
        message.mRecv(into, 2, MPI.INT);
        equal(into, 1, 2);
    }

    /** Only one rank makes them, so any that had begun would spoil the collectives that follow. */
    public static void aCollectiveDoesNotBegin() {
        Intracomm comm = forgiving(WORLD);
        int[] ones = ints(SIZE, _ -> 1);
        int[] places = ints(SIZE, rank -> rank);
        int[] data = new int[3 * SIZE];
        IntBuffer fixed = readOnly(3 * SIZE);
        if (RANK == 0) {
            fails(MPI.ERR_ROOT, () -> comm.gatherv(data, 1, MPI.INT, data, ones, places, MPI.INT, SIZE));
            throwsA(NullPointerException.class, () -> comm.dupWithInfo(null));
            for (Runnable call : List.<Runnable>of(
                    () -> comm.gatherv(data, 1, MPI.INT, fixed, ones, places, MPI.INT, 0),
                    () -> comm.scatterv(data, ones, places, MPI.INT, fixed, 1, MPI.INT, 0),
                    () -> comm.allGather(data, 1, SCATTERED, fixed, 1, SCATTERED),
                    () -> comm.allToAllv(data, ones, places, MPI.INT, fixed, ones, places, MPI.INT),
                    () -> comm.allReduce(data, fixed, 1, SCATTERED, MPI.SUM),
                    () -> comm.reduceScatter(data, fixed, ones, SCATTERED, MPI.SUM),
                    () -> comm.iAllReduce(IntBuffer.wrap(data), fixed, 1, SCATTERED, MPI.SUM),
                    () -> comm.iScan(IntBuffer.wrap(data), fixed, 1, MPI.INT, MPI.SUM),
                    () -> comm.iAllGather(IntBuffer.wrap(data), 1, MPI.INT, fixed, 1, MPI.INT))) {
                fails(MPI.ERR_BUFFER, call);
            }
            if (SIZE > 1) fails(MPI.ERR_BUFFER, () -> comm.bcast(fixed, 1, SCATTERED, 1));
        }
        int[] ranks = new int[SIZE];
        comm.iAllGather(IntBuffer.wrap(new int[] {RANK}), 1, MPI.INT, IntBuffer.wrap(ranks), 1, MPI.INT)
                .waitFor();
        comm.allReduce(ranks, SIZE, MPI.INT, MPI.MAX);
        equal(ranks, places);
    }

    public static void anExchangeWithNeighborsPostsNoReceive() {
        CartComm ring = forgiving(MPI.COMM_SELF).createCart(new int[] {1}, new boolean[] {true}, false);
        Object[] into = new Object[2];
        fails(MPI.ERR_TYPE, () -> ring.neighborAllToAll(new Object[] {"a", ring}, 1, MPI.OBJECT, into, 1, MPI.OBJECT));
        ring.neighborAllToAll(new Object[] {"b", "c"}, 1, MPI.OBJECT, into, 1, MPI.OBJECT);
        equal(into, new Object[] {"c", "b"});
    }

    public static void aCallInsideAnOperatorLeavesItsRequestAndTheJob() {
        if (SIZE == 1) return;
        int[] into = new int[1];
        Request receive = MPI.COMM_SELF.Irecv(into, 0, 1, MPI.INT, 0, 0);
        Fixture.insideAnOperator(() -> {
            throwsA(IllegalStateException.class, receive::Wait);
            throwsA(IllegalStateException.class, MPI::Finalize);
        });
        check(!receive.isNull() && !MPI.isFinalized());
        MPI.COMM_SELF.Send(new int[] {7}, 0, 1, MPI.INT, 0, 0);
        equal(receive.Wait().count, 1);
        equal(into, 7);
    }
}
