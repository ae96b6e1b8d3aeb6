package org.rondo.linalg.io;

import static org.rondo.linalg.io.MatrixFileException.quote;

import java.nio.ByteBuffer;
import java.util.Locale;

/** NumPy's real element types, named by their codes: a kind, then a size in bytes. */
enum NpyType {
    B1,
    I1,
    I2,
    I4,
    I8,
    U1,
    U2,
    U4,
    U8,
    F2,
    F4,
    F8;

    static NpyType of(InputFile file, String code) {
        for (NpyType type : values()) {
            if (type.code().equals(code)) return type;
        }
        String kind = switch (code.charAt(0)) {
            case 'c' -> "complex numbers";
            case 'f' -> "long doubles";
            case 'O' -> "Python objects";
            case 'S', 'U' -> "strings";
            case 'M', 'm' -> "dates or times";
            case 'V' -> "raw records";
            default -> "values of an unknown type";
        };
        throw file.error(
                0,
                "the array holds " + kind + " (" + quote(code)
                        + "), and only booleans, integers and floats of up to 64 bits can be read");
    }

    String code() {
        return name().toLowerCase(Locale.ROOT);
    }

    int byteSize() {
        return name().charAt(1) - '0';
    }

    /** Returns the double nearest to an element of the buffer. */
    double get(ByteBuffer elements, int index) {
        return switch (this) {
            case B1 -> elements.get(index) == 0 ? 0 : 1;
            case I1 -> elements.get(index);
            case I2 -> elements.getShort(2 * index);
            case I4 -> elements.getInt(4 * index);
            case I8 -> (double) elements.getLong(8 * index);
            case U1 -> Byte.toUnsignedInt(elements.get(index));
            case U2 -> elements.getChar(2 * index);
            case U4 -> (double) Integer.toUnsignedLong(elements.getInt(4 * index));
            case U8 -> unsigned(elements.getLong(8 * index));
            case F2 -> Float.float16ToFloat(elements.getShort(2 * index));
            case F4 -> elements.getFloat(4 * index);
            case F8 -> elements.getDouble(8 * index);
        };
    }

    /** Halving keeps the lowest bit, because it can break a tie in rounding. */
    private static double unsigned(long bits) {
        return bits >= 0 ? (double) bits : 2 * (double) ((bits >>> 1) | (bits & 1));
    }
}
