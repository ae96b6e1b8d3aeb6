package org.rondo.linalg.io;

import java.util.regex.Pattern;

/**
 * Decides whether a {@code #} starts a comment. It also occurs in a spreadsheet's {@code #N/A}, in C's {@code 1.#INF}, in
 * names such as {@code Item #} and in damaged values, none of which may vanish.
 */
final class CsvComments {
    private static final Pattern BEFORE_TEXT = Pattern.compile("##?\\h");
    private static final Pattern BEFORE_WORD = Pattern.compile("#++\\p{L}\\p{Ll}");
    private static final Pattern ERROR_VALUE = Pattern.compile("#(?:#{2,}+|[A-Z][A-Z/0_]++[!?]?|(?i:n/?a))(?:\\h|$)");
    private static final Pattern REST_OF_NUMBER = Pattern.compile("#(?:[EeDd]?[+-]?[.,]?\\d)");

    private CsvComments() {}

    /** Whether a cell starts a comment wherever a comment may start. */
    static boolean isPlain(String cell, char separator) {
        if (separator == ' ' && (cell.equals("#") || cell.equals("##"))) return true;
        return BEFORE_TEXT.matcher(cell).lookingAt();
    }

    /** Whether a row that starts with a {@code #} and no space is prose, as in {@code #second run}. */
    static boolean isProse(CsvRows row) {
        return BEFORE_WORD.matcher(row.firstColumn()).lookingAt()
                && CsvNames.isName(row.firstColumn())
                && row.end() > 0
                && CsvNames.fill(row);
    }

    /** Whether the rest of a cell, from the {@code #} at the given place, is a comment on the value before it. */
    static boolean followsValue(String cell, int hash, String previousCell, char separator) {
        String comment = cell.substring(hash);
        String value = hash == 0 ? previousCell : cell.substring(0, hash).stripTrailing();
        if (value.isEmpty() || CsvNames.isOnlyAName(value)) return false;
        if (isPlain(comment, separator)) return true;
        if (ERROR_VALUE.matcher(comment).lookingAt()) return false;
        if (hash == 0) return separator == ' ';
        return value.length() < hash || !REST_OF_NUMBER.matcher(comment).lookingAt();
    }
}
