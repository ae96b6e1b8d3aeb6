package org.rondo.tests.contract;

import static org.rondo.Op.AND;
import static org.rondo.Op.LOGICAL_AND;
import static org.rondo.Op.LOGICAL_OR;
import static org.rondo.Op.MAX;
import static org.rondo.Op.MAX_LOC;
import static org.rondo.Op.MIN;
import static org.rondo.Op.MIN_LOC;
import static org.rondo.Op.OR;
import static org.rondo.Op.PRODUCT;
import static org.rondo.Op.SUM;
import static org.rondo.Op.XOR;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.rondo.DataType;
import org.rondo.Op;

/**
 * What a data type's elements and operators should be, worked out in big integers and without any of Rondo's
 * arithmetic or accessors.
 *
 * @param second a complex number's imaginary part, a pair's index, or nothing
 */
record TypeModel(DataType type, ScalarModel first, ScalarModel second, int secondOffset, List<Op> operators) {
    private static final ScalarModel NOTHING = new ScalarModel.Whole(0, false);
    private static final ScalarModel SHORT = new ScalarModel.Whole(2, true);
    private static final ScalarModel INT = new ScalarModel.Whole(4, true);
    private static final ScalarModel LONG = new ScalarModel.Whole(8, true);
    private static final ScalarModel FLOAT = new ScalarModel.Floating(24, 8, false);
    private static final ScalarModel DOUBLE = new ScalarModel.Floating(53, 11, false);
    private static final ScalarModel LONG_DOUBLE = new ScalarModel.Floating(64, 15, true);

    static final List<TypeModel> ALL = List.of(
            integer(DataType.BYTE, 1, true),
            integer(DataType.SHORT, 2, true),
            integer(DataType.INT, 4, true),
            integer(DataType.LONG, 8, true),
            integer(DataType.UBYTE, 1, false),
            integer(DataType.USHORT, 2, false),
            integer(DataType.UINT, 4, false),
            integer(DataType.ULONG, 8, false),
            real(DataType.FLOAT, FLOAT),
            real(DataType.DOUBLE, DOUBLE),
            real(DataType.LONG_DOUBLE, LONG_DOUBLE),
            complex(DataType.FLOAT_COMPLEX, FLOAT, 4),
            complex(DataType.DOUBLE_COMPLEX, DOUBLE, 8),
            complex(DataType.LONG_DOUBLE_COMPLEX, LONG_DOUBLE, 16),
            pair(DataType.FLOAT_INT, FLOAT, 4),
            pair(DataType.DOUBLE_INT, DOUBLE, 8),
            pair(DataType.LONG_INT, LONG, 8),
            pair(DataType.INT_INT, INT, 4),
            pair(DataType.SHORT_INT, SHORT, 4),
            pair(DataType.LONG_DOUBLE_INT, LONG_DOUBLE, 16));

    record Value(ModelNumber first, ModelNumber second) {}

    private static TypeModel integer(DataType type, int bytes, boolean signed) {
        List<Op> operators = List.of(SUM, PRODUCT, MIN, MAX, AND, OR, XOR, LOGICAL_AND, LOGICAL_OR);
        return new TypeModel(type, new ScalarModel.Whole(bytes, signed), NOTHING, 0, operators);
    }

    private static TypeModel real(DataType type, ScalarModel scalar) {
        return new TypeModel(type, scalar, NOTHING, 0, List.of(SUM, PRODUCT, MIN, MAX, LOGICAL_AND, LOGICAL_OR));
    }

    private static TypeModel complex(DataType type, ScalarModel part, int offset) {
        return new TypeModel(type, part, part, offset, List.of(SUM, PRODUCT));
    }

    private static TypeModel pair(DataType type, ScalarModel value, int offset) {
        return new TypeModel(type, value, INT, offset, List.of(MIN_LOC, MAX_LOC));
    }

    /** One element of each of some ranks. Values often repeat, to make ties. */
    List<Value> operands(int ranks, Random random) {
        List<Value> operands = new ArrayList<>();
        for (int rank = 0; rank < ranks; rank++) {
            ModelNumber value = rank > 0 && random.nextInt(4) == 0 ? operands.getLast().first : first.random(random);
            operands.add(new Value(value, second.bytes() == 0 ? ModelNumber.ZERO : second.random(random)));
        }
        return operands;
    }

    /** Combines neighbours, carries an odd last one up, and repeats. */
    Value reduce(Op op, List<Value> operands) {
        if (operands.size() == 1) {
            Value only = operands.getFirst();
            return op.equals(LOGICAL_AND) || op.equals(LOGICAL_OR) ? combine(op, only, only) : only;
        }
        List<Value> next = new ArrayList<>();
        for (int i = 0; i < operands.size(); i += 2) {
            next.add(i + 1 < operands.size() ? combine(op, operands.get(i), operands.get(i + 1)) : operands.get(i));
        }
        return reduce(op, next);
    }

    private Value combine(Op op, Value a, Value b) {
        return switch (op.name()) {
            case "SUM" -> new Value(plus(a.first, b.first), plus(a.second, b.second));
            case "PRODUCT" ->
                second.bytes() == 0
                        ? new Value(times(a.first, b.first), ModelNumber.ZERO)
                        : new Value(
                                plus(
                                        times(a.first, b.first),
                                        times(a.second, b.second).negate()),
                                plus(times(a.first, b.second), times(a.second, b.first)));
            case "MIN", "MIN_LOC" -> extreme(a, b, 1);
            case "MAX", "MAX_LOC" -> extreme(a, b, -1);
            case "AND" -> whole(a.first.toInteger().and(b.first.toInteger()));
            case "OR" -> whole(a.first.toInteger().or(b.first.toInteger()));
            case "XOR" -> whole(a.first.toInteger().xor(b.first.toInteger()));
            case "LOGICAL_AND" -> whole(a.first.kind() != 0 && b.first.kind() != 0 ? BigInteger.ONE : BigInteger.ZERO);
            case "LOGICAL_OR" -> whole(a.first.kind() != 0 || b.first.kind() != 0 ? BigInteger.ONE : BigInteger.ZERO);
            default -> throw new AssertionError(op);
        };
    }

    private ModelNumber plus(ModelNumber a, ModelNumber b) {
        return first.fit(a.add(b));
    }

    private ModelNumber times(ModelNumber a, ModelNumber b) {
        return first.fit(a.multiply(b));
    }

    private static Value whole(BigInteger value) {
        return new Value(ModelNumber.of(value, 0), ModelNumber.ZERO);
    }

    private static Value extreme(Value a, Value b, int direction) {
        boolean aNaN = Double.isNaN(a.first.kind());
        boolean bNaN = Double.isNaN(b.first.kind());
        if (aNaN != bNaN) return aNaN ? a : b;
        int order = aNaN ? 0 : direction * a.first.compare(b.first);
        return (order != 0 ? order : a.second.compare(b.second)) <= 0 ? a : b;
    }

    /** Leaves the padding alone. */
    void write(Value value, byte[] bytes, int offset) {
        write(first.bits(value.first), first.bytes(), bytes, offset);
        write(second.bits(value.second), second.bytes(), bytes, offset + secondOffset);
    }

    private static void write(BigInteger bits, int length, byte[] bytes, int offset) {
        for (int i = 0; i < length; i++)
            bytes[offset + i] = bits.shiftRight(8 * i).byteValue();
    }

    /** Whether the bytes hold this value, ignoring padding. Any NaN will do for a NaN. */
    boolean matches(Value value, byte[] bytes, int offset) {
        return matches(first, value.first, bytes, offset)
                && matches(second, value.second, bytes, offset + secondOffset);
    }

    private static boolean matches(ScalarModel scalar, ModelNumber value, byte[] bytes, int offset) {
        byte[] bigEndian = new byte[scalar.bytes()];
        for (int i = 0; i < bigEndian.length; i++) bigEndian[i] = bytes[offset + bigEndian.length - 1 - i];
        BigInteger bits = new BigInteger(1, bigEndian);
        return Double.isNaN(value.kind()) ? scalar.isNaN(bits) : bits.equals(scalar.bits(value));
    }

    @Override
    public String toString() {
        return type.name();
    }
}
