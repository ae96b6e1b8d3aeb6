package org.rondo.tests.contract;

import java.lang.foreign.Arena;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.rondo.DataType;
import org.rondo.Span;
import org.rondo.Team;

/** The ways in which a program can hold doubles. Each takes another path through the runtime. */
enum Shape {
    ARRAY,
    OFFSET,
    ALLOCATED,
    ALLOCATED_OFFSET,
    ROWS,
    STRIDED,
    SELECTED,
    CONFINED,
    UNALIGNED_BYTES;

    /** Counts of doubles on both sides of each size at which a protocol or an algorithm changes. */
    static final int[] COUNTS = IntStream.concat(
                    IntStream.of(0, 1, 100, 70_001),
                    IntStream.of(32, 40, 4096, 8192, 16 << 10, 24 << 10, 32 << 10, 56 << 10)
                            .flatMap(bytes -> IntStream.rangeClosed(bytes / 8 - 1, bytes / 8 + 1)))
            .distinct()
            .toArray();

    static Shape any(RandomGenerator random) {
        return values()[random.nextInt(values().length)];
    }

    @SuppressWarnings("MustBeClosedChecker") // Requests may outlive any block, so the memory ends with the JVM.
    Span zeros(Team team, int count) {
        return switch (this) {
            case ARRAY -> Span.of(new double[count]);
            case OFFSET -> Span.of(new double[count + 9]).slice(3 + team.rank() % 2, count);
            case ALLOCATED -> team.allocate(DataType.DOUBLE, count);
            case ALLOCATED_OFFSET -> team.allocate(DataType.DOUBLE, count + 5).slice(5, count);
            case ROWS -> {
                int third = count / 3;
                yield Span.of(new double[][] {new double[third], {}, new double[count - third]});
            }
            case STRIDED ->
                Span.of(new double[2 * count + 20])
                        .blocks(1, count / 7 + 1, 7, 9)
                        .slice(0, count);
            case SELECTED ->
                Span.of(new double[count])
                        .select(IntStream.range(0, count)
                                .map(i -> count - 1 - i)
                                .toArray());
            case CONFINED -> Span.of(Arena.ofConfined().allocate(8L * count), DataType.DOUBLE);
            case UNALIGNED_BYTES ->
                Span.of(new byte[8 * count + 3]).slice(3, 8L * count).as(DataType.DOUBLE);
        };
    }

    Span holding(Team team, double[] values) {
        Span span = zeros(team, values.length);
        span.copyFrom(Span.of(values));
        return span;
    }
}
