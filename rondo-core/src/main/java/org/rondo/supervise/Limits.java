package org.rondo.supervise;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How long a job on MPI may take.
 *
 * @param job for all of it, from {@code startNanos} as {@link System#nanoTime} gives it; null for no limit
 * @param hostSilence for a host to answer; zero for no limit
 */
public record Limits(@Nullable Duration job, long startNanos, Duration hostSilence) {
    /** The system property for {@link #hostSilence}, in milliseconds. */
    public static final String HOST_TIMEOUT = "rondo.mpi.hostTimeout";
}
