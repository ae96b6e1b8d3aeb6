/**
 * Conjugate gradients beside the same algorithm in C on Open MPI. Depends on {@code org.rondo}, {@code org.rondo.linalg}
 * and the {@code rondo} command.
 */
@NullMarked
package org.rondo.benchmarks.solve;

import org.jspecify.annotations.NullMarked;
