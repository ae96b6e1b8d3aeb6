package org.rondo.linalg.io;

/**
 * The last row above a CSV file's values, which may name its columns.
 *
 * @param start its first cell that is not empty
 * @param end one past its last cell that is not empty
 * @param size how many cells it has, or 0 if the file starts with values
 */
record CsvHeading(long line, int start, int end, int size) {
    static final CsvHeading NONE = new CsvHeading(0, 0, 0, 0);

    /** Whether it is a header for rows of this size, and not a title. */
    boolean names(int rowSize) {
        return end <= rowSize && end - start > 1;
    }
}
