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
import static org.rondo.tests.compat.Fixture.guarded;
import static org.rondo.tests.compat.Fixture.partOf;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import mpi.Count;
import mpi.Datatype;
import mpi.MPI;
import mpi.Message;
import mpi.Request;
import mpi.Status;

/** Blocking messages, round the ring of ranks. */
final class MessageChecks {
    private MessageChecks() {}

    /** Ready sends need their receives posted, and the others allow it. */
    private static void roundTheRing(boolean mpj, int count, Consumer<int[]> send) {
        int[] into = blank(count);
        Request receive = mpj
                ? WORLD.Irecv(into, AT, count, MPI.INT, PREVIOUS, 7)
                : WORLD.iRecv(at(into), count, MPI.INT, PREVIOUS, 7);
        WORLD.barrier();
        send.accept(guarded(partOf(RANK, count)));
        receive.waitFor();
        equal(into, guarded(partOf(PREVIOUS, count)));
    }

    public static void everyModeAtEverySize(boolean mpj) {
        for (int n : new int[] {0, 3, 2049, 40_000}) {
            if (mpj) {
                roundTheRing(true, n, data -> WORLD.Send(data, AT, n, MPI.INT, NEXT, 7));
                roundTheRing(true, n, data -> WORLD.Bsend(data, AT, n, MPI.INT, NEXT, 7));
                roundTheRing(true, n, data -> WORLD.Ssend(data, AT, n, MPI.INT, NEXT, 7));
                roundTheRing(true, n, data -> WORLD.Rsend(data, AT, n, MPI.INT, NEXT, 7));
                roundTheRing(
                        true,
                        n,
                        data -> WORLD.Isend(data, AT, n, MPI.INT, NEXT, 7).Wait());
                roundTheRing(
                        true,
                        n,
                        data -> WORLD.Ibsend(data, AT, n, MPI.INT, NEXT, 7).Wait());
                roundTheRing(
                        true,
                        n,
                        data -> WORLD.Issend(data, AT, n, MPI.INT, NEXT, 7).Wait());
                roundTheRing(
                        true,
                        n,
                        data -> WORLD.Irsend(data, AT, n, MPI.INT, NEXT, 7).Wait());
            } else {
                roundTheRing(false, n, data -> WORLD.send(at(data), n, MPI.INT, NEXT, 7));
                roundTheRing(false, n, data -> WORLD.bSend(at(data), n, MPI.INT, NEXT, 7));
                roundTheRing(false, n, data -> WORLD.sSend(at(data), n, MPI.INT, NEXT, 7));
                roundTheRing(false, n, data -> WORLD.rSend(at(data), n, MPI.INT, NEXT, 7));
                roundTheRing(
                        false,
                        n,
                        data -> WORLD.iSend(at(data), n, MPI.INT, NEXT, 7).waitFor());
                roundTheRing(
                        false,
                        n,
                        data -> WORLD.ibSend(at(data), n, MPI.INT, NEXT, 7).waitFor());
                roundTheRing(
                        false,
                        n,
                        data -> WORLD.isSend(at(data), n, MPI.INT, NEXT, 7).waitFor());
                roundTheRing(
                        false,
                        n,
                        data -> WORLD.irSend(at(data), n, MPI.INT, NEXT, 7).waitFor());
            }
        }
    }

    public static void aBufferedSendTakesItsDataAtOnce(boolean mpj) {
        int count = 100_000;
        byte[] attached = new byte[Integer.BYTES * count + MPI.BSEND_OVERHEAD];
        int[] data = guarded(partOf(RANK, count));
        int[] into = blank(count);
        if (mpj) {
            MPI.Buffer_attach(ByteBuffer.wrap(attached));
            MPI.Buffer_attach(attached);
            WORLD.Bsend(data, AT, count, MPI.INT, NEXT, 0);
        } else {
            MPI.attachBuffer(attached);
            WORLD.bSend(at(data), count, MPI.INT, NEXT, 0);
        }
        Arrays.fill(data, 0);
        if (mpj) WORLD.Recv(into, AT, count, MPI.INT, PREVIOUS, 0);
        else WORLD.recv(at(into), count, MPI.INT, PREVIOUS, 0);
        equal(into, guarded(partOf(PREVIOUS, count)));
        equal((mpj ? MPI.Buffer_detach() : MPI.detachBuffer()).length, attached.length);
    }

    public static void aSynchronousSendWaitsForItsReceive(boolean mpj) {
        Request send = mpj
                ? WORLD.Issend(guarded(1), AT, 1, MPI.INT, NEXT, 0)
                : WORLD.isSend(at(guarded(1)), 1, MPI.INT, NEXT, 0);
        WORLD.probe(PREVIOUS, 0);
        check(!send.test());
        WORLD.barrier();
        WORLD.recv(new int[1], 1, MPI.INT, PREVIOUS, 0);
        send.waitFor();
    }

    public static void probesAndStatuses(boolean mpj) {
        equal(mpj ? WORLD.Iprobe(MPI.ANY_SOURCE, 9) : WORLD.iProbe(MPI.ANY_SOURCE, 9), null);
        WORLD.barrier();
        WORLD.bSend(partOf(RANK, 3), 3, MPI.INT, NEXT, 9);
        int[] into = blank(5);
        List<Status> statuses = mpj
                ? List.of(
                        WORLD.Probe(MPI.ANY_SOURCE, MPI.ANY_TAG),
                        WORLD.Iprobe(PREVIOUS, 9),
                        WORLD.Recv(into, AT, 5, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG))
                : List.of(
                        WORLD.probe(MPI.ANY_SOURCE, MPI.ANY_TAG),
                        WORLD.iProbe(PREVIOUS, 9),
                        WORLD.recv(at(into), 5, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG));
        equal(into, guarded(100 * PREVIOUS, 100 * PREVIOUS + 1, 100 * PREVIOUS + 2, -1, -1));
        for (Status status : statuses) {
            equal(new int[] {status.source, status.tag, status.count, status.numEls}, PREVIOUS, 9, 3, 3);
            equal(new int[] {status.getSource(), status.getTag(), status.getError()}, PREVIOUS, 9, MPI.SUCCESS);
            equal(
                    new int[] {status.getCount(MPI.INT), status.Get_count(MPI.BYTE), status.Get_count(MPI.INT2)},
                    3,
                    12,
                    MPI.UNDEFINED);
            equal(new int[] {status.getElements(MPI.INT2), status.Get_elements(MPI.INT2)}, 3, 3);
            check(!status.isCancelled() && !status.Test_cancelled());
            status.free();
        }
        WORLD.barrier();
    }

    public static void aStatusCanBeSet() {
        Status status = new Status();
        equal(status.setElements(MPI.DOUBLE_INT, 3), 3);
        equal(status.getCount(MPI.BYTE), 20);
        Count many = new Count(0);
        many.setCount(1L << 40);
        status.setElementsX(MPI.INT, many);
        equal(status.getElementsX(MPI.INT).getCount(), 1L << 40);
        equal(status.getElementsX(MPI.INT), many);
        check(many.compareTo(new Count(1)) > 0);
        equal(status.getElements(MPI.INT), MPI.UNDEFINED);
        status.setCancelled(true);
        check(status.isCancelled());
    }

    public static void sendReceive(boolean mpj) {
        for (int n : new int[] {2, 50_000}) {
            int[] data = guarded(partOf(RANK, n));
            int[] into = blank(n);
            Status status = mpj
                    ? WORLD.Sendrecv(data, AT, n, MPI.INT, NEXT, 1, into, AT, n, MPI.INT, PREVIOUS, 1)
                    : WORLD.sendRecv(at(data), n, MPI.INT, NEXT, 1, at(into), n, MPI.INT, PREVIOUS, 1);
            equal(into, guarded(partOf(PREVIOUS, n)));
            equal(status.source, PREVIOUS);
            if (mpj) WORLD.Sendrecv_replace(data, AT, n, MPI.INT, PREVIOUS, 2, NEXT, 2);
            else WORLD.sendRecvReplace(at(data), n, MPI.INT, PREVIOUS, 2, NEXT, 2);
            equal(data, guarded(partOf(NEXT, n)));
        }
    }

    public static void theNullRank(boolean mpj) {
        int none = MPI.PROC_NULL;
        int[] into = blank(1);
        List<Status> statuses = mpj
                ? List.of(
                        WORLD.Sendrecv(guarded(1), AT, 1, MPI.INT, none, 0, into, AT, 1, MPI.INT, none, 0),
                        WORLD.Recv(new Object[1], 0, 1, MPI.OBJECT, none, 0),
                        WORLD.Irecv(new Object[1], 0, 1, MPI.OBJECT, none, 0).Wait(),
                        WORLD.Probe(none, 0))
                : List.of(
                        WORLD.sendRecvReplace(at(into), 1, MPI.INT, none, 0, none, 0),
                        WORLD.iRecv(at(into), 1, MPI.INT, none, 0).waitStatus(),
                        WORLD.iProbe(none, 0));
        for (Status status : statuses) {
            equal(new int[] {status.source, status.tag, status.getCount(MPI.INT)}, none, MPI.ANY_TAG, 0);
        }
        equal(into, blank(1));
    }

    public static void everyPrimitiveType(boolean mpj) {
        Datatype[] types = {MPI.BYTE, MPI.CHAR, MPI.SHORT, MPI.BOOLEAN, MPI.LONG, MPI.FLOAT, MPI.DOUBLE};
        Object[] arrays = {
            new byte[] {1, 2, -3},
            new char[] {'a', 'b', '\uffee'},
            new short[] {1, 2, -3},
            new boolean[] {true, false, true},
            new long[] {1, 2, Long.MIN_VALUE},
            new float[] {1, 2, Float.NaN},
            new double[] {1, 2, -0.0}
        };
        for (int i = 0; i < types.length; i++) {
            Object into = Array.newInstance(arrays[i].getClass().componentType(), 4);
            Object expected = Array.newInstance(arrays[i].getClass().componentType(), 4);
            System.arraycopy(arrays[i], mpj ? 1 : 0, expected, mpj ? 2 : 0, 2);
            if (mpj) WORLD.Sendrecv(arrays[i], 1, 2, types[i], NEXT, 0, into, 2, 2, types[i], PREVIOUS, 0);
            else WORLD.sendRecv(arrays[i], 2, types[i], NEXT, 0, into, 2, types[i], PREVIOUS, 0);
            equal(into, expected);
        }
    }

    private static void shift(Buffer from, Buffer into, Datatype type) {
        WORLD.sendRecv(from, 1, type, NEXT, 0, into, 1, type, PREVIOUS, 0);
    }

    public static void directBuffersAndSlices() {
        byte[] bytes = new byte[2];
        shift(MPI.slice(MPI.newByteBuffer(3).put(2, (byte) 5), 2), MPI.slice(bytes, 1), MPI.BYTE);
        char[] chars = new char[2];
        shift(MPI.slice(MPI.newCharBuffer(3).put(2, 'x'), 2), MPI.slice(chars, 1), MPI.CHAR);
        short[] shorts = new short[2];
        shift(MPI.slice(MPI.newShortBuffer(3).put(2, (short) 6), 2), MPI.slice(shorts, 1), MPI.SHORT);
        long[] longs = new long[2];
        shift(MPI.slice(MPI.newLongBuffer(3).put(2, 7), 2), MPI.slice(longs, 1), MPI.LONG);
        float[] floats = new float[2];
        shift(MPI.slice(MPI.newFloatBuffer(3).put(2, 8), 2), MPI.slice(floats, 1), MPI.FLOAT);
        double[] doubles = new double[2];
        shift(MPI.slice(MPI.newDoubleBuffer(3).put(2, 9), 2), MPI.slice(doubles, 1), MPI.DOUBLE);
        equal(new Object[] {bytes, chars, shorts, longs, floats, doubles}, new Object[] {
            new byte[] {0, 5},
            new char[] {0, 'x'},
            new short[] {0, 6},
            new long[] {0, 7},
            new float[] {0, 8},
            new double[] {0, 9}
        });
    }

    public static void positionsAreIgnoredAndKept() {
        IntBuffer filled = MPI.newIntBuffer(2).put(RANK).put(-5);
        IntBuffer into = MPI.newIntBuffer(3).position(1).limit(1);
        shift(filled, MPI.slice(into, 2), MPI.INT);
        equal(new int[] {filled.position(), into.position(), into.clear().get(2)}, 2, 1, PREVIOUS);
    }

    public static void anyTypeArrivesAsBytes(boolean mpj) {
        byte[] into = new byte[20];
        double[] data = {RANK + 0.5};
        Status status = mpj
                ? WORLD.Sendrecv(data, 0, 1, MPI.DOUBLE, NEXT, 0, into, AT, 17, MPI.BYTE, PREVIOUS, 0)
                : WORLD.sendRecv(data, 1, MPI.DOUBLE, NEXT, 0, MPI.slice(into, AT), 17, MPI.BYTE, PREVIOUS, 0);
        equal(ByteBuffer.wrap(into).order(ByteOrder.nativeOrder()).getDouble(AT), PREVIOUS + 0.5);
        equal(status.count, 8);
    }

    public static void anEmptyMessageNeedsNoBufferNorType(boolean mpj) {
        Status status = mpj
                ? WORLD.Sendrecv(null, 0, 0, MPI.INT, NEXT, 4, new Object[1], 0, 1, MPI.OBJECT, PREVIOUS, 4)
                : WORLD.sendRecv(null, 0, MPI.INT, NEXT, 4, null, 0, MPI.DOUBLE, PREVIOUS, 4);
        equal(new int[] {status.source, status.tag, status.count}, PREVIOUS, 4, 0);
    }

    public static void aReceiveMayNameMoreThanItsArrayHolds() {
        int[] into = blank(1);
        WORLD.Sendrecv(guarded(RANK), AT, 1, MPI.INT, NEXT, 0, into, AT, 1000, MPI.INT, PREVIOUS, 0);
        equal(into, guarded(PREVIOUS));
    }

    public static void matchedProbes() {
        for (int value = 1; value <= 3; value++) WORLD.bSend(new int[] {value}, 1, MPI.INT, NEXT, 0);
        Message first = new Message();
        Message second = new Message();
        equal(first.mProbe(MPI.ANY_SOURCE, 0, WORLD).getSource(), PREVIOUS);
        while (second.imProbe(PREVIOUS, 0, WORLD) == null) check(second.isNull());
        int[] into = blank(3);
        WORLD.recv(MPI.slice(into, AT + 2), 1, MPI.INT, PREVIOUS, 0);
        second.imRecv(MPI.slice(into, AT + 1), 1, MPI.INT).waitFor();
        equal(first.mRecv(at(into), 1, MPI.INT).getCount(MPI.INT), 1);
        equal(into, guarded(1, 2, 3));
        check(first.isNull());
        first.mProbe(MPI.PROC_NULL, 0, WORLD);
        check(first.isNoProc());
        equal(first.mRecv(into, 1, MPI.INT).getSource(), MPI.PROC_NULL);
    }
}
