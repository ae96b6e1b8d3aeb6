package org.rondo.reduce;

import org.jspecify.annotations.Nullable;

/** The layout of each type of element. */
public enum Element {
    BYTE(1, Family.SIGNED, null),
    SHORT(2, Family.SIGNED, null),
    INT(4, Family.SIGNED, null),
    LONG(8, Family.SIGNED, null),
    UBYTE(1, Family.UNSIGNED, null),
    USHORT(2, Family.UNSIGNED, null),
    UINT(4, Family.UNSIGNED, null),
    ULONG(8, Family.UNSIGNED, null),
    FLOAT(4, Family.REAL, null),
    DOUBLE(8, Family.REAL, null),
    LONG_DOUBLE(16, Family.REAL, null),
    FLOAT_COMPLEX(8, Family.COMPLEX, FLOAT),
    DOUBLE_COMPLEX(16, Family.COMPLEX, DOUBLE),
    LONG_DOUBLE_COMPLEX(32, Family.COMPLEX, LONG_DOUBLE),
    FLOAT_INT(8, Family.PAIR, FLOAT),
    DOUBLE_INT(16, Family.PAIR, DOUBLE),
    LONG_INT(16, Family.PAIR, LONG),
    INT_INT(8, Family.PAIR, INT),
    SHORT_INT(8, Family.PAIR, SHORT),
    LONG_DOUBLE_INT(32, Family.PAIR, LONG_DOUBLE);

    /** Types that share their operators. */
    public enum Family {
        SIGNED,
        UNSIGNED,
        REAL,
        COMPLEX,
        PAIR
    }

    private static final Element[] BY_CODE = values();

    private final int bytes;
    private final Family family;
    private final @Nullable Element value;

    Element(int bytes, Family family, @Nullable Element value) {
        this.bytes = bytes;
        this.family = family;
        this.value = value;
    }

    public static Element ofCode(int code) {
        return BY_CODE[code];
    }

    /** The number that stands for this type between the ranks of one job. */
    @SuppressWarnings("EnumOrdinal") // It is never stored.
    public int code() {
        return ordinal();
    }

    public int bytes() {
        return bytes;
    }

    public Family family() {
        return family;
    }

    /** The scalar at the start of an element: a pair's value, a complex number's real part, or the element itself. */
    public Element value() {
        return value == null ? this : value;
    }

    /** Where a pair's index or a complex number's imaginary part starts. */
    public int secondOffset() {
        return bytes / 2;
    }
}
