/** The dense kernels beside OpenBLAS. Depends on {@code org.rondo} and {@code org.rondo.linalg}. */
@NullMarked
package org.rondo.benchmarks.matrix;

import org.jspecify.annotations.NullMarked;
