package org.rondo.trace;

import org.jspecify.annotations.Nullable;

/**
 * One rank's sealed log, with what it takes to put its times on the job's clock.
 *
 * @param log null if it could not be fetched
 */
public record Track(int rank, @Nullable Log log, Clock clock) {}
