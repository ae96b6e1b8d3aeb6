/** Simulated jobs beside the same jobs on plain threads. */
@NullMarked
package org.rondo.benchmarks.simulation;

import org.jspecify.annotations.NullMarked;
