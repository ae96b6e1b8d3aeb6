/** Task pools and shuffles beside mpi4py.futures, Spark and packing by hand. */
@NullMarked
package org.rondo.benchmarks.work;

import org.jspecify.annotations.NullMarked;
