package org.rondo;

import java.util.function.Function;
import org.rondo.codec.Format;
import org.rondo.codec.OpaqueFormat;
import org.rondo.codec.Packer;
import org.rondo.codec.Serializer;

/** A codec of two functions, with the format in which many of its objects share a buffer. */
record FunctionCodec<T>(Function<T, byte[]> encoder, Function<byte[], T> decoder, Format format)
        implements Codec<T>, Format.Source {
    static <T> Codec<T> of(Serializer<T> serializer) {
        OpaqueFormat<T> format = new OpaqueFormat<>(serializer::encode, serializer::decode);
        return new FunctionCodec<>(format.encoder(), format.decoder(), format);
    }

    static <T> Codec<T> of(Format format, String name) {
        Packer<T> packer = new Packer<>(format, name);
        return new FunctionCodec<>(packer::encode, packer::decode, format);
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
