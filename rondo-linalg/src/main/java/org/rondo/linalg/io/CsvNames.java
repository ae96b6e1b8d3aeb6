package org.rondo.linalg.io;

import static java.util.regex.Pattern.CASE_INSENSITIVE;

import java.util.regex.Pattern;

/** Tells the text of titles, column names and units from values gone wrong. */
final class CsvNames {
    private static final Pattern ERROR_VALUE = Pattern.compile("#[A-Z/0]++[!?]|[+-]?1\\.#(?:INF|IND|[QS]NAN)\\d*+");

    /** All the letters in numbers that have run together, as in {@code 0.1D+01-0.2D+01}. */
    private static final Pattern LETTERS_OF_NUMBERS =
            Pattern.compile("(?<=[\\d.])(?:[ed][+-]?|q[+-])(?=\\d)|nan|inf(?:inity)?", CASE_INSENSITIVE);

    private static final Pattern STAND_IN =
            Pattern.compile("<na>|nat|n\\.[ad]\\.?|\\\\n|#n/?[vd]|err:\\d++|missing|true|false", CASE_INSENSITIVE);
    private static final Pattern RULE_OR_UNIT = Pattern.compile("[-=_~\\p{So}]{3}|[%\\u2030\\p{So}\\p{Sc}(\\[]");

    /** In turn: {@code 15x} but not {@code 2theta}; {@code 1.5 metres}; {@code x1.5}; {@code O.5}. */
    private static final Pattern NEARLY_A_NUMBER =
            Pattern.compile("(?!1/)\\P{Alnum}{0,2}\\d(?:\\P{L}*+\\p{L}){0,3}+\\P{L}*+"
                    + "|\\P{Alnum}{0,2}\\d*+[.,]\\d\\S*+(?:\\s++\\S++)?"
                    + "|[+-]?\\p{L}[+-]?\\d++[.,]\\d\\S*+"
                    + "|[+-]?[OolI][.,]\\d\\S*+");

    private CsvNames() {}

    /** Whether every cell of the row is a name or empty. */
    static boolean fill(CsvRows row) {
        return row.filledCells().allMatch(CsvNames::isName);
    }

    /** Whether the cell can stand in a heading, unlike {@code 12%}, {@code NA} or {@code #DIV/0!}. */
    static boolean isName(String cell) {
        if (cell.isEmpty()) return true;
        if (CsvCells.isNumber(cell) || CsvCells.isMissing(cell)) return false;
        if (ERROR_VALUE.matcher(cell).matches()) return false;
        String rest = LETTERS_OF_NUMBERS.matcher(cell).replaceAll("0");
        return hasLetter(rest) || rest.codePoints().noneMatch(Character::isDigit);
    }

    /** Whether the cell is a name and could be nothing else. */
    static boolean isOnlyAName(String cell) {
        return isName(cell) && !isPlaceholder(cell) && !isNearlyANumber(cell);
    }

    /** Whether a name is also what people and programs put in place of a value, such as {@code -} or {@code ####}. */
    static boolean isPlaceholder(String name) {
        return hasLetter(name)
                ? STAND_IN.matcher(name).matches()
                : !RULE_OR_UNIT.matcher(name).find();
    }

    /** Whether a name is also a number with a slip in it. */
    static boolean isNearlyANumber(String name) {
        return NEARLY_A_NUMBER.matcher(name).matches();
    }

    /** Whether the cell is what Fortran writes for a value too wide for its field. */
    static boolean isOverflow(String cell) {
        return cell.startsWith("*") && cell.chars().allMatch(c -> c == '*' || c == ' ');
    }

    private static boolean hasLetter(String text) {
        return text.codePoints().anyMatch(Character::isLetter);
    }
}
