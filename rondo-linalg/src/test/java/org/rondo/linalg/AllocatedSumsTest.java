package org.rondo.linalg;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.ServiceLoader;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rondo.DataType;
import org.rondo.Op;
import org.rondo.Rondo;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.simd.SegmentAdder;

/** Once a JVM has summed enough allocated memory, the core uses this module's SIMD loops. The bits must not change. */
class AllocatedSumsTest {
    private static final List<DataType> TYPES =
            List.of(DataType.INT, DataType.ULONG, DataType.FLOAT, DataType.DOUBLE, DataType.DOUBLE_COMPLEX);

    @BeforeAll
    static void sumEnough() {
        assertTrue(
                ServiceLoader.load(SegmentAdder.class).findFirst().orElseThrow().isUsable());
        Rondo.threads(2).run(team -> {
            Span mebibyte = team.allocate(DataType.DOUBLE, 1 << 17);
            for (int i = 0; i <= 256; i++) team.allReduce(mebibyte, mebibyte, Op.SUM);
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 4, 7})
    void equalTheSumsOfArrays(int ranks) {
        Rondo.threads(ranks).run(team -> {
            for (DataType type : TYPES) compare(team, type, ranks * 2_501);
        });
    }

    private static void compare(Team team, DataType type, int count) {
        int bytes = count * type.byteSize();
        Span heapIn = Span.of(new byte[bytes]).as(type);
        Span heapOut = Span.of(new byte[bytes]).as(type);
        Span in = team.allocate(type, count + 1).slice(1, count);
        Span out = team.allocate(type, count + 3).slice(3, count);
        SplittableRandom random = new SplittableRandom(team.rank());
        for (int i = 0; i < count; i++) {
            if (type == DataType.INT) heapIn.setInt(i, random.nextInt());
            else if (type == DataType.ULONG) heapIn.setLong(i, random.nextLong());
            else heapIn.setDouble(i, Math.scalb(random.nextDouble(-1, 1), random.nextInt(20)));
        }
        in.segment().copyFrom(heapIn.segment());

        int part = count / team.size();
        team.reduceScatter(heapIn, heapOut.slice(0, part), Op.SUM);
        team.reduceScatter(in, out.slice(0, part), Op.SUM);
        assertEquals(-1, out.segment().mismatch(heapOut.segment()), "reduceScatter " + type);
        team.allReduce(heapIn, heapOut, Op.SUM);
        team.allReduce(in, out, Op.SUM);
        assertEquals(-1, out.segment().mismatch(heapOut.segment()), "allReduce " + type);
        team.allReduce(in, in, Op.SUM);
        assertEquals(-1, in.segment().mismatch(heapOut.segment()), "in place " + type);
    }
}
