/**
 * The back end on the system's MPI library, in four layers: a table per binary interface ({@code Abi}), raw calls
 * ({@code Mpi}), the transport, and the job's health. Depends on {@code backend}, {@code transport}, {@code matching},
 * {@code watch}, {@code shared}, {@code trace}, {@code memory} and {@code nativelib}.
 */
@NullMarked
package org.rondo.cluster;

import org.jspecify.annotations.NullMarked;
