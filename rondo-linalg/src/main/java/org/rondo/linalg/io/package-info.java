/**
 * Reads and writes matrices as Matrix Market, NumPy and CSV files; start at {@link org.rondo.linalg.io.MatrixFiles}.
 *
 * <p>Each format has one reader, which checks the file's size and then streams its entries to whichever kind of matrix
 * is being built. The package depends on {@code org.rondo} with its {@code bridge} and {@code files},
 * {@code org.rondo.linalg} with its {@code call}, and FastCSV.
 */
@NullMarked
package org.rondo.linalg.io;

import org.jspecify.annotations.NullMarked;
