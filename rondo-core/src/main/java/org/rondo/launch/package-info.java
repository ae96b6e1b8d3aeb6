/**
 * Puts a rank together, and starts and joins jobs; the command builds on it. It alone names {@code shm} and {@code
 * mpi}. Depends on those, and on {@code runtime} and what that does.
 */
@NullMarked
package org.rondo.launch;

import org.jspecify.annotations.NullMarked;
