package org.rondo.linalg.kernel;

import java.util.Arrays;

/** A growing list of the entries of a sparse matrix, in any order. */
public final class EntryList {
    /** An entry takes two longs of one array. */
    private static final int MAX_ENTRIES = (Integer.MAX_VALUE - 8) / 2;

    /** Is told of each entry. */
    public interface Visitor {
        void visit(int row, int column, double value);
    }

    private long[] words;
    private int size;

    /** A list of the entries in another's {@link #words}. */
    public EntryList(long... words) {
        this.words = words;
        this.size = words.length / 2;
    }

    static int checkCount(long entries) {
        if (entries > MAX_ENTRIES) {
            throw new IllegalArgumentException(
                    "A rank can hold at most " + MAX_ENTRIES + " entries of a sparse matrix; use more ranks");
        }
        return (int) entries;
    }

    public void add(int row, int column, double value) {
        if (2 * size == words.length) {
            words = Arrays.copyOf(words, 2 * Math.clamp(size * 3L / 2 + 8, checkCount(size + 1L), MAX_ENTRIES));
        }
        words[2 * size] = (long) row << 32 | column;
        words[2 * size + 1] = Double.doubleToRawLongBits(value);
        size++;
    }

    public int size() {
        return size;
    }

    /** The entries as they travel between ranks: the first {@code 2 * size()} elements. */
    public long[] words() {
        return words;
    }

    public void forEach(Visitor visitor) {
        for (int i = 0; i < 2 * size; i += 2) {
            visitor.visit((int) (words[i] >> 32), (int) words[i], Double.longBitsToDouble(words[i + 1]));
        }
    }
}
