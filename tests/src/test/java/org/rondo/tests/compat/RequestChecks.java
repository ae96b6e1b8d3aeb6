package org.rondo.tests.compat;

import static org.rondo.tests.compat.Fixture.AT;
import static org.rondo.tests.compat.Fixture.NEXT;
import static org.rondo.tests.compat.Fixture.PREVIOUS;
import static org.rondo.tests.compat.Fixture.RANK;
import static org.rondo.tests.compat.Fixture.WORLD;
import static org.rondo.tests.compat.Fixture.at;
import static org.rondo.tests.compat.Fixture.blank;
import static org.rondo.tests.compat.Fixture.check;
import static org.rondo.tests.compat.Fixture.equal;
import static org.rondo.tests.compat.Fixture.fails;
import static org.rondo.tests.compat.Fixture.guarded;
import static org.rondo.tests.compat.Fixture.ints;
import static org.rondo.tests.compat.Fixture.partOf;

import java.util.List;
import java.util.function.Supplier;
import mpi.MPI;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;

/** Completing, cancelling and restarting requests. */
final class RequestChecks {
    private RequestChecks() {}

    /** A null entry, a finished one, and receives with the tags 2 and 3. */
    private static Request[] receives(int[] into) {
        return new Request[] {
            null,
            MPI.REQUEST_NULL,
            WORLD.Irecv(into, AT, 1, MPI.INT, PREVIOUS, 2),
            WORLD.iRecv(MPI.slice(into, AT + 1), 1, MPI.INT, PREVIOUS, 3)
        };
    }

    /** Once every rank has seen the state before it. */
    private static void send(int tag) {
        WORLD.barrier();
        WORLD.send(new int[] {10 * tag}, 1, MPI.INT, NEXT, tag);
    }

    private static <T> T eventually(Supplier<T> poll) {
        T found = poll.get();
        while (found == null) found = poll.get();
        return found;
    }

    private static int[] indexes(Status[] statuses) {
        return statuses == null ? null : ints(statuses.length, i -> statuses[i].index);
    }

    public static void one(boolean mpj) {
        int[] into = blank(2);
        Request[] requests = receives(into);
        Request request = requests[2];
        equal(mpj ? request.Test() : request.testStatus(), null);
        check(!request.test() && request.getStatus() == null);
        send(2);
        equal(eventually(request::getStatus).tag, 2);
        check(!request.isNull());
        equal((mpj ? request.Test() : request.testStatus()).tag, 2);
        check(mpj ? request.Is_null() : request.isNull());
        Status empty = mpj ? request.Wait() : request.waitStatus();
        equal(new int[] {empty.source, empty.tag, empty.count}, MPI.ANY_SOURCE, MPI.ANY_TAG, 0);
        send(3);
        equal((mpj ? requests[3].Wait() : requests[3].waitStatus()).source, PREVIOUS);
        equal(into, guarded(20, 30));
    }

    public static void any(boolean mpj) {
        int[] into = blank(2);
        Request[] requests = receives(into);
        Supplier<Status> test = () -> mpj ? Request.Testany(requests) : Request.testAnyStatus(requests);
        equal(test.get(), null);
        equal(Request.testAny(requests), MPI.UNDEFINED);
        send(3);
        equal(mpj ? Request.Waitany(requests).index : Request.waitAny(requests), 3);
        send(2);
        equal(eventually(test).getIndex(), 2);
        equal(test.get().index, MPI.UNDEFINED);
        equal(Request.waitAnyStatus(requests).index, MPI.UNDEFINED);
        equal(into, guarded(20, 30));
    }

    /** The search of a long array starts anywhere, and must come round to every index. */
    public static void anyOfMany() {
        int count = 101;
        Request[] requests = new Request[count];
        for (int i = 0; i < count; i++) requests[i] = MPI.COMM_SELF.Irecv(new int[0], 0, 0, MPI.INT, 0, i);
        for (int i = 1; i <= count; i++) {
            int index = 37 * i % count;
            equal(Request.testAnyStatus(requests), null);
            MPI.COMM_SELF.Bsend(new int[0], 0, 0, MPI.INT, 0, index);
            equal(i % 2 == 0 ? Request.waitAny(requests) : eventually(() -> Request.Testany(requests)).index, index);
        }
        equal(Request.waitAny(requests), MPI.UNDEFINED);
    }

    public static void all(boolean mpj) {
        int[] into = blank(2);
        Request[] requests = receives(into);
        Supplier<Status[]> test = () -> mpj ? Request.Testall(requests) : Request.testAllStatus(requests);
        send(2);
        eventually(requests[2]::getStatus);
        check(test.get() == null && !Request.testAll(requests) && !requests[2].isNull());
        send(3);
        Status[] statuses = eventually(test);
        equal(ints(4, i -> statuses[i].tag), MPI.ANY_TAG, MPI.ANY_TAG, 2, 3);
        Request[] again = receives(into);
        send(3);
        send(2);
        equal((mpj ? Request.Waitall(again) : Request.waitAllStatus(again))[3].tag, 3);
        equal(into, guarded(20, 30));
    }

    public static void some(boolean mpj) {
        int[] into = blank(2);
        Request[] requests = receives(into);
        equal(mpj ? indexes(Request.Testsome(requests)) : Request.testSome(requests), new int[0]);
        send(3);
        equal(mpj ? indexes(Request.Waitsome(requests)) : Request.waitSome(requests), 3);
        send(2);
        eventually(requests[2]::getStatus);
        equal(indexes(Request.testSomeStatus(requests)), 2);
        check((mpj ? Request.Waitsome(requests) : Request.waitSomeStatus(requests)) == null);
        equal(into, guarded(20, 30));
    }

    public static void cancel(boolean mpj) {
        int[] into = blank(2);
        Request[] requests = receives(into);
        if (mpj) requests[2].Cancel();
        else requests[2].cancel();
        check(requests[2].Wait().Test_cancelled());
        send(3);
        eventually(requests[3]::getStatus);
        requests[3].cancel();
        check(!requests[3].waitStatus().isCancelled());
        equal(into, guarded(-1, 30));
    }

    public static void aFreedSendArrives(boolean mpj) {
        Request send = WORLD.iSend(at(guarded(partOf(RANK, 9000))), 9000, MPI.INT, NEXT, 0);
        if (mpj) send.Free();
        else send.free();
        check(send.isNull());
        int[] into = blank(9000);
        WORLD.Recv(into, AT, 9000, MPI.INT, PREVIOUS, 0);
        equal(into, guarded(partOf(PREVIOUS, 9000)));
    }

    public static void persistent(boolean mpj) {
        int[] data = blank(1);
        int[] into = blank(1);
        Prequest receive = mpj
                ? WORLD.Recv_init(into, AT, 1, MPI.INT, PREVIOUS, 0)
                : WORLD.recvInit(at(into), 1, MPI.INT, PREVIOUS, 0);
        List<Prequest> sends = mpj
                ? List.of(
                        WORLD.Send_init(data, AT, 1, MPI.INT, NEXT, 0),
                        WORLD.Bsend_init(data, AT, 1, MPI.INT, NEXT, 0),
                        WORLD.Ssend_init(data, AT, 1, MPI.INT, NEXT, 0),
                        WORLD.Rsend_init(data, AT, 1, MPI.INT, NEXT, 0))
                : List.of(
                        WORLD.sendInit(at(data), 1, MPI.INT, NEXT, 0),
                        WORLD.bSendInit(at(data), 1, MPI.INT, NEXT, 0),
                        WORLD.sSendInit(at(data), 1, MPI.INT, NEXT, 0),
                        WORLD.rSendInit(at(data), 1, MPI.INT, NEXT, 0));
        for (int round = 0; round < 8; round++) {
            Prequest[] send = {sends.get(round % 4)};
            if (mpj) receive.Start();
            else receive.start();
            WORLD.barrier();
            data[AT] = 100 * RANK + round;
            if (mpj) Prequest.Startall(send);
            else Prequest.startAll(send);
            Request.waitAll(new Request[] {send[0], receive});
            equal(into, guarded(100 * PREVIOUS + round));
        }
        check(!receive.isNull() && receive.test());
        receive.free();
        check(receive.isNull());
        fails(MPI.ERR_REQUEST, receive::start);
    }

    /** The second message shows that the first has come. */
    public static void aFreedReceiveStillDelivers(boolean mpj) {
        boolean[] into = new boolean[2];
        WORLD.Irecv(into, 0, 2, MPI.BOOLEAN, PREVIOUS, 1).free();
        WORLD.barrier();
        WORLD.Send(new boolean[] {false, true}, 0, 2, MPI.BOOLEAN, NEXT, 1);
        WORLD.sendRecv(new int[1], 1, MPI.INT, NEXT, 2, new int[1], 1, MPI.INT, PREVIOUS, 2);
        check(!into[0] && into[1]);
    }
}
