package org.rondo;

import java.util.function.Function;
import org.rondo.codec.Serializer;

/** A codec of two functions. */
record FunctionCodec<T>(Function<T, byte[]> encoder, Function<byte[], T> decoder) implements Codec<T> {
    static <T> Codec<T> of(Serializer<T> serializer) {
        return new FunctionCodec<>(serializer::encode, serializer::decode);
    }

    @Override
    public byte[] encode(T value) {
        return encoder.apply(value);
    }

    @Override
    public T decode(byte[] bytes) {
        return decoder.apply(bytes);
    }
}
