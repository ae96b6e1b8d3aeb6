/** The local back ends: rings, flags and deadlock detection in memory that all ranks see. Depends on {@code backend} and what that does. */
@NullMarked
package org.rondo.shared;

import org.jspecify.annotations.NullMarked;
