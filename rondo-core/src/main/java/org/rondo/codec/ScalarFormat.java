package org.rondo.codec;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Strings and boxed primitives. */
public enum ScalarFormat implements Format {
    STRING,
    BOOLEAN,
    BYTE,
    SHORT,
    CHARACTER,
    INTEGER,
    LONG,
    FLOAT,
    DOUBLE;

    /** Null for any other class. */
    static @Nullable ScalarFormat of(Class<?> type) {
        for (ScalarFormat format : values()) {
            if (type.getName().equalsIgnoreCase("java.lang." + format.name())) return format;
        }
        return null;
    }

    @Override
    public void write(Output out, @Nullable Object value) {
        out.putBoolean(value != null);
        if (value == null) return;
        switch (this) {
            case STRING -> out.putCounted(StrictUtf8.encode((String) value));
            case BOOLEAN -> out.putBoolean((Boolean) value);
            case BYTE -> out.putByte((Byte) value);
            case SHORT -> out.putShort((Short) value);
            case CHARACTER -> out.putChar((Character) value);
            case INTEGER -> out.putInt((Integer) value);
            case LONG -> out.putLong((Long) value);
            case FLOAT -> out.putFloat((Float) value);
            case DOUBLE -> out.putDouble((Double) value);
        }
    }

    @Override
    public @Nullable Object read(Input in) {
        if (!in.getBoolean()) return null;
        return switch (this) {
            case STRING -> StrictUtf8.decode(in.getBytes(in.getLength(1)));
            case BOOLEAN -> in.getBoolean();
            case BYTE -> in.getByte();
            case SHORT -> in.getShort();
            case CHARACTER -> in.getChar();
            case INTEGER -> in.getInt();
            case LONG -> in.getLong();
            case FLOAT -> in.getFloat();
            case DOUBLE -> in.getDouble();
        };
    }

    @Override
    public String shape() {
        return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
    }

    @Override
    public boolean isImmutable() {
        return true;
    }
}
