/**
 * Runs in a rank's JVM, round the user's main. Depends on {@code console}, {@code posix} and the core's API, {@code
 * bridge} and {@code launch}.
 */
@NullMarked
package org.rondo.cli.rank;

import org.jspecify.annotations.NullMarked;
