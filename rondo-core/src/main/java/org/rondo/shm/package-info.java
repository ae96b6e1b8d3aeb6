/**
 * Shared memory of threads or processes, and the rings and doorbells in it. Depends on {@code spi}, {@code memory} and
 * {@code nativelib}.
 */
@NullMarked
package org.rondo.shm;

import org.jspecify.annotations.NullMarked;
