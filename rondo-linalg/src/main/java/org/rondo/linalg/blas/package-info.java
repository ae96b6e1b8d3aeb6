/** The system's BLAS, through {@code java.lang.foreign}. Depends on nothing else in Rondo. */
@NullMarked
package org.rondo.linalg.blas;

import org.jspecify.annotations.NullMarked;
