package org.rondo.opencl;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rondo.DataType;
import org.rondo.Span;

/** OpenCL C's scalar types, and the Java values that may stand for each. */
enum Scalar {
    CHAR(1),
    UCHAR(1),
    SHORT(2),
    USHORT(2),
    INT(4),
    UINT(4),
    LONG(8),
    ULONG(8),
    HALF(2),
    FLOAT(4),
    DOUBLE(8);

    private static final Map<DataType, Scalar> OF_TYPE = Map.of(
            DataType.BYTE, CHAR,
            DataType.UBYTE, UCHAR,
            DataType.SHORT, SHORT,
            DataType.USHORT, USHORT,
            DataType.INT, INT,
            DataType.UINT, UINT,
            DataType.LONG, LONG,
            DataType.ULONG, ULONG,
            DataType.FLOAT, FLOAT,
            DataType.DOUBLE, DOUBLE);

    final int bytes;

    Scalar(int bytes) {
        this.bytes = bytes;
    }

    static @Nullable Scalar of(DataType type) {
        return OF_TYPE.get(type);
    }

    /** Whether two types differ at most in signedness, which Java's arrays cannot express. */
    static boolean interchangeable(DataType a, DataType b) {
        if (a.equals(b)) return true;
        Scalar scalar = of(a);
        return scalar != null && scalar.isInteger() && scalar.isHeldBy(b);
    }

    /** Whether elements of a type can be read as this one. Java keeps halves in shorts; a complex is two reals. */
    boolean isHeldBy(DataType type) {
        Scalar other = of(type);
        return switch (this) {
            case FLOAT -> other == FLOAT || type.equals(DataType.FLOAT_COMPLEX);
            case DOUBLE -> other == DOUBLE || type.equals(DataType.DOUBLE_COMPLEX);
            default -> other != null && other.isInteger() && other.bytes == bytes;
        };
    }

    private boolean isInteger() {
        return this != HALF && this != FLOAT && this != DOUBLE;
    }

    private boolean isUnsigned() {
        return this == UCHAR || this == USHORT || this == UINT || this == ULONG;
    }

    /** Why a Java value cannot be one of this type, or null if it can. */
    @Nullable
    String refusal(Object value) {
        int javaBytes = integerBytes(value);
        if (isInteger() && javaBytes > 0) {
            // Java has no unsigned types, so a value of the same width stands for its bits.
            return javaBytes == bytes || fits(integer(value)) ? null : value + " does not fit in " + this;
        }
        boolean matches = this == DOUBLE ? value instanceof Double : !isInteger() && value instanceof Float;
        if (matches) return null;
        String wanted = isInteger() ? "an integer" : this == DOUBLE ? "a Java double" : "a Java float";
        return "expected " + wanted + ", but got " + describe(value);
    }

    private boolean fits(long value) {
        int bits = bytes * Byte.SIZE;
        if (bits == Long.SIZE) return value >= 0 || !isUnsigned();
        return isUnsigned() ? value >>> bits == 0 : value >> (bits - 1) == value >> (Long.SIZE - 1);
    }

    /** Writes a value that has no {@link #refusal}. */
    void store(Object value, MemorySegment into) {
        switch (this) {
            case CHAR, UCHAR -> into.set(JAVA_BYTE, 0, (byte) integer(value));
            case SHORT, USHORT -> into.set(JAVA_SHORT_UNALIGNED, 0, (short) integer(value));
            case INT, UINT -> into.set(JAVA_INT_UNALIGNED, 0, (int) integer(value));
            case LONG, ULONG -> into.set(JAVA_LONG_UNALIGNED, 0, integer(value));
            case HALF -> into.set(JAVA_SHORT_UNALIGNED, 0, Float.floatToFloat16((Float) value));
            case FLOAT -> into.set(JAVA_FLOAT_UNALIGNED, 0, (Float) value);
            case DOUBLE -> into.set(JAVA_DOUBLE_UNALIGNED, 0, (Double) value);
        }
    }

    private static int integerBytes(Object value) {
        return switch (value) {
            case Integer _ -> Integer.BYTES;
            case Long _ -> Long.BYTES;
            case Short _, Character _ -> Short.BYTES;
            case Byte _ -> Byte.BYTES;
            default -> 0;
        };
    }

    private static long integer(Object value) {
        return value instanceof Character c ? c : ((Number) value).longValue();
    }

    /** Names an argument in an error. */
    static String describe(Object value) {
        return switch (value) {
            case DeviceBuffer _, LocalMemory _ -> value.toString();
            case Span _ -> "span " + value;
            case Number _ -> "the " + value.getClass().getSimpleName() + " " + value;
            default -> "a value of type " + value.getClass().getSimpleName();
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
