/** Exact sums and dot products beside the plain scalar loops. Depends on {@code org.rondo} and {@code org.rondo.linalg}. */
@NullMarked
package org.rondo.benchmarks.exactsum;

import org.jspecify.annotations.NullMarked;
