/** The MPI back end, beside C on the same library. Depends on {@code org.rondo} and the {@code rondo} command. */
@NullMarked
package org.rondo.benchmarks.cluster;

import org.jspecify.annotations.NullMarked;
