package org.rondo.fault;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/** Strings in a buffer: a length, and then UTF-8. */
final class Texts {
    private Texts() {}

    static void put(ByteBuffer out, String text, int mostChars) {
        byte[] bytes = text.substring(0, Math.min(text.length(), mostChars)).getBytes(UTF_8);
        out.putInt(bytes.length).put(bytes);
    }

    static String get(ByteBuffer in) {
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        return new String(bytes, UTF_8);
    }
}
