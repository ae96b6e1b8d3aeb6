package org.rondo.linalg.io;

/**
 * Where the table of a CSV file starts.
 *
 * @param line no row of the table lies above it, and no heading in or below it
 */
record CsvTableStart(CsvHeading heading, long line) {}
