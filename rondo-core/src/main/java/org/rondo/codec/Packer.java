package org.rondo.codec;

import java.util.Arrays;

/** Encodes single values of a format. Each starts with the hash of its shape, so that no other type is taken for it. */
public final class Packer<T> {
    private static final int FIRST_BYTES = 64;

    private final Format format;
    private final String name;
    private final int fingerprint;

    /** @param name that of the type, for errors */
    public Packer(Format format, String name) {
        this.format = format;
        this.name = name;
        this.fingerprint = format.shape().hashCode();
    }

    public byte[] encode(T value) {
        Output out = new Output(FIRST_BYTES);
        out.putInt(fingerprint);
        try {
            format.write(out, value);
        } catch (RuntimeException | StackOverflowError e) {
            throw new IllegalArgumentException("Cannot encode a " + name + ": " + reason(e), e);
        }
        return Arrays.copyOf(out.array(), out.size());
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // Null comes back only where it was given.
    public T decode(byte[] bytes) {
        Input in = new Input(bytes, bytes.length);
        try {
            if (in.getInt() != fingerprint)
                throw new IllegalArgumentException(
                        "the bytes come from another codec, or from a type with other components");
            T value = (T) format.read(in);
            if (in.hasMore()) throw new IllegalArgumentException("bytes are left over");
            return value;
        } catch (RuntimeException | StackOverflowError e) {
            throw new IllegalArgumentException("Cannot decode a " + name + ": " + reason(e), e);
        }
    }

    private static String reason(Throwable failure) {
        if (failure instanceof StackOverflowError) return "it is nested too deeply, or contains itself";
        return failure instanceof IllegalArgumentException ? String.valueOf(failure.getMessage()) : failure.toString();
    }
}
