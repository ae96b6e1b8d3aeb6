/** The local back ends: rings, flags and deadlock detection in memory that all ranks see. The ranks on one machine of a cluster use the flags too. Depends on {@code backend} and what that does. */
@NullMarked
package org.rondo.shared;

import org.jspecify.annotations.NullMarked;
