/**
 * The Java bindings of MPI in two dialects, over {@link org.rondo.Team}. Open MPI's calls start with a small letter
 * ({@code send}). Those of mpiJava 1.2 and MPJ Express start with a capital ({@code Send}) and take an offset, in array
 * elements, after each buffer. Every call means what the MPI standard says.
 *
 * <p>A buffer is an array or a {@link java.nio.Buffer}, whose position and limit are ignored. A count is in items of
 * the call's {@link mpi.Datatype}. A call is local and does not block unless it says so. Any call may throw
 * {@link mpi.MPIException} for a bad argument, and {@link org.rondo.RondoException} once the job has failed, as by a
 * deadlock or by ranks that disagree.
 *
 * <p>Any thread may call at any time, by the rules of {@code MPI_THREAD_MULTIPLE}. A second collective on a
 * communicator throws {@link IllegalStateException}. A call that is refused, for that or for a bad argument, has had no
 * effect.
 *
 * <p>This package depends on {@code org.rondo}, {@code org.rondo.bridge}, {@code org.rondo.gate} and {@code mpjbuf}.
 */
@NullMarked
package mpi;

import org.jspecify.annotations.NullMarked;
