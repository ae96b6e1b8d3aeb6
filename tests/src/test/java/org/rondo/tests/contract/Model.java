package org.rondo.tests.contract;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.rondo.Span;

/** What the collectives should give, worked out sequentially and without the runtime's help. */
final class Model {
    private Model() {}

    /** Values of many magnitudes, so that a sum in any other order has other bits. */
    static double[] values(long seed, int rank, int count) {
        SplittableRandom random = new SplittableRandom(seed * 1009 + rank);
        double[] values = new double[count];
        for (int i = 0; i < count; i++) values[i] = (random.nextDouble() - 0.5) * (1L << random.nextInt(30));
        return values;
    }

    static List<double[]> ofRanks(long seed, int ranks, int count) {
        return IntStream.range(0, ranks)
                .mapToObj(rank -> values(seed, rank, count))
                .toList();
    }

    /** Adds neighbours, carries an odd last one up, and repeats. */
    static double[] sum(List<double[]> operands) {
        if (operands.size() == 1) return operands.getFirst();
        List<double[]> next = new ArrayList<>();
        for (int i = 0; i + 1 < operands.size(); i += 2) {
            double[] total = operands.get(i).clone();
            for (int k = 0; k < total.length; k++) total[k] += operands.get(i + 1)[k];
            next.add(total);
        }
        if (operands.size() % 2 == 1) next.add(operands.getLast());
        return sum(next);
    }

    static double[] range(double[] values, long from, long to) {
        return Arrays.copyOfRange(values, (int) from, (int) to);
    }

    static void assertHolds(Span span, double[] expected, Object what) {
        double[] actual = span.toDoubleArray();
        int at = Arrays.mismatch(actual, expected);
        if (at >= 0)
            throw new AssertionError(what + ": differs at " + at + " of " + actual.length + "/" + expected.length);
    }
}
