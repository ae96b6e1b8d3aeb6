package org.rondo.codec;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.foreign.ValueLayout;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** An array's length, and its elements. */
final class ArrayFormat implements Format {
    private final Class<?> type;

    /** Null for primitives. */
    private final @Nullable Format element;

    /** Null for objects and booleans, which cannot be copied in bulk. */
    private final @Nullable ValueLayout layout;

    /** @param type that of the elements */
    ArrayFormat(Class<?> type, @Nullable Format element) {
        this.type = type;
        this.element = element;
        ValueLayout own = switch (type.getName()) {
            case "byte" -> ValueLayout.JAVA_BYTE;
            case "short" -> ValueLayout.JAVA_SHORT_UNALIGNED;
            case "char" -> ValueLayout.JAVA_CHAR_UNALIGNED;
            case "int" -> ValueLayout.JAVA_INT_UNALIGNED;
            case "long" -> ValueLayout.JAVA_LONG_UNALIGNED;
            case "float" -> ValueLayout.JAVA_FLOAT_UNALIGNED;
            case "double" -> ValueLayout.JAVA_DOUBLE_UNALIGNED;
            default -> null;
        };
        this.layout = own == null ? null : own.withOrder(LITTLE_ENDIAN);
    }

    @Override
    public void write(Output out, @Nullable Object array) {
        out.putCount(array == null ? Input.NULL : Array.getLength(array));
        if (array == null) return;
        if (layout != null) {
            out.putElements(array, Array.getLength(array), layout);
        } else if (element != null) {
            for (Object item : (Object[]) array) element.write(out, item);
        } else {
            for (boolean item : (boolean[]) array) out.putBoolean(item);
        }
    }

    @Override
    public @Nullable Object read(Input in) {
        int length = in.getLength(layout == null ? 1 : layout.byteSize());
        if (length == Input.NULL) return null;
        Object array = Array.newInstance(type, length);
        if (layout != null) {
            in.getElements(array, length, layout);
        } else if (element != null) {
            for (int i = 0; i < length; i++) ((@Nullable Object[]) array)[i] = element.read(in);
        } else {
            for (int i = 0; i < length; i++) ((boolean[]) array)[i] = in.getBoolean();
        }
        return array;
    }

    @Override
    public String shape() {
        return (element == null ? type.getName() : element.shape()) + "[]";
    }

    @Override
    public boolean isImmutable() {
        return false;
    }
}
