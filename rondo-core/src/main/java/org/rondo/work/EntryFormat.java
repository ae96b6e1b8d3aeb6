package org.rondo.work;

import static java.util.Objects.requireNonNull;

import java.util.AbstractMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rondo.codec.Format;
import org.rondo.codec.Input;
import org.rondo.codec.Output;

/** A map's entry: its key, and then its value. */
record EntryFormat(Format key, Format value) implements Format {
    @Override
    public void write(Output out, @Nullable Object item) {
        Map.Entry<?, ?> entry = (Map.Entry<?, ?>) requireNonNull(item);
        key.write(out, entry.getKey());
        value.write(out, entry.getValue());
    }

    @Override
    public Object read(Input in) {
        return new AbstractMap.SimpleImmutableEntry<>(key.read(in), value.read(in));
    }

    @Override
    public String shape() {
        return "Map<" + key.shape() + "," + value.shape() + ">";
    }

    @Override
    public boolean isImmutable() {
        return key.isImmutable() && value.isImmutable();
    }
}
