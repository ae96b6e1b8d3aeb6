package org.rondo;

import org.rondo.collective.Collective;

/** The reductions of single values, through spans that are made once. */
final class TeamScalars {
    private final TeamCollectives collectives;
    private final int[] intValue = new int[1];
    private final long[] longValue = new long[1];
    private final float[] floatValue = new float[1];
    private final double[] doubleValue = new double[1];
    private final Span intSpan = Span.of(intValue);
    private final Span longSpan = Span.of(longValue);
    private final Span floatSpan = Span.of(floatValue);
    private final Span doubleSpan = Span.of(doubleValue);
    private final Span pair = Span.zeros(DataType.DOUBLE_INT, 1);

    TeamScalars(TeamCollectives collectives) {
        this.collectives = collectives;
    }

    int allReduce(int value, Op op) {
        try (var _ = collectives.hold()) {
            intValue[0] = value;
            reduce(Collective.ALL_REDUCE, intSpan, op);
            return intValue[0];
        }
    }

    long allReduce(long value, Op op) {
        try (var _ = collectives.hold()) {
            longValue[0] = value;
            reduce(Collective.ALL_REDUCE, longSpan, op);
            return longValue[0];
        }
    }

    float allReduce(float value, Op op) {
        try (var _ = collectives.hold()) {
            floatValue[0] = value;
            reduce(Collective.ALL_REDUCE, floatSpan, op);
            return floatValue[0];
        }
    }

    double allReduce(double value, Op op) {
        try (var _ = collectives.hold()) {
            doubleValue[0] = value;
            reduce(Collective.ALL_REDUCE, doubleSpan, op);
            return doubleValue[0];
        }
    }

    IndexedValue locate(Collective collective, double value, int index, Op op) {
        try (var _ = collectives.hold()) {
            pair.setDouble(0, value);
            pair.setIndex(0, index);
            reduce(collective, pair, op);
            return new IndexedValue(pair.getDouble(0), pair.getIndex(0));
        }
    }

    double exactSum(ExactSum sum) {
        try (var _ = collectives.hold()) {
            long[] digits = sum.digits();
            reduce(Collective.EXACT_SUM, Span.of(digits), Op.SUM);
            return ExactSum.round(digits);
        }
    }

    private void reduce(Collective collective, Span value, Op op) {
        collectives.reduceHeld(collective, value, value, op);
    }
}
