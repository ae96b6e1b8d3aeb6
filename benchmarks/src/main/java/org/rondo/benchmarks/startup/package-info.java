/** The time from the start of a small job to its exit. Depends on the {@code rondo} script and on Open MPI. */
@NullMarked
package org.rondo.benchmarks.startup;

import org.jspecify.annotations.NullMarked;
