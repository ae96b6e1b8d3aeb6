package org.rondo.tests.contract;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.function.Executable;
import org.rondo.DataType;
import org.rondo.ExactSum;
import org.rondo.IndexedValue;
import org.rondo.Op;
import org.rondo.Partition;
import org.rondo.Span;
import org.rondo.Team;

/** Every type with every operator, user operators and exact sums. */
public final class ReductionChecks {
    private static final int PERIOD = 13;

    /** Past the largest payload that rides with a flag, and past one block of the reducer. */
    private static final int LARGE_BYTES = 9 << 10;

    /** Items are maps x -> a x + b on wrapping longs, which compose associatively but do not commute. */
    private static final Op COMPOSE = Op.of("compose", 3, (first, then) -> {
        long a = then.getLong(0);
        then.setLong(0, a * first.getLong(0));
        then.setLong(1, a * first.getLong(1) + then.getLong(1));
        then.setLong(2, first.getLong(2));
    });

    private ReductionChecks() {}

    public static void everyValidPairAgreesWithTheModel(Team team) {
        for (TypeModel model : TypeModel.ALL) {
            Operands operands = new Operands(model, team.size(), PERIOD);
            for (Op op : model.operators()) {
                Operands.Expected total = operands.reduced(op, team.size());
                Operands.Expected prefix = operands.reduced(op, team.rank() + 1);
                Operands.Expected before = operands.reduced(op, Math.max(team.rank(), 1));
                for (int count : new int[] {1, LARGE_BYTES / model.type().byteSize() + 1}) {
                    Span in = operands.of(team.rank(), count);
                    int root = count % team.size();
                    Span out = zeros(in);
                    team.reduce(in, out, op, root);
                    if (team.rank() == root) total.check("reduce", out, 0);
                    out = zeros(in);
                    team.allReduce(in, out, op);
                    total.check("allReduce", out, 0);
                    out = zeros(in);
                    team.scan(in, out, op);
                    prefix.check("scan", out, 0);
                    out = zeros(in);
                    team.exclusiveScan(in, out, op);
                    if (team.rank() > 0) before.check("exclusiveScan", out, 0);
                    else
                        assertArrayEquals(
                                new byte[(int) in.byteSize()],
                                out.as(DataType.BYTE).toByteArray());
                    Partition parts = Partition.even(count, team.size());
                    out = zeros(in.slice(0, parts.count(team.rank())));
                    team.reduceScatter(in, out, op, parts);
                    total.check("reduceScatter", out, parts.start(team.rank()));
                }
            }
        }
    }

    /** Only one rank calls, so any traffic would hang or upset the barrier. */
    public static void invalidPairsAreRefusedBeforeAnyTraffic(Team team) {
        if (team.rank() == team.size() - 1) {
            int refused = 0;
            for (TypeModel model : TypeModel.ALL) {
                Span data = Span.of(new byte[model.type().byteSize()]).as(model.type());
                String valid = model.operators().stream().map(Op::name).collect(Collectors.joining(", "));
                for (Op op : Op.values()) {
                    if (model.operators().contains(op)) continue;
                    for (Executable call : reductions(team, data, op)) {
                        assertRefused(call, op.name(), model.toString(), valid);
                    }
                    refused++;
                }
            }
            assertEquals(112, refused);
            for (Executable call : reductions(team, Span.of(new long[4]), COMPOSE)) {
                assertRefused(call, "items of 3");
            }
        }
        team.barrier();
    }

    static void assertRefused(Executable call, String... words) {
        String message = assertThrows(IllegalArgumentException.class, call).getMessage();
        for (String word : words) assertTrue(message.contains(word), message);
    }

    private static List<Executable> reductions(Team team, Span data, Op op) {
        return List.of(
                () -> team.reduce(data, data, op, 0),
                () -> team.allReduce(data, data, op),
                () -> team.startReduce(data, data, op, 0).await(),
                () -> team.startAllReduce(data, data, op).await(),
                () -> team.scan(data, data, op),
                () -> team.exclusiveScan(data, data, op),
                () -> team.reduceScatter(data, zeros(data), op));
    }

    public static void userOperatorsKeepTheirItemsAndOrder(Team team) {
        for (int items : new int[] {1, 5, 12_001}) {
            Span in = Span.of(maps(team.rank(), items));
            long[] total = composed(team.size(), items);
            int last = team.size() - 1;
            long[] out = new long[3 * items];
            team.reduce(in, Span.of(out), COMPOSE, last);
            if (team.rank() == last) assertArrayEquals(total, out);
            team.scan(in, Span.of(out), COMPOSE);
            assertArrayEquals(composed(team.rank() + 1, items), out);
            team.exclusiveScan(in, Span.of(out), COMPOSE);
            assertArrayEquals(composed(Math.max(team.rank(), 1), items), out);
            team.startAllReduce(in, Span.of(out), COMPOSE).await();
            assertArrayEquals(total, out);
            Partition parts = Partition.even(items, team.size()).times(3);
            long[] part = new long[(int) parts.count(team.rank())];
            team.reduceScatter(in, Span.of(part), COMPOSE);
            assertArrayEquals(
                    Arrays.copyOfRange(total, (int) parts.start(team.rank()), (int) parts.end(team.rank())), part);
            team.allReduce(in, in, COMPOSE);
            assertArrayEquals(total, in.toLongArray());
        }
    }

    private static long[] maps(int rank, int items) {
        return LongStream.range(0, 3L * items)
                .map(i -> (i + 7L * rank) * 0x9E37_79B9_7F4A_7C15L | 1)
                .toArray();
    }

    private static long[] composed(int ranks, int items) {
        long[] result = maps(0, items);
        for (int rank = 1; rank < ranks; rank++) {
            long[] next = maps(rank, items);
            for (int i = 0; i < result.length; i += 3) {
                result[i] *= next[i];
                result[i + 1] = next[i] * result[i + 1] + next[i + 1];
            }
        }
        return result;
    }

    public static void scalarLocationsPreferTheSmallerIndex(Team team) {
        int last = team.size() - 1;
        IndexedValue least = team.minLoc(Math.floor(team.rank() / 2.0), -team.rank());
        assertEquals(0, least.value());
        assertEquals(-Math.min(1, last), least.index());
        assertEquals(last * 10, team.maxLoc(team.rank() + 0.5, team.rank() * 10).index());
        IndexedValue poisoned = team.maxLoc(team.rank() == last / 2 ? Double.NaN : 1, team.rank());
        assertEquals(Double.NaN, poisoned.value());
        assertEquals(last / 2, poisoned.index());
    }

    public static void exactSumsDoNotDependOnTheRanks(Team team) {
        Random random = new Random(1);
        double[] values = IntStream.range(0, 3000)
                .mapToDouble(_ -> Math.scalb(random.nextGaussian(), random.nextInt(-60, 60)))
                .toArray();
        Arrays.fill(values, 0, 3, Double.MAX_VALUE);
        Arrays.fill(values, values.length - 3, values.length, -Double.MAX_VALUE);
        double expected = Arrays.stream(values)
                .mapToObj(BigDecimal::new)
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .doubleValue();
        Partition parts = Partition.even(values.length, team.size());
        assertEquals(
                expected, team.exactSum(Span.of(values).slice(parts.start(team.rank()), parts.count(team.rank()))));
        ExactSum sum = new ExactSum();
        for (int i = team.rank(); i < values.length; i += team.size()) sum.add(values[i]);
        assertEquals(expected, team.exactSum(sum));
        assertEquals(3, team.exactSum(Span.of(team.rank() == 0 ? new float[] {0x1p100f, 3, -0x1p100f} : new float[0])));
        if (team.rank() == 0) sum.add(Double.NEGATIVE_INFINITY);
        assertEquals(Double.NEGATIVE_INFINITY, team.exactSum(sum));
        if (team.rank() == team.size() - 1) sum.add(Double.POSITIVE_INFINITY);
        assertEquals(Double.NaN, team.exactSum(sum));
    }

    private static Span zeros(Span like) {
        return Span.of(new byte[(int) like.byteSize()]).as(like.type());
    }
}
