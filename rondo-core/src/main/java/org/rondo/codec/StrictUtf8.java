package org.rondo.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;

/** UTF-8 that reports malformed text, where {@link String#getBytes} would put a question mark. */
public final class StrictUtf8 {
    private static final char REPLACEMENT = 0xFFFD;

    private StrictUtf8() {}

    public static byte[] encode(String value) {
        for (int i = 0; i < value.length(); i++) {
            if (Character.isSurrogate(value.charAt(i))) return encodeChecked(value);
        }
        return value.getBytes(UTF_8);
    }

    private static byte[] encodeChecked(String value) {
        CharBuffer text = CharBuffer.wrap(value.toCharArray());
        try {
            ByteBuffer encoded = UTF_8.newEncoder().encode(text);
            byte[] bytes = new byte[encoded.remaining()];
            encoded.get(bytes);
            return bytes;
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException(
                    "Cannot encode a java.lang.String: it has half a surrogate pair at index " + text.position(), e);
        }
    }

    public static String decode(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        return text.indexOf(REPLACEMENT) < 0 ? text : decodeChecked(bytes);
    }

    private static String decodeChecked(byte[] bytes) {
        ByteBuffer input = ByteBuffer.wrap(bytes);
        try {
            return UTF_8.newDecoder().decode(input).toString();
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException(
                    "Cannot decode a java.lang.String: byte " + input.position() + " is not UTF-8", e);
        }
    }
}
