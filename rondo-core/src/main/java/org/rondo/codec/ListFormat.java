package org.rondo.codec;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list's size, and its elements. */
public record ListFormat(Format element) implements Format {
    @Override
    public void write(Output out, @Nullable Object value) {
        out.putCount(value == null ? Input.NULL : ((List<?>) value).size());
        if (value == null) return;
        for (Object item : (List<?>) value) element.write(out, item);
    }

    @Override
    public @Nullable Object read(Input in) {
        int size = in.getLength(1);
        if (size == Input.NULL) return null;
        List<@Nullable Object> list = new ArrayList<>(size);
        for (int i = 0; i < size; i++) list.add(element.read(in));
        return list;
    }

    @Override
    public String shape() {
        return "List<" + element.shape() + ">";
    }

    @Override
    public boolean isImmutable() {
        return false;
    }
}
