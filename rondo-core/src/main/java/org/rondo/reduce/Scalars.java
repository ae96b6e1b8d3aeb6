package org.rondo.reduce;

import java.math.BigDecimal;
import java.math.MathContext;
import org.rondo.memory.Memory;
import org.rondo.reduce.Element.Family;

/**
 * Reads and writes one number in memory as another type. A Java primitive travels as its bits, in a {@code long}.
 * Every conversion goes through {@link LongDouble}, which holds any stored number exactly, so it rounds at most once.
 */
public final class Scalars {
    private static final MathContext SHOWN_DIGITS = new MathContext(21);

    private Scalars() {}

    /** The number stored at an offset, as the bits of {@code wanted}. */
    public static long get(Memory memory, long offset, Element stored, Element wanted) {
        if (sameBits(stored, wanted)) return memory.getBits(offset, stored.bytes());
        return encode(read(memory, offset, stored), wanted);
    }

    /** Stores the number whose bits, as {@code given}, are {@code bits}. */
    public static void set(Memory memory, long offset, Element stored, Element given, long bits) {
        if (sameBits(stored, given)) memory.setBits(offset, stored.bytes(), bits);
        else write(memory, offset, stored, decode(bits, given));
    }

    /** Fills {@code to} with the value of each element of {@code from}. */
    public static void convert(Memory from, Element stored, Memory to, Element wanted) {
        if (sameBits(stored, wanted)) {
            Memory.copy(from, 0, to, 0, from.size());
            return;
        }
        for (long in = 0, out = 0; in < from.size(); in += stored.bytes(), out += wanted.bytes()) {
            to.setBits(out, wanted.bytes(), get(from, in, stored.value(), wanted));
        }
    }

    public static BigDecimal getDecimal(Memory memory, long offset, Element stored) {
        return read(memory, offset, stored).toBigDecimal();
    }

    public static void setDecimal(Memory memory, long offset, Element stored, BigDecimal value) {
        LongDouble number = switch (stored) {
            case FLOAT -> LongDouble.of(value.floatValue());
            case DOUBLE -> LongDouble.of(value.doubleValue());
            default -> LongDouble.of(value);
        };
        if (isInteger(stored) && !(number.isFinite() && number.toBigDecimal().compareTo(value) == 0)) {
            throw doesNotFit(value, stored);
        }
        write(memory, offset, stored, number);
    }

    private static boolean sameBits(Element first, Element second) {
        return first == second || (isInteger(first) && isInteger(second) && first.bytes() == second.bytes());
    }

    private static boolean isInteger(Element type) {
        return type.family() == Family.SIGNED || type.family() == Family.UNSIGNED;
    }

    private static LongDouble read(Memory memory, long offset, Element stored) {
        if (stored != Element.LONG_DOUBLE) return decode(memory.getBits(offset, stored.bytes()), stored);
        return LongDouble.ofWords(memory.getBits(offset, Long.BYTES), memory.getBits(offset + Long.BYTES, Long.BYTES));
    }

    private static void write(Memory memory, long offset, Element stored, LongDouble number) {
        if (stored == Element.LONG_DOUBLE) {
            memory.setBits(offset, Long.BYTES, number.significand());
            memory.setBits(offset + Long.BYTES, Long.BYTES, number.signAndExponent());
        } else {
            memory.setBits(offset, stored.bytes(), encode(number, stored));
        }
    }

    private static LongDouble decode(long bits, Element type) {
        if (type == Element.DOUBLE) return LongDouble.of(Double.longBitsToDouble(bits));
        if (type == Element.FLOAT) return LongDouble.of(Float.intBitsToFloat((int) bits));
        return type.family() == Family.SIGNED ? LongDouble.of(bits) : LongDouble.ofUnsigned(bits & allOnes(type));
    }

    private static long encode(LongDouble number, Element type) {
        if (type == Element.DOUBLE) return Double.doubleToRawLongBits(number.roundTo(BinaryFormat.DOUBLE));
        if (type == Element.FLOAT) return Float.floatToRawIntBits((float) number.roundTo(BinaryFormat.FLOAT));
        if (number.isWholeWord()) {
            long magnitude = number.wholeMagnitude();
            if (Long.compareUnsigned(magnitude, largestMagnitude(type, number.isNegative())) <= 0) {
                return number.isNegative() ? -magnitude : magnitude;
            }
        }
        throw doesNotFit(
                number.isFinite() ? number.toBigDecimal().round(SHOWN_DIGITS) : number.roundTo(BinaryFormat.DOUBLE),
                type);
    }

    private static long largestMagnitude(Element type, boolean negative) {
        if (type.family() == Family.UNSIGNED) return negative ? 0 : allOnes(type);
        return (allOnes(type) >>> 1) + (negative ? 1 : 0);
    }

    private static long allOnes(Element type) {
        return -1L >>> (Long.SIZE - Byte.SIZE * type.bytes());
    }

    private static ArithmeticException doesNotFit(Number value, Element type) {
        return new ArithmeticException(value + " does not fit in " + type + ", which holds the whole numbers from "
                + -largestMagnitude(type, true) + " to " + Long.toUnsignedString(largestMagnitude(type, false)));
    }
}
