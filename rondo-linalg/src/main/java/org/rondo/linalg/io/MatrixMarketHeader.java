package org.rondo.linalg.io;

import static org.rondo.linalg.io.MatrixFileException.quote;

import java.io.IOException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rondo.linalg.io.EntrySource.Shape;

/**
 * The banner and the size line of a Matrix Market file.
 *
 * @param entries how many lines of data follow
 * @param sizeLine the number of the size line
 */
record MatrixMarketHeader(Shape shape, Field field, Symmetry symmetry, long entries, long sizeLine) {
    private static final Pattern BANNER = Pattern.compile(
            "\\x{FEFF}?\\h*%%?MatrixMarket\\h+(\\H+)\\h+(\\H+)\\h+(\\H+)\\h+(\\H+)\\h*", Pattern.CASE_INSENSITIVE);

    enum Field {
        REAL,
        INTEGER,
        PATTERN
    }

    enum Symmetry {
        GENERAL,
        SYMMETRIC,
        SKEW;

        /** The first row of a column that the array format stores. */
        int firstRow(int column) {
            return switch (this) {
                case GENERAL -> 0;
                case SYMMETRIC -> column;
                case SKEW -> column + 1;
            };
        }

        long storedValues(long rows, long columns) {
            return switch (this) {
                case GENERAL -> rows * columns;
                case SYMMETRIC -> rows * (rows + 1) / 2;
                case SKEW -> rows * (rows - 1) / 2;
            };
        }
    }

    static MatrixMarketHeader read(MatrixMarketLines lines) throws IOException {
        if (!lines.nextLine()) throw lines.error("the file has only blank lines");
        Matcher banner = BANNER.matcher(lines.text().toLowerCase(Locale.ROOT));
        if (!banner.matches()) {
            throw lines.error("expected a banner such as \"%%MatrixMarket matrix coordinate real general\", not "
                    + quote(lines.text()));
        }
        if (!banner.group(1).equals("matrix")) throw unknown(lines, "object", banner.group(1), "matrix");
        boolean coordinate = isCoordinate(lines, banner.group(2));
        Field field = field(lines, banner.group(3));
        Symmetry symmetry = symmetry(lines, banner.group(4));
        if (field == Field.PATTERN && !coordinate) throw lines.error("a pattern needs the coordinate format");

        if (!lines.nextDataLine()) throw lines.error("the file ends before its size line");
        int rows = (int) lines.wholeNumber("number of rows", 0, Integer.MAX_VALUE);
        int columns = (int) lines.wholeNumber("number of columns", 0, Integer.MAX_VALUE);
        long entries = coordinate
                ? lines.wholeNumber("number of entries", 0, Long.MAX_VALUE)
                : symmetry.storedValues(rows, columns);
        lines.expectEnd(coordinate ? "the numbers of rows, columns and entries" : "the numbers of rows and columns");
        Shape shape = new Shape(rows, columns, coordinate);
        if (symmetry != Symmetry.GENERAL && rows != columns) {
            throw lines.error("a " + banner.group(4) + " matrix must be square, not " + shape);
        }
        return new MatrixMarketHeader(shape, field, symmetry, entries, lines.number());
    }

    private static boolean isCoordinate(MatrixMarketLines lines, String word) {
        return switch (word) {
            case "coordinate" -> true;
            case "array" -> false;
            default -> throw unknown(lines, "format", word, "coordinate or array");
        };
    }

    private static Field field(MatrixMarketLines lines, String word) {
        return switch (word) {
            case "real", "double" -> Field.REAL;
            case "integer", "unsigned-integer" -> Field.INTEGER;
            case "pattern" -> Field.PATTERN;
            case "complex" -> throw lines.error("the matrix is complex, and only real values can be read");
            default -> throw unknown(lines, "field", word, "real, integer or pattern");
        };
    }

    private static Symmetry symmetry(MatrixMarketLines lines, String word) {
        return switch (word) {
            case "general" -> Symmetry.GENERAL;
            case "symmetric", "hermitian" -> Symmetry.SYMMETRIC;
            case "skew-symmetric" -> Symmetry.SKEW;
            default -> throw unknown(lines, "symmetry", word, "general, symmetric, skew-symmetric or hermitian");
        };
    }

    private static MatrixFileException unknown(MatrixMarketLines lines, String part, String word, String choices) {
        return lines.error("the banner's " + part + " is " + quote(word) + ", but must be " + choices);
    }
}
