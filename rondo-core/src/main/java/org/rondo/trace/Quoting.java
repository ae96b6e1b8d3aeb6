package org.rondo.trace;

import java.util.HexFormat;

/** Keeps a user's text from being read as anything but text. */
final class Quoting {
    private static final int REPLACEMENT = 0xFFFD;

    private Quoting() {}

    /** A JSON string, all in ASCII. Half a surrogate pair is replaced, since some parsers refuse it. */
    static String json(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        text.codePoints().forEach(point -> {
            if (point == '"' || point == '\\') quoted.append('\\').appendCodePoint(point);
            else if (point >= ' ' && point <= '~') quoted.appendCodePoint(point);
            else escape(quoted, Character.getType(point) == Character.SURROGATE ? REPLACEMENT : point);
        });
        return quoted.append('"').toString();
    }

    /** On one line, and with nothing that a terminal would obey. */
    static String console(String text) {
        StringBuilder shown = new StringBuilder();
        text.codePoints().forEach(point -> {
            switch (Character.getType(point)) {
                case Character.CONTROL,
                        Character.FORMAT,
                        Character.SURROGATE,
                        Character.LINE_SEPARATOR,
                        Character.PARAGRAPH_SEPARATOR -> escape(shown, point);
                default -> shown.appendCodePoint(point);
            }
        });
        return shown.toString();
    }

    private static void escape(StringBuilder text, int point) {
        for (char unit : Character.toChars(point))
            text.append("\\u").append(HexFormat.of().toHexDigits(unit));
    }
}
