/** What package {@code mpi} needs of a team and users should not see. It depends on {@code org.rondo} alone. */
@NullMarked
package org.rondo.bridge;

import org.jspecify.annotations.NullMarked;
