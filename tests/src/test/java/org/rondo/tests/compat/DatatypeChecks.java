package org.rondo.tests.compat;

import static org.rondo.tests.compat.Fixture.AT;
import static org.rondo.tests.compat.Fixture.IS_ROOT;
import static org.rondo.tests.compat.Fixture.NEXT;
import static org.rondo.tests.compat.Fixture.PREVIOUS;
import static org.rondo.tests.compat.Fixture.RANK;
import static org.rondo.tests.compat.Fixture.ROOT;
import static org.rondo.tests.compat.Fixture.SIZE;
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
import mpi.Datatype;
import mpi.MPI;
import mpi.Request;
import mpi.Status;

/** Derived types, and packing. */
final class DatatypeChecks {
    private DatatypeChecks() {}

    /** Two items of the type must be exactly these elements, whether they are sent, received or packed. */
    private static void covers(boolean mpj, Datatype type, int... places) {
        if (mpj) type.Commit();
        else type.commit();
        int n = places.length;
        int[] all = guarded(partOf(0, 30));
        int[] dense = blank(n);
        int[] sparse = blank(30);
        int[] unpacked = blank(30);
        byte[] packed = new byte[5 + (mpj ? WORLD.Pack_size(2, type) : WORLD.packSize(2, type))];
        Status status;
        if (mpj) {
            WORLD.Sendrecv(all, AT, 2, type, NEXT, 0, dense, AT, n, MPI.INT, PREVIOUS, 0);
            status = WORLD.Sendrecv(dense, AT, n, MPI.INT, NEXT, 0, sparse, AT, 2, type, PREVIOUS, 0);
            equal(WORLD.Pack(all, AT, 2, type, packed, 5), packed.length);
            equal(WORLD.Unpack(packed, 5, unpacked, AT, 2, type), packed.length);
        } else {
            WORLD.sendRecv(at(all), 2, type, NEXT, 0, at(dense), n, MPI.INT, PREVIOUS, 0);
            Request receive = WORLD.iRecv(at(sparse), 2, type, PREVIOUS, 0);
            WORLD.send(at(dense), n, MPI.INT, NEXT, 0);
            status = receive.waitStatus();
            equal(WORLD.pack(at(all), 2, type, packed, 5), packed.length);
            equal(WORLD.unpack(packed, 5, at(unpacked), 2, type), packed.length);
        }
        equal(dense, guarded(places));
        int[] expected = blank(30);
        for (int place : places) expected[AT + place] = place;
        equal(sparse, expected);
        equal(unpacked, expected);
        equal(new int[] {status.getCount(type), status.getElements(type), status.count, status.numEls}, 2, n, 2, n);
    }

    public static void everyConstructor(boolean mpj) {
        int[] lengths = {2, 0, 1};
        int[] starts = {4, 9, 1};
        int[] bytes = {16, 36, 4};
        Datatype[] three = {MPI.INT, MPI.INT, MPI.INT};
        Datatype vector = mpj ? Datatype.Vector(2, 2, 3, MPI.INT) : Datatype.createVector(2, 2, 3, MPI.INT);
        covers(mpj, vector, 0, 1, 3, 4, 5, 6, 8, 9);
        covers(mpj, mpj ? Datatype.Contiguous(2, MPI.INT) : Datatype.createContiguous(2, MPI.INT), 0, 1, 2, 3);
        covers(
                mpj,
                mpj ? Datatype.Hvector(2, 1, 6, vector) : Datatype.createHVector(2, 1, 24, vector),
                0,
                1,
                3,
                4,
                6,
                7,
                9,
                10,
                11,
                12,
                14,
                15,
                17,
                18,
                20,
                21);
        List<Datatype> alike = mpj
                ? List.of(
                        Datatype.Indexed(lengths, starts, MPI.INT),
                        Datatype.Hindexed(lengths, starts, MPI.INT),
                        Datatype.Struct(lengths, starts, three))
                : List.of(
                        Datatype.createIndexed(lengths, starts, MPI.INT),
                        Datatype.createHIndexed(lengths, bytes, MPI.INT),
                        Datatype.createStruct(lengths, bytes, three));
        for (Datatype type : alike) covers(mpj, type, 4, 5, 1, 9, 10, 6);
        Datatype resized = mpj
                ? Datatype.Struct(new int[] {1, 1, 1}, new int[] {-1, 0, 6}, new Datatype[] {MPI.LB, MPI.INT, MPI.UB})
                : Datatype.createResized(MPI.INT, -4, 28);
        covers(mpj, resized, 0, 7);
        equal(new int[] {resized.Lb(), resized.Ub(), resized.Extent(), resized.Size()}, -1, 6, 7, 1);
        equal(
                new int[] {
                    resized.getLb(),
                    resized.getExtent(),
                    resized.getSize(),
                    resized.getTrueLb(),
                    resized.getTrueExtent()
                },
                -1,
                7,
                1,
                0,
                1);
    }

    public static void aPartialItem() {
        Datatype vector = Datatype.Vector(2, 1, 2, MPI.INT);
        int[] into = blank(6);
        Status status = WORLD.Sendrecv(guarded(7, 8, 9), AT, 3, MPI.INT, NEXT, 0, into, AT, 2, vector, PREVIOUS, 0);
        equal(into, guarded(7, -1, 8, 9, -1, -1));
        equal(new int[] {status.Get_count(vector), status.Get_elements(vector)}, MPI.UNDEFINED, 3);
    }

    public static void columnsInCollectives() {
        Datatype column = Datatype.createResized(Datatype.createVector(2, 1, SIZE, MPI.INT), 0, Integer.BYTES);
        int[] matrix = guarded(partOf(0, 2 * SIZE));
        int[] own = blank(2);
        WORLD.Scatter(matrix, AT, 1, column, own, AT, 2, MPI.INT, ROOT);
        equal(own, guarded(RANK, SIZE + RANK));
        int[] again = blank(2 * SIZE);
        WORLD.Allgather(own, AT, 2, MPI.INT, again, AT, 1, column);
        equal(again, matrix);
        again = blank(2 * SIZE);
        WORLD.Bcast(IS_ROOT ? own : again, AT, IS_ROOT ? 2 : 1, IS_ROOT ? MPI.INT : column, ROOT);
        if (!IS_ROOT) equal(again, guarded(ints(2 * SIZE, i -> i % SIZE == 0 ? ROOT + i : -1)));
        int[] sums = guarded(ints(2 * SIZE, _ -> 1));
        WORLD.allReduce(at(sums), 1, column, MPI.SUM);
        equal(sums, guarded(ints(2 * SIZE, i -> i % SIZE == 0 ? SIZE : 1)));
    }

    public static void packedMessagesMatchAnyType() {
        byte[] packed = new byte[64];
        int end = WORLD.Pack(guarded(RANK, 8), AT, 2, MPI.INT, packed, 0);
        int[] into = blank(2);
        WORLD.Sendrecv(packed, 0, end, MPI.PACKED, NEXT, 0, into, AT, 2, MPI.INT, PREVIOUS, 0);
        equal(into, guarded(PREVIOUS, 8));
        end = WORLD.Pack(new boolean[] {false, true}, 1, 1, MPI.BOOLEAN, packed, end);
        end = WORLD.Pack(new double[] {0, 2.5}, 1, 1, MPI.DOUBLE, packed, end);
        WORLD.Bcast(packed, 0, end, MPI.PACKED, ROOT);
        boolean[] flag = new boolean[1];
        double[] number = new double[1];
        int position = WORLD.Unpack(packed, 0, into, AT, 2, MPI.INT);
        position = WORLD.Unpack(packed, position, flag, 0, 1, MPI.BOOLEAN);
        equal(WORLD.Unpack(packed, position, number, 0, 1, MPI.DOUBLE), end);
        equal(new Object[] {into, flag[0], number[0]}, new Object[] {guarded(ROOT, 8), true, 2.5});
    }

    public static void namesAttributesAndFreeing() {
        Datatype type = Datatype.createContiguous(3, MPI.DOUBLE);
        equal(new int[] {type.getByteSize(), type.getType()}, 24, MPI.DOUBLE.baseType);
        type.setName("point");
        equal(type.getName(), "point");
        int key = Datatype.createKeyval();
        type.setAttr(key, "metres");
        Datatype copy = type.clone().dup();
        type.deleteAttr(key);
        equal(type.getAttr(key), null);
        type.free();
        check(type.isNull() && MPI.DATATYPE_NULL.isNull() && !copy.isNull());
        equal(copy.getAttr(key), "metres");
        equal(copy.getSize(), 3);
        Datatype.freeKeyval(key);
        fails(MPI.ERR_TYPE, type::commit);
        fails(MPI.ERR_TYPE, MPI.INT::free);
    }
}
