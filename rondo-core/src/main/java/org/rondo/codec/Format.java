package org.rondo.codec;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes values of one type, null included, one after another into a shared buffer. Each takes at least one byte.
 * Journals store these bytes, so they are a stored format, which {@code docs/work.md} describes.
 */
public interface Format {
    /** A codec that has a format of its own. */
    interface Source {
        Format format();
    }

    void write(Output out, @Nullable Object value);

    @Nullable
    Object read(Input in);

    /** Text that differs wherever the same bytes would mean something else. */
    String shape();

    /** Whether no value can change, so that nobody can tell a copy from the original. */
    boolean isImmutable();

    /** The format of any codec, given with its two methods. */
    static <T> Format of(Object codec, Function<T, byte[]> encoder, Function<byte[], T> decoder) {
        return codec instanceof Source own ? own.format() : new OpaqueFormat<>(encoder, decoder);
    }
}
