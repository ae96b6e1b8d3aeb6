/** Whole jobs, from the command to its exit, beside the same jobs in C. */
@NullMarked
package org.rondo.benchmarks.jobs;

import org.jspecify.annotations.NullMarked;
