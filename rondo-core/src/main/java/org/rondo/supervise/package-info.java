/**
 * A job's first failure, deadlocks, time limit and end, for every back end. Depends on {@code spi}, {@code fault},
 * {@code gate} and {@code memory}.
 */
@NullMarked
package org.rondo.supervise;

import org.jspecify.annotations.NullMarked;
