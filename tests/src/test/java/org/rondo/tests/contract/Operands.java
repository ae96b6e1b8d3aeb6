package org.rondo.tests.contract;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.rondo.DataType;
import org.rondo.Op;
import org.rondo.Span;
import org.rondo.tests.contract.TypeModel.Value;

/** Seeded operands for every rank. They repeat after a prime period, so that long spans cost the model little. */
final class Operands {
    private final TypeModel model;
    private final int size;

    /** For each element of the period, the value on each rank. */
    private final List<List<Value>> columns;

    Operands(TypeModel model, int ranks, int period) {
        Random random = new Random(ranks);
        this.model = model;
        this.size = model.type().byteSize();
        this.columns = Stream.generate(() -> model.operands(ranks, random))
                .limit(period)
                .toList();
    }

    /** A rank's operand, with rubbish in the padding. */
    Span of(int rank, int count) {
        byte[] period = new byte[columns.size() * size];
        new Random(rank).nextBytes(period);
        for (int i = 0; i < columns.size(); i++) model.write(columns.get(i).get(rank), period, i * size);
        byte[] bytes = new byte[count * size];
        for (int at = 0; at < bytes.length; at += period.length) {
            System.arraycopy(period, 0, bytes, at, Math.min(period.length, bytes.length - at));
        }
        return Span.of(bytes).as(model.type());
    }

    /** What reducing the operands of the first so many ranks gives. */
    Expected reduced(Op op, int ranks) {
        return new Expected(
                op,
                columns.stream()
                        .map(column -> model.reduce(op, column.subList(0, ranks)))
                        .toList());
    }

    final class Expected {
        private final Op op;
        private final List<Value> values;

        private Expected(Op op, List<Value> values) {
            this.op = op;
            this.values = values;
        }

        /** Checks a result that starts at element {@code first} of the whole. */
        void check(String call, Span result, long first) {
            byte[] bytes = result.as(DataType.BYTE).toByteArray();
            int period = values.size() * size;
            for (int at = 0; at < bytes.length; at += size) {
                if (at >= period && Arrays.equals(bytes, at, at + size, bytes, at - period, at - period + size))
                    continue;
                int column = (int) ((first + at / size) % values.size());
                if (!model.matches(values.get(column), bytes, at)) {
                    throw new AssertionError("%s with %s gave bytes %s at %d of %s, not %s, from %s"
                            .formatted(
                                    call,
                                    op,
                                    HexFormat.of().formatHex(bytes, at, at + size),
                                    at / size,
                                    result,
                                    values.get(column),
                                    columns.get(column)));
                }
            }
        }
    }
}
