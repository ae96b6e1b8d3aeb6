package org.rondo.linalg.io;

import java.util.Comparator;

/** Finds the separator of a CSV file: the one that splits its first lines into the most rows of numbers. */
final class CsvSeparator {
    /** On a tie the earlier one wins. */
    private static final String CANDIDATES = ";\t|, ";

    private static final int SAMPLE_CHARACTERS = 1 << 14;
    private static final int FEWEST_SAMPLE_ROWS = 8;
    private static final int SAMPLE_COLUMNS = 64;

    /**
     * Rows that are only partly numbers count too, so that a file with a text column is refused for that reason.
     *
     * @param possibleRows the same, with those between spaces, which are titles if other rows are single values
     */
    private record Score(int rowsOfNumbers, int rowsWithNumbers, int possibleRows) {
        static final Comparator<Score> ORDER = Comparator.comparingInt(Score::rowsOfNumbers)
                .thenComparingInt(Score::rowsWithNumbers)
                .thenComparingInt(Score::possibleRows);
    }

    private CsvSeparator() {}

    static char of(InputFile file, CsvOptions options) {
        if (options.separator != CsvOptions.UNSET) return options.separator;
        char best = options.decimalMark == ',' ? ';' : ',';
        Score bestScore = new Score(0, 0, 0);
        for (int i = 0; i < CANDIDATES.length(); i++) {
            char candidate = CANDIDATES.charAt(i);
            Score score = file.read(bytes -> score(new CsvRows(file, bytes, options, candidate), candidate, options));
            if (Score.ORDER.compare(score, bestScore) > 0) {
                best = candidate;
                bestScore = score;
            }
        }
        return best;
    }

    private static Score score(CsvRows rows, char candidate, CsvOptions options) {
        int rowsOfNumbers = 0;
        int rowsWithNumbers = 0;
        int possibleRows = 0;
        boolean isOneColumn = false;
        for (int seen = 0; seen < FEWEST_SAMPLE_ROWS || rows.charactersRead() < SAMPLE_CHARACTERS; seen++) {
            if (!advance(rows)) break;
            if (!rows.isSplit()) {
                isOneColumn |= CsvCells.isValue(rows.firstColumn());
                continue;
            }
            if (candidate == ',' && options.decimalMark == ',' && isOneSplitNumber(rows)) continue;
            int numbers = 0;
            int others = 0;
            for (int i = rows.start(); i < Math.min(rows.end(), rows.start() + SAMPLE_COLUMNS); i++) {
                if (CsvCells.isNumber(rows.cell(i))) numbers++;
                else if (!CsvCells.isMissing(rows.cell(i))) others++;
            }
            if (numbers > 0 && others == 0) rowsOfNumbers++;
            // Spaces split any title into words, some of which may be numbers.
            if (numbers > 0 && (others == 0 || candidate != ' ')) rowsWithNumbers++;
            if (numbers > 0) possibleRows++;
        }
        return new Score(rowsOfNumbers, rowsWithNumbers, isOneColumn ? 0 : possibleRows);
    }

    private static boolean isOneSplitNumber(CsvRows rows) {
        return rows.size() == 2 && CsvCells.isNumber(rows.cell(0) + "," + rows.cell(1));
    }

    /** Under the wrong separator, quotes look misplaced. A real fault is met again when the file is read. */
    private static boolean advance(CsvRows rows) {
        try {
            return rows.next();
        } catch (MatrixFileException e) {
            if (rows.isOversized()) throw e;
            return false;
        }
    }
}
