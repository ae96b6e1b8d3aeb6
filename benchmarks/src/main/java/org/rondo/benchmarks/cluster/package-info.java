/** The MPI back end, beside processes and beside C. Depends on {@code org.rondo} and the {@code rondo} command. */
@NullMarked
package org.rondo.benchmarks.cluster;

import org.jspecify.annotations.NullMarked;
