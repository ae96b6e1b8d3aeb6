package org.rondo.codec;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a codec makes of a value, after its length. */
public record OpaqueFormat<T>(Function<T, byte[]> encoder, Function<byte[], T> decoder) implements Format {
    @Override
    @SuppressWarnings("unchecked")
    public void write(Output out, @Nullable Object value) {
        if (value == null) out.putCount(Input.NULL);
        else out.putCounted(encoder.apply((T) value));
    }

    @Override
    public @Nullable Object read(Input in) {
        int length = in.getLength(1);
        return length == Input.NULL ? null : decoder.apply(in.getBytes(length));
    }

    @Override
    public String shape() {
        return "bytes";
    }

    @Override
    public boolean isImmutable() {
        return false;
    }
}
