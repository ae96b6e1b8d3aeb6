package org.rondo.linalg.io;

import static org.rondo.linalg.io.MatrixFileException.quote;

import org.jspecify.annotations.Nullable;

/**
 * Works out from all of a file's cells whether its decimal mark is a point or a comma.
 *
 * <p>{@code 1.5} and {@code 1.234,5} can be read in only one way, and are proof. {@code 1.234} and {@code 1,234} can be
 * read in two, a thousand times apart, so they are never guessed at where spreadsheets write both.
 */
final class CsvDecimalMark {
    private record Sighting(long line, String cell) {}

    /** The first cells that tell something about one of the two marks. */
    private static final class Evidence {
        @Nullable
        Sighting proof;

        @Nullable
        Sighting ambiguous;
    }

    private final Evidence point = new Evidence();
    private final Evidence comma = new Evidence();
    private boolean thousandsAreGrouped;

    void observe(String cell, long line) {
        int lastPoint = cell.lastIndexOf('.');
        int lastComma = cell.lastIndexOf(',');
        if (lastPoint < 0 && lastComma < 0) return;
        int last = Math.max(lastPoint, lastComma);
        char mark = cell.charAt(last);
        if (lastPoint >= 0 && lastComma >= 0) {
            prove(mark, cell, line, true);
        } else if (cell.indexOf(mark) < last) {
            prove(mark == '.' ? ',' : '.', cell, line, true);
        } else if (!couldGroupThousands(cell, last)) {
            prove(mark, cell, line, false);
        } else if (evidence(mark).ambiguous == null) {
            evidence(mark).ambiguous = new Sighting(line, cell);
        }
    }

    char decide(InputFile file, char separator) {
        if (point.proof != null && comma.proof != null) {
            boolean commaIsLater = comma.proof.line() >= point.proof.line();
            Sighting earlier = commaIsLater ? point.proof : comma.proof;
            Sighting later = commaIsLater ? comma.proof : point.proof;
            throw file.error(
                    later.line(),
                    "decimal points and decimal commas are mixed: " + quote(later.cell()) + " here, but "
                            + quote(earlier.cell()) + " in line " + earlier.line());
        }
        if (comma.proof != null) {
            // Spaces may be grouping the thousands of a single column.
            if (separator == ' ') throw ambiguous(file, comma.proof, "a number or the end of one", "separator");
            if (!thousandsAreGrouped) refuse(file, point.ambiguous);
            return ',';
        }
        if (!thousandsAreGrouped && (separator != ',' || point.proof == null)) refuse(file, comma.ambiguous);
        if (separator == ';' && point.proof == null) refuse(file, point.ambiguous);
        return '.';
    }

    private void prove(char mark, String cell, long line, boolean grouped) {
        Evidence evidence = evidence(mark);
        boolean news = evidence.proof == null || (grouped && !thousandsAreGrouped);
        if (!news || Double.isNaN(CsvCells.parse(cell, mark))) return;
        if (evidence.proof == null) evidence.proof = new Sighting(line, cell);
        thousandsAreGrouped |= grouped;
    }

    private Evidence evidence(char mark) {
        return mark == '.' ? point : comma;
    }

    /** Whether the mark has one to three digits before it, without a leading zero, and three after it. */
    private static boolean couldGroupThousands(String cell, int mark) {
        int first = Decimals.isDigit(cell.charAt(0)) ? 0 : 1;
        if (cell.length() != mark + 4 || mark <= first || mark > first + 3 || cell.charAt(first) == '0') return false;
        for (int i = first; i < cell.length(); i++) {
            if (i != mark && !Decimals.isDigit(cell.charAt(i))) return false;
        }
        return true;
    }

    private static void refuse(InputFile file, @Nullable Sighting sighting) {
        if (sighting == null) return;
        String fraction = sighting.cell().replace(',', '.');
        throw ambiguous(file, sighting, fraction + " or " + fraction.replace(".", ""), "decimalMark");
    }

    private static MatrixFileException ambiguous(InputFile file, Sighting sighting, String readings, String option) {
        return file.error(
                sighting.line(),
                quote(sighting.cell()) + " is ambiguous: it could be " + readings
                        + "; save the file with commas between cells and decimal points, or set CsvOptions." + option);
    }
}
