package org.rondo.linalg.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.rondo.linalg.io.MatrixFileException.quote;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;

/** A cursor over the lines of a Matrix Market file, and over the numbers in a line. */
final class MatrixMarketLines {
    private final InputFile file;
    private final BufferedReader reader;
    private String line = "";
    private long number;
    private int wordStart;
    private int wordEnd;

    MatrixMarketLines(InputFile file, InputStream bytes) {
        this.file = file;
        this.reader = new BufferedReader(new InputStreamReader(bytes, UTF_8), 1 << 16);
    }

    /** Moves to the next line that is not blank, if there is one. */
    boolean nextLine() throws IOException {
        for (String next; (next = reader.readLine()) != null; ) {
            line = next;
            number++;
            wordEnd = 0;
            if (skipBlanks()) return true;
        }
        return false;
    }

    /** Moves to the next line that is neither blank nor a comment, if there is one. */
    boolean nextDataLine() throws IOException {
        while (nextLine()) {
            if (line.charAt(wordEnd) != '%') return true;
        }
        return false;
    }

    String text() {
        return line;
    }

    long number() {
        return number;
    }

    /** Reads a whole number within the given bounds, which are not negative. */
    long wholeNumber(String name, long min, long max) {
        nextWord(name);
        long value;
        try {
            value = Long.parseLong(line, wordStart, wordEnd, 10);
        } catch (NumberFormatException _) {
            value = -1;
        }
        if (value < min || value > max) {
            throw error(
                    "the " + name + " is " + quote(word()) + ", but must be a whole number from " + min + " to " + max);
        }
        return value;
    }

    double value() {
        nextWord("value");
        double value = Decimals.parse(line, wordStart, wordEnd, '.');
        if (!Double.isNaN(value) || Decimals.spellsNaN(word())) return value;
        // Fortran writes the exponent of a double with a D.
        String respelled = word().replace('D', 'E').replace('d', 'e');
        value = Decimals.parse(respelled, 0, respelled.length(), '.');
        if (Double.isNaN(value)) throw error("the value " + quote(word()) + " is not a number");
        return value;
    }

    void expectEnd(String contents) {
        if (skipBlanks() && line.charAt(wordEnd) != '%') {
            throw error("unexpected " + quote(line.substring(wordEnd)) + " after " + contents);
        }
    }

    MatrixFileException error(String reason) {
        return file.error(number, reason);
    }

    private void nextWord(String name) {
        if (!skipBlanks()) throw error("the " + name + " is missing from " + quote(line.strip()));
        wordStart = wordEnd;
        int at = wordEnd;
        while (at < line.length() && !isBlank(line.charAt(at))) at++;
        wordEnd = at;
    }

    private String word() {
        return line.substring(wordStart, wordEnd);
    }

    /** Returns whether anything is left in the line. */
    private boolean skipBlanks() {
        while (wordEnd < line.length() && isBlank(line.charAt(wordEnd))) wordEnd++;
        return wordEnd < line.length();
    }

    private static boolean isBlank(char c) {
        return c == ' ' || c == '\t';
    }
}
