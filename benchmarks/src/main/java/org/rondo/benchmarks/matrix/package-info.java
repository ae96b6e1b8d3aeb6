/** The dense kernels beside OpenBLAS. Depends on {@code org.rondo}, {@code org.rondo.linalg} and the {@code rondo} command. */
@NullMarked
package org.rondo.benchmarks.matrix;

import org.jspecify.annotations.NullMarked;
