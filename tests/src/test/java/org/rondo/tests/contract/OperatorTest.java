package org.rondo.tests.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.rondo.DataType;
import org.rondo.Op;
import org.rondo.Span;

/** Each operator on two operands, with many more values than the tests of whole jobs can afford. */
class OperatorTest {
    private static final int COUNT = 1009;

    @Test
    void theModelCoversEveryTypeAnd108Pairs() {
        assertThat(TypeModel.ALL).extracting(TypeModel::type).isEqualTo(DataType.values());
        assertThat(TypeModel.ALL).flatExtracting(TypeModel::operators).hasSize(108);
        assertThat(DataType.values().size() * Op.values().size()).isEqualTo(220);
    }

    @ParameterizedTest
    @FieldSource("org.rondo.tests.contract.TypeModel#ALL")
    void everyOperatorAgreesWithTheModel(TypeModel model) {
        assertThat(Op.values().stream().filter(op -> op.appliesTo(model.type())))
                .isEqualTo(model.operators());
        Operands operands = new Operands(model, 2, COUNT);
        Span left = operands.of(0, COUNT);
        for (Op op : model.operators()) {
            Span result = operands.of(1, COUNT);
            op.apply(left, result);
            operands.reduced(op, 2).check("apply", result, 0);
            assertThat(withZeroPadding(model, result))
                    .isEqualTo(result.as(DataType.BYTE).toByteArray());
        }
    }

    @Test
    void negativeZeroIsTheLesserWhateverItsIndex() {
        for (DataType type : List.of(DataType.FLOAT_INT, DataType.DOUBLE_INT, DataType.LONG_DOUBLE_INT)) {
            Span pairs = Span.of(new long[type.byteSize() / 4]).as(type);
            pairs.setDouble(0, -0.0);
            pairs.setIndex(0, 5);
            Op.MIN_LOC.apply(pairs.slice(0, 1), pairs.slice(1, 1));
            assertThat(pairs.getIndex(1)).isEqualTo(5);
        }
    }

    private static byte[] withZeroPadding(TypeModel model, Span span) {
        byte[] bytes = span.as(DataType.BYTE).toByteArray();
        for (int at = 0; at < bytes.length; at++) {
            int place = at % model.type().byteSize();
            int inSecond = place - model.secondOffset();
            if (place >= model.first().bytes()
                    && (inSecond < 0 || inSecond >= model.second().bytes())) bytes[at] = 0;
        }
        return bytes;
    }
}
