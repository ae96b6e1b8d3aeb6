package org.rondo.linalg.io;

import static org.rondo.linalg.io.MatrixFileException.quote;

/**
 * Notices when the supposed separator may really stand inside numbers, as in a single column with decimal commas.
 *
 * <p>Any table of integers could be read that way, so doubt needs a sign: a header with too few names, or two columns
 * that look like the halves of {@code 2,05} or {@code 1 234,5}. One row without such a pair of cells dispels it.
 */
final class CsvSplitNumbers {
    private final char separator;
    private final boolean headerIsNarrow;
    private boolean possible;
    private long line;
    private String example = "";

    CsvSplitNumbers(CsvHeading heading, CsvRows first, char separator) {
        this.separator = separator;
        int names = heading.size();
        boolean isHeader = heading.line() == first.line() - 1 && heading.end() == names;
        headerIsNarrow = isHeader && first.end() > names && first.end() <= 2 * names;
        possible = headerIsNarrow || first.end() == 2;
    }

    void observe(CsvRows row) {
        if (!possible) return;
        for (int i = 1; i < row.end(); i++) {
            String right = row.cell(i);
            String joined = row.cell(i - 1) + separator + right;
            if (!CsvCells.isNumber(joined)) continue;
            if (line == 0 && (headerIsNarrow || looksSplit(row.cell(i - 1), right))) {
                line = row.line();
                example = joined;
            }
            return;
        }
        possible = false;
    }

    void refuse(InputFile file) {
        if (!possible || line == 0) return;
        throw file.error(
                line,
                quote(example) + " is ambiguous: it could be one number or two"
                        + (headerIsNarrow ? ", as the header has too few names" : "")
                        + "; save plain numbers with decimal points under a full header, or set CsvOptions.separator");
    }

    private static boolean looksSplit(String left, String right) {
        boolean leadingZero = right.length() > 1 && right.charAt(0) == '0' && Decimals.isDigit(right.charAt(1));
        return leadingZero || (left.length() > 4 && Character.isSpaceChar(left.charAt(left.length() - 4)));
    }
}
