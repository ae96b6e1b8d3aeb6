package org.rondo.codec;

import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A constant's place in its enum. The shape has the names, so a change of their order shows. */
final class EnumFormat implements Format {
    private final Object[] constants;

    EnumFormat(Class<?> type) {
        constants = type.getEnumConstants();
    }

    @Override
    @SuppressWarnings("EnumOrdinal")
    public void write(Output out, @Nullable Object value) {
        out.putCount(value == null ? Input.NULL : ((Enum<?>) value).ordinal());
    }

    @Override
    public @Nullable Object read(Input in) {
        int place = in.getCount();
        if (place >= constants.length) throw new IllegalArgumentException("an enum has no constant number " + place);
        return place == Input.NULL ? null : constants[place];
    }

    @Override
    public String shape() {
        StringJoiner names = new StringJoiner(",", "{", "}");
        for (Object constant : constants) names.add(((Enum<?>) constant).name());
        return names.toString();
    }

    @Override
    public boolean isImmutable() {
        return true;
    }
}
