/** Exact sums and dot products beside the plain scalar loops. Depends on the core alone. */
@NullMarked
package org.rondo.benchmarks.exactsum;

import org.jspecify.annotations.NullMarked;
