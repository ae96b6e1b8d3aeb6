package org.rondo.reduce;

import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** The kind of primitive array that a kernel works on. */
public enum Carrier {
    BYTE(byte.class, 0),
    SHORT(short.class, 1),
    INT(int.class, 2),
    LONG(long.class, 3),
    FLOAT(float.class, 2),
    DOUBLE(double.class, 3);

    private final Class<?> primitive;
    private final Class<?> arrayClass;
    private final int shift;

    Carrier(Class<?> primitive, int shift) {
        this.primitive = primitive;
        this.arrayClass = primitive.arrayType();
        this.shift = shift;
    }

    Class<?> primitive() {
        return primitive;
    }

    Object newArray(int bytes) {
        return Array.newInstance(primitive, bytes >> shift);
    }

    boolean holds(@Nullable Object array) {
        return array != null && array.getClass() == arrayClass;
    }

    boolean isAligned(long byteOffset) {
        return (byteOffset & ((1 << shift) - 1)) == 0;
    }

    int index(long byteOffset) {
        return (int) (byteOffset >> shift);
    }
}
