package mpi;

import org.rondo.DataType;

/** What the entries of a datatype are, in a Java array and in a message. */
@SuppressWarnings("ImmutableEnumChecker") // DataType is immutable.
enum Base {
    BYTE(1, byte.class, DataType.BYTE),
    CHAR(2, char.class, DataType.USHORT),
    SHORT(3, short.class, DataType.SHORT),
    BOOLEAN(4, boolean.class, DataType.UBYTE),
    INT(5, int.class, DataType.INT),
    LONG(6, long.class, DataType.LONG),
    FLOAT(7, float.class, DataType.FLOAT),
    DOUBLE(8, double.class, DataType.DOUBLE),
    PACKED(9, byte.class, DataType.BYTE),
    /** An object counts as one byte of a type map. */
    OBJECT(12, Object.class, DataType.UBYTE),
    /** Entries of several types, which lie in bytes. */
    MIXED(1, byte.class, DataType.BYTE),
    /** No entries, or only bounds. */
    NONE(-1, byte.class, DataType.BYTE);

    /** MPJ Express's number. */
    final int code;

    final Class<?> component;
    final DataType element;
    final int width;

    Base(int code, Class<?> component, DataType element) {
        this.code = code;
        this.component = component;
        this.element = element;
        this.width = element.byteSize();
    }

    /** Whether it is plain bytes, which can hold data of any type. */
    boolean isRaw() {
        return component == byte.class;
    }

    boolean isFloatingPoint() {
        return this == FLOAT || this == DOUBLE;
    }

    Base and(Base other) {
        if (this == other || other == NONE) return this;
        if (this == NONE) return other;
        if (this == OBJECT || other == OBJECT) {
            throw new MPIException(MPI.ERR_TYPE, "A datatype cannot mix MPI.OBJECT with other types");
        }
        return MIXED;
    }
}
