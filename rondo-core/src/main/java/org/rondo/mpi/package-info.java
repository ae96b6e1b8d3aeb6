/**
 * The system's MPI library, in three layers: a table per binary interface ({@code Abi}), raw calls ({@code Mpi}), and
 * what they carry. Depends on {@code spi}, {@code fault}, {@code memory} and {@code nativelib}.
 */
@NullMarked
package org.rondo.mpi;

import org.jspecify.annotations.NullMarked;
