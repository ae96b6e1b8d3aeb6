/**
 * A cluster within one JVM: a network between simulated hosts, and a schedule that makes a job's choices from a seed.
 * Depends on {@code spi}, {@code fault}, {@code gate} and {@code memory}.
 */
@NullMarked
package org.rondo.simulate;

import org.jspecify.annotations.NullMarked;
