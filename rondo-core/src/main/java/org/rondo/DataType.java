package org.rondo;

import java.util.List;
import org.rondo.reduce.Element;

/**
 * The type of a span's elements. Layouts are those of C on x86-64 Linux, on every platform.
 *
 * <p>A pair type is a C struct of a value and an {@code int} index, for {@link Op#MIN_LOC} and {@link Op#MAX_LOC}.
 */
public final class DataType {
    /** A signed 8-bit integer: Java's {@code byte}, C's {@code char}. */
    public static final DataType BYTE = new DataType(Element.BYTE);

    /** A signed 16-bit integer. */
    public static final DataType SHORT = new DataType(Element.SHORT);

    /** A signed 32-bit integer. */
    public static final DataType INT = new DataType(Element.INT);

    /** A signed 64-bit integer: C's {@code long} and {@code long long}. */
    public static final DataType LONG = new DataType(Element.LONG);

    /** An unsigned 8-bit integer, or a raw byte. */
    public static final DataType UBYTE = new DataType(Element.UBYTE);

    /** An unsigned 16-bit integer: Java's {@code char}. */
    public static final DataType USHORT = new DataType(Element.USHORT);

    /** An unsigned 32-bit integer. */
    public static final DataType UINT = new DataType(Element.UINT);

    /** An unsigned 64-bit integer. */
    public static final DataType ULONG = new DataType(Element.ULONG);

    /** A 32-bit IEEE 754 number. */
    public static final DataType FLOAT = new DataType(Element.FLOAT);

    /** A 64-bit IEEE 754 number. */
    public static final DataType DOUBLE = new DataType(Element.DOUBLE);

    /** An x87 80-bit number, padded to 16 bytes. */
    public static final DataType LONG_DOUBLE = new DataType(Element.LONG_DOUBLE);

    /** A real and an imaginary {@link #FLOAT}. */
    public static final DataType FLOAT_COMPLEX = new DataType(Element.FLOAT_COMPLEX);

    /** A real and an imaginary {@link #DOUBLE}. */
    public static final DataType DOUBLE_COMPLEX = new DataType(Element.DOUBLE_COMPLEX);

    /** A real and an imaginary {@link #LONG_DOUBLE}. */
    public static final DataType LONG_DOUBLE_COMPLEX = new DataType(Element.LONG_DOUBLE_COMPLEX);

    /** A {@link #FLOAT} and an index, in 8 bytes. */
    public static final DataType FLOAT_INT = new DataType(Element.FLOAT_INT);

    /** A {@link #DOUBLE} and an index, in 16 bytes. */
    public static final DataType DOUBLE_INT = new DataType(Element.DOUBLE_INT);

    /** A {@link #LONG} and an index, in 16 bytes. */
    public static final DataType LONG_INT = new DataType(Element.LONG_INT);

    /** An {@link #INT} and an index, in 8 bytes. */
    public static final DataType INT_INT = new DataType(Element.INT_INT);

    /** A {@link #SHORT} and an index, in 8 bytes. */
    public static final DataType SHORT_INT = new DataType(Element.SHORT_INT);

    /** A {@link #LONG_DOUBLE} and an index, in 32 bytes. */
    public static final DataType LONG_DOUBLE_INT = new DataType(Element.LONG_DOUBLE_INT);

    /** In the order of {@link Element}. */
    private static final List<DataType> ALL = List.of(
            BYTE,
            SHORT,
            INT,
            LONG,
            UBYTE,
            USHORT,
            UINT,
            ULONG,
            FLOAT,
            DOUBLE,
            LONG_DOUBLE,
            FLOAT_COMPLEX,
            DOUBLE_COMPLEX,
            LONG_DOUBLE_COMPLEX,
            FLOAT_INT,
            DOUBLE_INT,
            LONG_INT,
            INT_INT,
            SHORT_INT,
            LONG_DOUBLE_INT);

    final Element element;

    private DataType(Element element) {
        this.element = element;
    }

    /** {@return all the types} */
    public static List<DataType> values() {
        return ALL;
    }

    static DataType of(Element element) {
        return ALL.get(element.code());
    }

    /** {@return the bytes that one element takes, padding included} */
    public int byteSize() {
        return element.bytes();
    }

    /** {@return the name of this type's constant} */
    public String name() {
        return element.name();
    }

    @Override
    public String toString() {
        return name();
    }
}
