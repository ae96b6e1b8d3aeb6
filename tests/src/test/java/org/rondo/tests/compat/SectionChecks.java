package org.rondo.tests.compat;

import static org.rondo.tests.compat.Fixture.AT;
import static org.rondo.tests.compat.Fixture.IS_ROOT;
import static org.rondo.tests.compat.Fixture.NEXT;
import static org.rondo.tests.compat.Fixture.PREVIOUS;
import static org.rondo.tests.compat.Fixture.RANK;
import static org.rondo.tests.compat.Fixture.ROOT;
import static org.rondo.tests.compat.Fixture.WORLD;
import static org.rondo.tests.compat.Fixture.blank;
import static org.rondo.tests.compat.Fixture.check;
import static org.rondo.tests.compat.Fixture.equal;
import static org.rondo.tests.compat.Fixture.fails;
import static org.rondo.tests.compat.Fixture.guarded;
import static org.rondo.tests.compat.Fixture.throwsA;

import mpi.MPI;
import mpi.Request;
import mpjbuf.Buffer;
import mpjbuf.BufferException;
import mpjbuf.BufferFactory;
import mpjbuf.RawBuffer;
import mpjbuf.Type;

/** MPJ Express's own buffers. The positions and codes are those that version 0.44 gives. */
final class SectionChecks {
    private SectionChecks() {}

    public static void packedSectionsTravelWhole() {
        RawBuffer memory = BufferFactory.create(100);
        Buffer packed = new Buffer(memory, MPI.SEND_OVERHEAD, memory.getCapacity());
        int position = WORLD.Pack(guarded(RANK, 2, 3), AT, 3, MPI.INT, packed, 0);
        equal(position, 20);
        equal(WORLD.Pack(new double[] {0.5}, 0, 1, MPI.DOUBLE, packed, position), 40);

        Buffer received = new Buffer(100);
        Request send = WORLD.Isend(packed, 0, 1, MPI.PACKED, NEXT, 0);
        WORLD.Recv(received, 0, 100, MPI.PACKED, PREVIOUS, 0);
        send.Wait();
        int[] numbers = blank(3);
        double[] half = new double[1];
        fails(MPI.ERR_TYPE, () -> WORLD.Unpack(received, 0, half, 0, 1, MPI.DOUBLE));
        fails(MPI.ERR_TRUNCATE, () -> WORLD.Unpack(received, 0, numbers, AT, 2, MPI.INT));
        position = WORLD.Unpack(received, 0, numbers, AT, 4, MPI.INT);
        equal(WORLD.Unpack(received, position, half, 0, 1, MPI.DOUBLE), 40);
        equal(numbers, guarded(PREVIOUS, 2, 3));
        equal(half[0], 0.5);
        fails(MPI.ERR_TYPE, () -> WORLD.Unpack(received, 40, half, 0, 1, MPI.DOUBLE));
        fails(MPI.ERR_TYPE, () -> WORLD.Send(packed, 0, 1, MPI.INT, NEXT, 0));
        packed.free();
        memory.free();
        BufferFactory.destroy(memory);
    }

    public static void sectionsAreWrittenAndRead() {
        Buffer buffer = new Buffer(8);
        throwsA(BufferException.class, () -> buffer.write(new int[1], 0, 1));
        if (IS_ROOT) {
            buffer.putSectionHeader(Type.INT);
            buffer.write(guarded(1, 2), AT, 2);
            buffer.write(new int[] {3}, 0, 1);
            throwsA(BufferException.class, () -> buffer.write(new long[1], 0, 1));
            buffer.putSectionHeader(Type.OBJECT);
            buffer.write(new String[] {"text"}, 0, 1);
            throwsA(BufferException.class, buffer::getSectionHeader);
            buffer.commit();
        }
        WORLD.Bcast(buffer, 0, 1, MPI.PACKED, ROOT);
        check(!buffer.isWritable() && buffer.getCapacity() == buffer.getSize());
        equal(buffer.getSectionHeader(), Type.getType(4));
        equal(buffer.getSectionSize(), 3);
        int[] numbers = blank(2);
        buffer.read(numbers, AT, 2);
        equal(numbers, guarded(1, 2));
        equal(buffer.getRemaining(), 1);
        throwsA(BufferException.class, () -> buffer.read(numbers, 0, 2));
        equal(buffer.getSectionHeader().getCode(), 8);
        String[] words = new String[1];
        buffer.read(words, 0, 1);
        equal(words[0], "text");
        buffer.clear();
        check(buffer.isWritable() && buffer.getSize() == 0);
    }
}
