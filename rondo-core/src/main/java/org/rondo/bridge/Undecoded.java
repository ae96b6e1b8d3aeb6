package org.rondo.bridge;

import org.rondo.Codec;

/** Leaves an object's bytes as they are. */
public record Undecoded() implements Codec<byte[]> {
    @Override
    public byte[] encode(byte[] bytes) {
        return bytes;
    }

    @Override
    public byte[] decode(byte[] bytes) {
        return bytes;
    }
}
