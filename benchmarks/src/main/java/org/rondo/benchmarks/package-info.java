/** What all comparisons share. They run from the root of the checkout, and each prints one {@link Figure} a line. */
@NullMarked
package org.rondo.benchmarks;

import org.jspecify.annotations.NullMarked;
