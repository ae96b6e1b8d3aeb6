/** Runs the comparisons, and writes their tables and charts. */
@NullMarked
package org.rondo.benchmarks.report;

import org.jspecify.annotations.NullMarked;
