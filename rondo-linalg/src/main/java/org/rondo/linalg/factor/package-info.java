/**
 * Factorizations of dense matrices, through the system's LAPACK where there is one, and otherwise EJML. They leave their
 * argument as it was, and are immutable. Depends on {@code org.rondo.linalg}, {@code blas} and {@code call}.
 */
@NullMarked
package org.rondo.linalg.factor;

import org.jspecify.annotations.NullMarked;
