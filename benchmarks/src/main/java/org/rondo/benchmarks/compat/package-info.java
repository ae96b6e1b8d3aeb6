/** Package {@code mpi} beside the native API. Depends on the {@code rondo} script. */
@NullMarked
package org.rondo.benchmarks.compat;

import org.jspecify.annotations.NullMarked;
