/**
 * Classical algebraic multigrid: strength, coarsening, interpolation and the V-cycle. Depends on {@code sparse},
 * {@code kernel} and {@code call}.
 */
@NullMarked
package org.rondo.linalg.multigrid;

import org.jspecify.annotations.NullMarked;
