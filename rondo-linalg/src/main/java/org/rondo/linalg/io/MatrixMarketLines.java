package org.rondo.linalg.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.rondo.linalg.io.MatrixFileException.quote;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;

/** A cursor over the lines of a Matrix Market file, and over the numbers in a line. */
final class MatrixMarketLines {
    private static final int BLOCK_CHARACTERS = 1 << 14;
    private static final int LONGEST_LINE = 1 << 22;

    private final InputFile file;
    private final BufferedReader reader;
    private final char[] buffer = new char[BLOCK_CHARACTERS];

    /** Many whole lines: a string for each would double the time of reading. The positions below are in it. */
    private String block = "";

    private long number;
    private int lineStart;
    private int lineEnd;
    private int wordStart;
    private int wordEnd;

    MatrixMarketLines(InputFile file, InputStream bytes) {
        this.file = file;
        this.reader = new BufferedReader(new InputStreamReader(bytes, UTF_8));
    }

    /** Moves to the next line that is not blank, if there is one. */
    boolean nextLine() throws IOException {
        while (lineEnd + 1 < block.length() || nextBlock()) {
            lineStart = lineEnd + 1;
            lineEnd = block.indexOf('\n', lineStart);
            if (lineEnd < 0) lineEnd = block.length();
            number++;
            if (lineEnd - lineStart > LONGEST_LINE) {
                throw error("the line is longer than " + LONGEST_LINE + " characters");
            }
            wordEnd = lineStart;
            if (skipBlanks()) return true;
        }
        return false;
    }

    /** Moves to the next line that is neither blank nor a comment, if there is one. */
    boolean nextDataLine() throws IOException {
        while (nextLine()) {
            if (block.charAt(wordEnd) != '%') return true;
        }
        return false;
    }

    String text() {
        return block.substring(lineStart, lineEnd);
    }

    long number() {
        return number;
    }

    /** Reads a whole number within the given bounds, which are not negative. */
    long wholeNumber(String name, long min, long max) {
        nextWord(name);
        long value;
        try {
            value = Long.parseLong(block, wordStart, wordEnd, 10);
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
        double value = Decimals.parse(block, wordStart, wordEnd, '.');
        if (!Double.isNaN(value) || Decimals.spellsNaN(word())) return value;
        value = FortranNumbers.parse(word(), '.');
        if (Double.isNaN(value)) throw error("the value " + quote(word()) + " is not a number");
        return value;
    }

    void expectEnd(String contents) {
        if (skipBlanks() && block.charAt(wordEnd) != '%') {
            throw error("unexpected " + quote(block.substring(wordEnd, lineEnd)) + " after " + contents);
        }
    }

    MatrixFileException error(String reason) {
        return file.error(number, reason);
    }

    private boolean nextBlock() throws IOException {
        int count = reader.read(buffer);
        if (count < 0) return false;
        StringBuilder lines = new StringBuilder().append(buffer, 0, count);
        appendRestOfLine(lines);
        block = lines.toString();
        if (block.indexOf('\r') >= 0) block = block.replace("\r\n", "\n").replace('\r', '\n');
        lineEnd = -1;
        return true;
    }

    /** Unlike {@link BufferedReader#readLine}, gives up once the line is certain to be too long. */
    private void appendRestOfLine(StringBuilder lines) throws IOException {
        for (int length = 0; length <= LONGEST_LINE; length++) {
            int c = reader.read();
            if (c < 0) return;
            lines.append((char) c);
            if (c == '\n') return;
            if (c == '\r') {
                reader.mark(1);
                if (reader.read() != '\n') reader.reset();
                return;
            }
        }
    }

    private void nextWord(String name) {
        if (!skipBlanks()) throw error("the " + name + " is missing from " + quote(text().strip()));
        wordStart = wordEnd;
        int at = wordEnd;
        while (at < lineEnd && !isBlank(block.charAt(at))) at++;
        wordEnd = at;
    }

    private String word() {
        return block.substring(wordStart, wordEnd);
    }

    /** Returns whether anything is left in the line. */
    private boolean skipBlanks() {
        while (wordEnd < lineEnd && isBlank(block.charAt(wordEnd))) wordEnd++;
        return wordEnd < lineEnd;
    }

    private static boolean isBlank(char c) {
        return c == ' ' || c == '\t';
    }
}
